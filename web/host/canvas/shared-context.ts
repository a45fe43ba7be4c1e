// One WebGL context for any number of renderers. Each draws in the bottom left corner of a canvas
// that is never shown, and that corner is then copied to its own.
import type { Context } from './context.js';
import { ownContext } from './own-context.js';

// A browser copies all of the hidden canvas to use a corner, and resizing it is slow too. So it is
// left larger than a picture needs only up to this many pixels, or twice the picture's.
const CHEAP_AREA = 512 * 512;

interface Pool {
  context: Context;
  antialias: boolean;
  members: number;
  lastUser: object | null;
}

const pools = new Set<Pool>();

function joinPool(antialias: boolean): Pool | null {
  let pool = [...pools].find(
    (one) => one.antialias === antialias && !one.context.gl.isContextLost(),
  );
  if (!pool) {
    const hidden = globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1);
    const context = ownContext(hidden, antialias);
    if (!context) return null;
    pools.add((pool = { context, antialias, members: 0, lastUser: null }));
  }
  pool.members++;
  return pool;
}

export function sharedContext(copy: CanvasRenderingContext2D, antialias: boolean): Context | null {
  const pool = joinPool(antialias);
  if (!pool) return null;
  const { gl, canvas: hidden } = pool.context;
  const { canvas } = copy;
  let hasDrawn = false;

  const resize = (width: number, height: number): void => {
    if (hidden.width !== width) hidden.width = width;
    if (hidden.height !== height) hidden.height = height;
  };
  const fit = (): void => {
    const { width, height } = canvas;
    const wider = Math.max(width, hidden.width);
    const taller = Math.max(height, hidden.height);
    if (wider * taller <= Math.max(CHEAP_AREA, 2 * width * height)) resize(wider, taller);
    else resize(width, height);
    // Past the GPU's limit, the browser would stretch the corner.
    if (gl.drawingBufferWidth < hidden.width || gl.drawingBufferHeight < hidden.height)
      resize(width, height);
  };
  return {
    gl,
    canvas,
    sharing: {
      take() {
        if (pool.lastUser === copy) return false;
        pool.lastUser = copy;
        return true;
      },
      makeRoom() {
        hasDrawn = true;
        fit();
      },
      present() {
        if (!hasDrawn || gl.isContextLost()) return;
        hasDrawn = false;
        const { width, height } = canvas;
        // Cleared first, and not drawn with 'copy', a canvas forgets its earlier commands.
        copy.clearRect(0, 0, width, height);
        copy.drawImage(hidden, 0, hidden.height - height, width, height, 0, 0, width, height);
      },
    },
    pixels() {
      fit();
      return {
        width: Math.min(canvas.width, gl.drawingBufferWidth),
        height: Math.min(canvas.height, gl.drawingBufferHeight),
      };
    },
    release() {
      pool.lastUser = null;
      if (--pool.members > 0) return;
      pools.delete(pool);
      pool.context.release();
    },
  };
}
