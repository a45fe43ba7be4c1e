// `quadrille/page`: the page's side of a renderer in a worker. It loads nothing else of the package.
import { containSize, type ElementSize, watchSize } from './host/canvas/element-size.js';
import { linkCanvas } from './host/input/canvas-link.js';
import { type Offer, ROLL, type ToPage, type ToWorker } from './host/worker-messages.js';

/** Either side may end it, by aborting `open`. */
function handOver(canvas: HTMLCanvasElement, port: MessagePort, open: AbortController): void {
  const { signal } = open;
  const send = (message: ToWorker): void => port.postMessage(message);
  containSize(canvas);
  let offscreen: OffscreenCanvas[] = [canvas.transferControlToOffscreen()];
  const size = {} as ElementSize;
  const stopWatching = watchSize(canvas, (seen) => {
    port.postMessage({ canvas: offscreen[0], size: Object.assign(size, seen) }, offscreen);
    offscreen = [];
  });
  const link = linkCanvas(canvas, size, (input) => send({ input }));
  const tellVisibility = (): void => send({ isHidden: document.hidden });
  document.addEventListener('visibilitychange', tellVisibility, { signal });
  port.onmessage = ({ data: { wishes, mirrors, closes } }: MessageEvent<ToPage>) => {
    if (wishes) link.wish(wishes);
    if (mirrors) link.mirror(...mirrors);
    if (closes) open.abort();
  };
  signal.onabort = () => {
    stopWatching();
    link.close();
    send({ closes: true });
    port.close();
  };
}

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
  const roll = new BroadcastChannel(ROLL);
  const offer = (): void => {
    const { port1, port2 } = new MessageChannel();
    // A canvas can be transferred only once. Waiting for an answer lets a mount be undone at once.
    port1.onmessage = () => {
      if (!roll.onmessage) return port1.close();
      stopOffering();
      handOver(canvas, port1, open);
    };
    worker.postMessage({ quadrille: port2 } satisfies Offer, [port2]);
  };
  const stopOffering = (): void => {
    roll.onmessage = null;
    roll.close();
  };
  // The browser tells of a script that cannot be loaded with a bare event, and prints nothing.
  const explain = (event: Event): void => {
    if (event instanceof ErrorEvent) return;
    reportError(
      new Error(
        "The worker's script, or one that it imports, could not be loaded. Import maps do not apply there.",
      ),
    );
  };
  worker.addEventListener('error', explain, { signal: open.signal });
  roll.onmessage = offer;
  offer();
  return () => {
    stopOffering();
    open.abort();
  };
}
