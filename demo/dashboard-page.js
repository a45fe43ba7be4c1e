// Fifty renderers on one page. Nothing here knows that a browser keeps far fewer WebGL contexts.
import { find, make } from './elements.js';
import { LiveChart } from './live-chart.js';
import { layOut, PALETTES, runPage, seeded, showCounts } from './page.js';

const COUNT = 50;
const COLORS = Object.values(PALETTES);

/** A made-up processor's load, in percent, which wanders around a level of its own. */
function gauge(seed) {
  const random = seeded(seed * 2654435761);
  const usual = 25 + 50 * random();
  let load = usual;
  return () =>
    (load = Math.max(0, Math.min(100, load + 0.1 * (usual - load) + 24 * (random() - 0.5))));
}

const board = find('#stage').appendChild(make('div', { id: 'dashboard' }));

function addTile(i) {
  const parent = make('div');
  board.append(make('figure', {}, make('figcaption', {}, `Server ${i + 1}`), parent));
  const start = (renderer) => {
    const color = COLORS[i % COLORS.length];
    const chart = new LiveChart({ read: gauge(i + 1), color, phase: (i * 0.618) % 1 });
    renderer.scene.addChild(chart);
    layOut(renderer, ({ width, height }) => chart.resize(width, height));
    return renderer;
  };
  return runPage(start, { parent });
}

const renderers = await Promise.all(Array.from({ length: COUNT }, (_, i) => addTile(i)));
showCounts(...renderers.filter(Boolean));
