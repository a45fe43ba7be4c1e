// `quadrille/worker`: the worker's side of a canvas that a page has given it.
import { checkOptions } from './checks.js';
import { QuadrilleError } from './errors.js';
import { createRenderer, type RendererOptions } from './renderer/create-renderer.js';
import type { Renderer } from './renderer/renderer.js';
import { type Greeting, onGreeting, type ToPage, type ToWorker } from './worker-messages.js';

/** The page's canvas gives the size. */
export type WorkerRendererOptions = Omit<RendererOptions, 'canvas' | 'parent' | 'width' | 'height'>;

const OPTIONS = ['background', 'resolution', 'antialias', 'autoStart', 'signal', 'batching'];

function receiveCanvas(): Promise<Extract<Greeting, { quadrille: 'canvas' }>> {
  const waiting = new AbortController();
  const ask = (): void => postMessage({ quadrille: 'ask' } satisfies Greeting);
  return new Promise((resolve) => {
    onGreeting(globalThis, waiting.signal, (greeting) => {
      if (greeting.quadrille !== 'canvas') return ask();
      waiting.abort();
      resolve(greeting);
    });
    ask();
  });
}

/**
 * In a worker: waits for the canvas that the page passes to `connectWorker`, and makes its renderer.
 *
 * @example
 * const renderer = await createWorkerRenderer({ background: '#123' });
 */
export async function createWorkerRenderer(
  options?: WorkerRendererOptions,
): Promise<Renderer<OffscreenCanvas>> {
  const given = checkOptions(options, 'createWorkerRenderer()', OPTIONS);
  if ('document' in globalThis) {
    const message = 'createWorkerRenderer() is for a worker. On a page, use createRenderer().';
    throw new QuadrilleError('INVALID_VALUE', message);
  }
  const { canvas, size, port } = await receiveCanvas();
  const renderer = await createRenderer({ ...given, canvas });
  renderer.$sizing.follow(size);

  const send = (message: ToPage): void => port.postMessage(message);
  renderer.$input.connect({
    wish: (wishes) => send({ wishes }),
    mirror: (mirrors) => send({ mirrors }),
    close() {
      send({ closes: true });
      port.close();
    },
  });
  port.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    if (renderer.destroyed) return;
    if (data.size) renderer.$sizing.follow(data.size);
    if (data.input) renderer.$input.receive(data.input);
    if (data.closes) renderer.destroy();
    if (data.isHidden === undefined || !renderer.running) return;
    // A loop that starts again does not count the time away.
    renderer.stop();
    renderer.start();
  };
  return renderer;
}
