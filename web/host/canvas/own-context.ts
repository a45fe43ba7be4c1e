// A canvas's own WebGL context: getting it, giving it back, and getting it again.
import type { Canvas, Context } from './context.js';

const RESTORE_TIMEOUT_MS = 5000;

// A canvas keeps its first context for life, so one that was released must be revived.
const revivers = new WeakMap<Canvas, () => Promise<void>>();
// There is none to be had while the context is lost.
const extensions = new WeakMap<Canvas, WEBGL_lose_context>();

function nextEvent(canvas: Canvas, type: string): Promise<void> {
  return new Promise((resolve) => {
    const listener = (event: Event): void => {
      event.preventDefault(); // or the context could never be restored
      setTimeout(resolve);
    };
    canvas.addEventListener(type, listener, { once: true });
  });
}

export function getWebGl(canvas: Canvas, antialias: boolean): WebGL2RenderingContext | null {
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

/** Restores the canvas's context, if it was released. */
export async function revive(canvas: Canvas): Promise<void> {
  await revivers.get(canvas)?.();
}

export function ownContext(canvas: Canvas, antialias: boolean): Context | null {
  const gl = getWebGl(canvas, antialias);
  if (!gl) return null;
  const findExtension = (): WEBGL_lose_context | undefined => {
    const extension = gl.getExtension('WEBGL_lose_context');
    if (extension) extensions.set(canvas, extension);
    return extensions.get(canvas);
  };
  findExtension();
  return {
    gl,
    canvas,
    pixels: () => ({ width: gl.drawingBufferWidth, height: gl.drawingBufferHeight }),
    // It is lost at once, or it would count towards the browser's limit until it was collected.
    release() {
      const extension = findExtension();
      const lost = gl.isContextLost() ? undefined : nextEvent(canvas, 'webglcontextlost');
      if (lost) extension?.loseContext();
      revivers.set(canvas, async () => {
        if (!gl.isContextLost()) return;
        await lost;
        const restored = nextEvent(canvas, 'webglcontextrestored');
        extension?.restoreContext();
        await Promise.race([restored, new Promise((done) => setTimeout(done, RESTORE_TIMEOUT_MS))]);
        findExtension();
      });
    },
  };
}
