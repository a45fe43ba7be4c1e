// A large world: winding beds of flowers, and a coarse chart of them for the minimap.
import { DrawNode, Sprite, SpriteBatchNode } from 'quadrille';
import { PALETTES, seeded } from './page.js';

export const EXTENT = 10_000;
const FLOWERS = 200_000;
const SHAPES = ['blossom', 'blossom', 'petal', 'leaf', 'leaf', 'moth'];

/** Which palette grows at a point, or null on a path. */
function bedAt(x, y) {
  const height =
    Math.sin(x / 830 + 1.7 * Math.sin(y / 1270)) + Math.cos(y / 690 + 1.3 * Math.sin(x / 1010));
  const band = (height + 2) * 1.5;
  return band % 1 < 0.22 ? null : Object.keys(PALETTES)[Math.floor(band) % 4];
}

export function plantGarden(atlas, properties) {
  const random = seeded(11);
  const garden = new SpriteBatchNode(properties);
  for (let planted = 0; planted < FLOWERS;) {
    const [x, y] = [random() * EXTENT, random() * EXTENT];
    const bed = bedAt(x, y);
    if (!bed) continue;
    const texture = atlas.get(`${bed}/${SHAPES[planted++ % SHAPES.length]}`);
    garden.addChild(
      new Sprite({ texture, x, y, rotation: 7 * random(), scale: 0.18 + 0.5 * random() ** 3 }),
    );
  }
  return garden;
}

export function chartGarden(properties) {
  const STEP = 100;
  const chart = new DrawNode(properties);
  for (const [bed, color] of Object.entries(PALETTES)) {
    for (let y = 0; y < EXTENT; y += STEP) {
      for (let x = 0; x < EXTENT; x += STEP) {
        if (bedAt(x + STEP / 2, y + STEP / 2) === bed) chart.rect(x, y, STEP, STEP);
      }
    }
    chart.fill(`${color}bb`);
  }
  return chart;
}
