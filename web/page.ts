// `quadrille/page`: the page's side of a renderer in a worker. It loads nothing else of the package.
import { linkCanvas } from './input/canvas-link.js';
import { containSize, type ElementSize, watchSize } from './renderer/element-size.js';
import { type Greeting, onGreeting, type ToPage, type ToWorker } from './worker-messages.js';

/**
 * Gives a canvas to a worker that calls `createWorkerRenderer`, and keeps it told of the canvas's
 * size and input. Returns a function that ends that, and destroys the renderer.
 *
 * @example
 * connectWorker(canvas, new Worker(new URL('./game.js', import.meta.url), { type: 'module' }));
 */
export function connectWorker(canvas: HTMLCanvasElement, worker: Worker): () => void {
  if (!(canvas instanceof HTMLCanvasElement) || !(worker instanceof Worker)) {
    throw new TypeError('connectWorker() takes a canvas element, and then a Worker.');
  }
  const open = new AbortController();
  const { signal } = open;

  const handOver = (): void => {
    const { port1: port, port2 } = new MessageChannel();
    const send = (message: ToWorker): void => port.postMessage(message);
    const size = {} as ElementSize;
    containSize(canvas);
    const stopWatching = watchSize(canvas, (seen) => send({ size: Object.assign(size, seen) }));
    const link = linkCanvas(canvas, size, (input) => send({ input }));
    const tellVisibility = (): void => send({ isHidden: document.hidden });
    document.addEventListener('visibilitychange', tellVisibility, { signal });
    port.onmessage = ({ data: { wishes, mirrors, closes } }: MessageEvent<ToPage>) => {
      if (wishes) link.wish(wishes);
      if (mirrors) link.mirror(mirrors);
      if (closes) open.abort();
    };
    signal.onabort = () => {
      stopWatching();
      link.close();
      send({ closes: true });
      port.close();
    };
    const offscreen = canvas.transferControlToOffscreen();
    const greeting: Greeting = { quadrille: 'canvas', canvas: offscreen, size, port: port2 };
    worker.postMessage(greeting, [offscreen, port2]);
  };

  // A canvas can be transferred only once. By waiting to be asked, it survives a mount that is
  // undone at once.
  let isAsked = false;
  onGreeting(worker, signal, () => {
    if (!isAsked) handOver();
    isAsked = true;
  });
  worker.postMessage({ quadrille: 'offer' } satisfies Greeting);
  return () => open.abort();
}
