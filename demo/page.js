// What every example has: a renderer that fills the stage, figures, and a place for errors.
import { createRenderer } from 'quadrille';

export const show = (id, text) => (document.getElementById(id).textContent = text);

/** Returns `main(renderer)`, and shows any error in the panel. `options` are the renderer's. */
export async function runPage(main, options) {
  const showProblem = (error) => show('problem', error.message);
  try {
    const renderer = await createRenderer({ parent: '#stage', ...options });
    renderer.on('error', showProblem);
    return await main(renderer);
  } catch (error) {
    showProblem(error);
  }
}

/** Calls `place({ width, height })` now, and whenever the canvas changes size. */
export function layOut(renderer, place) {
  place(renderer);
  renderer.on('resize', place);
}

/** Keeps the panel's figures up to date. */
export function showCounts({ stats }) {
  setInterval(() => {
    show('draw-calls', stats.drawCalls);
    if (document.getElementById('quads')) show('quads', stats.quads.toLocaleString('en'));
    show('allocations', stats.allocations);
  }, 250);
}

export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export const PALETTES = { rose: '#ff6f9c', gold: '#ffc145', jade: '#3fe0b0', iris: '#8f8cff' };
