import { DrawNode } from 'quadrille';
import { createCardGrid } from './card-grid.js';
import { PALETTES, runPage } from './page.js';

const { rose, gold, jade, iris } = PALETTES;
const TAU = 2 * Math.PI;

const down = (...stops) => ({ type: 'linear', x0: 0, y0: -70, x1: 0, y1: 70, stops });
const outwards = (...stops) => ({ type: 'radial', x: 0, y: 0, radius: 78, stops });
const around = (count, radius, turns = 1) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (i * turns * TAU) / count;
    return [radius(i) * Math.sin(angle), -radius(i) * Math.cos(angle)];
  }).flat();

/** Each draws one exhibit around the origin. Those that return a number spin at that speed. */
const EXHIBITS = [
  (g) =>
    void g
      .roundRect(-65, -55, 130, 110, [40, 10])
      .fill(down(gold, rose))
      .stroke({ color: 'white', width: 3 }),
  (g) => (g.polygon(around(7, () => 76, 3)).fill(outwards('white', iris), 'evenodd'), 0.15),
  (g) => {
    g.polygon(around(48, (i) => (i % 4 < 2 ? 74 : 60))).circle(0, 0, 12);
    for (let i = 0; i < 5; i++)
      g.circle(36 * Math.cos((i * TAU) / 5), 36 * Math.sin((i * TAU) / 5), 13);
    g.fill(outwards(gold, '#d1691f'), 'evenodd');
    return -0.3;
  },
  (g) =>
    void g
      .moveTo(0, 66)
      .bezierCurveTo(-130, -10, -40, -110, 0, -34)
      .bezierCurveTo(40, -110, 130, -10, 0, 66)
      .fill(down('#ffb3ca', '#d6246e')),
  (g) => {
    [
      ['butt', 'miter', rose],
      ['round', 'round', gold],
      ['square', 'bevel', jade],
    ].forEach(([cap, join, color], i) => {
      const y = i * 46 - 34;
      g.polygon([-62, y, -22, y - 26, 18, y, 62, y - 26], false).stroke({
        color,
        width: 15,
        cap,
        join,
      });
    });
  },
  (g) => {
    g.circle(0, 0, 70).stroke({ color: jade, width: 7, dash: [0, TAU * 2.5], cap: 'round' });
    g.circle(0, 0, 50).stroke({ color: iris, width: 10, dash: [TAU * 6, TAU * 4] });
    g.circle(0, 0, 28).stroke({ color: rose, width: 14, dash: [TAU] });
    return 0.25;
  },
  (g) => {
    let start = -TAU / 4;
    Object.values(PALETTES).forEach((color, i) => {
      const end = start + TAU * [0.4, 0.27, 0.2, 0.13][i];
      g.arc(0, 0, 72 - i * 4, start, end - 0.05)
        .arc(0, 0, 34, end - 0.08, start + 0.03, true)
        .fill(color);
      start = end;
    });
  },
  (g) => (
    g
      .polygon(around(240, (i) => 48 + 24 * Math.cos((i * 7 * TAU) / 240), 3))
      .stroke({ color: `${jade}99`, width: 8 }),
    -0.1
  ),
  (g) => {
    const points = Array.from({ length: 50 }, (_, i) => [
      i * 3 - 74,
      25 - i * 1.2 + 17 * Math.sin(i / 3.2),
    ]).flat();
    g.polygon([...points, 73, 65, -74, 65]).fill(down(iris, `${iris}00`));
    g.polygon(points, false).stroke({ color: 'white', width: 2.5, join: 'round' });
  },
  (g) => {
    for (let i = 0; i < 6; i++)
      g.ellipse(0, 0, 76, 22, (i * Math.PI) / 6).fill(`${[rose, gold, iris][i % 3]}66`);
    return 0.1;
  },
  (g) => {
    for (let i = 0; i < 14; i++)
      g.moveTo(-70, 65)
        .quadraticCurveTo(-70 + i * 9, -20, i * 10 - 60, -68)
        .stroke({ color: gold, width: 0.2 + i * 0.22 });
  },
  (g) => {
    g.circle(0, 0, 78).fill(outwards([0, 'white'], [0.25, rose], [1, `${iris}00`]));
    g.moveTo(-70, 0)
      .arcTo(0, 0, 0, -70, 70)
      .arcTo(0, 0, 70, 0, 70)
      .arcTo(0, 0, 0, 70, 70)
      .arcTo(0, 0, -70, 0, 70)
      .fill('#fffc');
    return 0.2;
  },
];

export const started = runPage((renderer) => {
  const addCard = createCardGrid(renderer);
  for (const draw of EXHIBITS) {
    const exhibit = addCard().addChild(new DrawNode());
    const speed = draw(exhibit);
    if (speed) exhibit.onFrame((seconds) => (exhibit.rotation += speed * seconds));
  }
  return renderer;
});
