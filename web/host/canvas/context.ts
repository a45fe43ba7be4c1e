// How a renderer reaches its canvas: by a WebGL context of its own, or by one that it shares.
import { QuadrilleError } from '../../core/errors.js';
import type { Size } from '../../core/textures/images.js';
import { getWebGl, ownContext, revive } from './own-context.js';
import { sharedContext } from './shared-context.js';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export interface Context {
  readonly gl: WebGL2RenderingContext;
  /** Where the picture is seen. It is `gl.canvas` unless the context is shared. */
  readonly canvas: Canvas;
  /** Only a shared context has one. */
  readonly sharing?: Sharing;
  /** The pixels that the GPU gives, which may be fewer than the canvas has. */
  pixels(): Size;
  release(): void;
}

export interface Sharing {
  /** Returns whether another renderer may have changed the GL state since the last call. */
  take(): boolean;
  /** Before a frame draws on the canvas. */
  readonly makeRoom: () => void;
  /** Copies what has been drawn since then, if anything, to the canvas. */
  present(): void;
}

// Browsers evict the oldest context past 16 on a desktop, 8 on Android and 4 in a worker. Two are
// kept for sharing, with and without multisampling, and on a page some for other libraries.
const MAX_OWN = typeof document === 'undefined' ? 2 : 4;

// Each resolves once whoever asked for that canvas has had a turn to destroy its renderer again.
const inUse = new WeakMap<Canvas, Promise<void>>();
// A canvas keeps its first kind of context for life.
const showsCopies = new WeakSet<Canvas>();
let ownCount = 0;
let hasStarted = false;

/** The first context takes about as long as the wasm, so the two overlap. */
export function startContext(canvas: Canvas, antialias: boolean): void {
  if (!hasStarted) getWebGl(canvas, antialias);
  hasStarted = true;
}

function open(canvas: Canvas, antialias: boolean): Context | null {
  const shares = showsCopies.has(canvas) || ownCount >= MAX_OWN;
  try {
    const copy = shares && (canvas.getContext('2d') as CanvasRenderingContext2D | null);
    if (!copy) return ownContext(canvas, antialias);
    showsCopies.add(canvas);
    return sharedContext(copy, antialias);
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
  hasStarted = true;
  const context = open(canvas, antialias);
  const owned = context && !context.sharing ? 1 : 0;
  ownCount += owned;
  const forget = (): void => {
    ownCount -= owned;
    inUse.delete(canvas);
  };
  const revived = revive(canvas);
  inUse.set(
    canvas,
    revived.then(() => new Promise((done) => setTimeout(done))),
  );
  await revived;
  if (!context || context.gl.isContextLost()) {
    forget();
    throw new QuadrilleError(
      'NO_WEBGL2',
      'Could not get a WebGL 2 context. Either this browser has none or has hardware ' +
        'acceleration turned off, or the canvas already has another kind of context.',
    );
  }
  return {
    ...context,
    release() {
      forget();
      context.release();
    },
  };
}
