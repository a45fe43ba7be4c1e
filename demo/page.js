// What every example has: a renderer that fills the stage, figures, and a place for errors.
import { createRenderer } from 'quadrille';

/** The member of `renderer.stats` that each figure shows. */
const COUNTS = { 'draw-calls': 'drawCalls', quads: 'quads', allocations: 'allocations' };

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

/** Keeps the panel's figures up to date. Those of several renderers are added up. */
export function showCounts(...renderers) {
  const sum = (name) => renderers.reduce((total, { stats }) => total + stats[name], 0);
  let earlier = [];
  setInterval(() => {
    for (const [id, name] of Object.entries(COUNTS)) {
      if (document.getElementById(id)) show(id, sum(name).toLocaleString('en'));
    }
    earlier = renderers.map((renderer, i) => {
      const { allocations } = renderer.stats;
      // A still picture is not drawn again, so its figures may be those of the frame that built it.
      // One more frame gives what it costs now.
      if (allocations > 0 && allocations === earlier[i] && renderer.running) renderer.render();
      return allocations;
    });
  }, 250);
}

export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export const PALETTES = { rose: '#ff6f9c', gold: '#ffc145', jade: '#3fe0b0', iris: '#8f8cff' };
