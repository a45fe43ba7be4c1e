// Getting a canvas's WebGL context, and giving it back.
import { QuadrilleError } from '../../core/errors.js';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

const RESTORE_TIMEOUT_MS = 5000;

// Each resolves once whoever asked for that canvas has had a turn to destroy its renderer again.
const inUse = new WeakMap<Canvas, Promise<void>>();
// A canvas keeps its first context for life, so one that was released must be revived.
const revivers = new WeakMap<Canvas, () => Promise<void>>();

function nextEvent(canvas: Canvas, type: string): Promise<void> {
  return new Promise((resolve) => {
    const listener = (event: Event): void => {
      event.preventDefault(); // or the context could never be restored
      setTimeout(resolve);
    };
    canvas.addEventListener(type, listener, { once: true });
  });
}

export interface Context {
  gl: WebGL2RenderingContext;
  /** Browsers keep 16 contexts a page and evict the oldest, so a finished one is lost at once. */
  release(): void;
}

export function getContext(canvas: Canvas, antialias: boolean): WebGL2RenderingContext | null {
  // Always with alpha: erasing needs it, and some GPUs emulate its absence slowly.
  const attributes = {
    alpha: true,
    antialias,
    depth: true,
    stencil: true,
    premultipliedAlpha: true,
  };
  try {
    return canvas.getContext('webgl2', attributes) as WebGL2RenderingContext | null;
  } catch {
    return null; // it was transferred to a worker
  }
}

export async function acquireContext(
  canvas: Canvas,
  antialias: boolean,
  signal: AbortSignal | undefined,
): Promise<Context> {
  // A component that mounts twice asks again before its first renderer has arrived to be destroyed.
  for (let turn; (turn = inUse.get(canvas));) {
    await turn;
    if (inUse.get(canvas) !== turn) continue;
    throw new QuadrilleError('CANVAS_IN_USE', 'The canvas has a renderer. Destroy that one first.');
  }
  signal?.throwIfAborted();
  const gl = getContext(canvas, antialias);
  const revived = Promise.resolve(revivers.get(canvas)?.());
  inUse.set(
    canvas,
    revived.then(() => new Promise((done) => setTimeout(done))),
  );
  await revived;
  if (!gl || gl.isContextLost()) {
    inUse.delete(canvas);
    throw new QuadrilleError(
      'NO_WEBGL2',
      'Could not get a WebGL 2 context. Either this browser has none or has hardware ' +
        'acceleration ' +
        'turned off, or the canvas already has another kind of context.',
    );
  }

  let extension = gl.getExtension('WEBGL_lose_context');
  const release = (): void => {
    // There is none to be had while the context is lost.
    extension = gl.getExtension('WEBGL_lose_context') ?? extension;
    inUse.delete(canvas);
    const lost = gl.isContextLost() ? undefined : nextEvent(canvas, 'webglcontextlost');
    if (lost) extension?.loseContext();
    revivers.set(canvas, async () => {
      if (!gl.isContextLost()) return;
      await lost;
      const restored = nextEvent(canvas, 'webglcontextrestored');
      extension?.restoreContext();
      await Promise.race([restored, new Promise((done) => setTimeout(done, RESTORE_TIMEOUT_MS))]);
    });
  };
  return { gl, release };
}
