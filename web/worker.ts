// `quadrille/worker`: the worker's side of a canvas that a page has given it.
import { checkOptions } from './core/checks.js';
import { QuadrilleError } from './core/errors.js';
import type { Renderer } from './core/renderer/renderer.js';
import { createRenderer, type RendererOptions } from './host/canvas/create-renderer.js';
import { type Offer, ROLL, type ToPage, type ToWorker } from './host/worker-messages.js';

/** Options for `createWorkerRenderer()`. The page's canvas decides the size. */
export type WorkerRendererOptions = Omit<RendererOptions, 'canvas' | 'parent' | 'width' | 'height'>;

const OPTIONS = [
  'background',
  'resolution',
  'design',
  'roundPixels',
  'antialias',
  'autoStart',
  'signal',
  'batching',
];

/** The port that brings a canvas, and a list that gains its messages until it has another listener. */
function awaitPage(): Promise<[MessagePort, ToWorker[]]> {
  return new Promise((resolve) => {
    addEventListener('message', (event: MessageEvent<Offer | undefined>) => {
      const port = event.data?.quadrille;
      if (!(port instanceof MessagePort)) return;
      event.stopImmediatePropagation();
      const messages: ToWorker[] = [];
      port.onmessage = ({ data }: MessageEvent<ToWorker>) => {
        messages.push(data);
        resolve([port, messages]);
      };
      port.postMessage({});
    });
    const roll = new BroadcastChannel(ROLL);
    roll.postMessage(null);
    roll.close();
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
  const [port, early] = await awaitPage();
  const renderer = await createRenderer({ ...given, canvas: early[0]!.canvas! });

  const send = (message: ToPage): void => port.postMessage(message);
  renderer.$input.connect({
    wish: (wishes) => send({ wishes }),
    mirror: (...mirrors) => send({ mirrors }),
    close() {
      send({ closes: true });
      port.close();
    },
  });
  let elementSize = early[0]!.size!;
  const receive = (data: ToWorker): void => {
    if (renderer.destroyed) return;
    if (data.size) renderer.$sizing.follow((elementSize = data.size));
    if (data.input) {
      // After resize(), the renderer's size is no longer the element's.
      data.input.x *= renderer.$sizing.width / elementSize.width;
      data.input.y *= renderer.$sizing.height / elementSize.height;
      renderer.$input.receive(data.input);
    }
    if (data.closes) renderer.destroy();
    if (data.isHidden === undefined || !renderer.running) return;
    // A loop that starts again does not count the time away.
    renderer.stop();
    renderer.start();
  };
  port.onmessage = ({ data }: MessageEvent<ToWorker>) => receive(data);
  early.forEach(receive);
  return renderer;
}
