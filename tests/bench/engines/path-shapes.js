// The shape scenes for an engine with the path methods of Canvas 2D. Quadrille and PixiJS both have them.
import { CARD, PALETTE } from '../shape-scenes.js';

const LINK = { color: 0x8090a0, width: 1 };
const LINE = { color: PALETTE[2], width: 1.5 };
const BORDER = { color: CARD.ink, width: CARD.border };
const THIN = { color: CARD.ink, width: 1 };
// As Quadrille's manual recommends for maps, and as PixiJS always draws.
const HARD_EDGES = { smooth: false };

/** `add(x, y)` makes a shape in the scene, and `polygon` is the name of its method for one. */
export function pathShapes(add, polygon) {
  const repaintCard = (card, color) =>
    card.clear().roundRect(0, 0, CARD.width, CARD.height, CARD.radius).fill(color).stroke(BORDER);
  const painter = (paint, properties) => () => {
    const shape = Object.assign(add(0, 0), properties);
    return (first, second) => paint(shape.clear(), first, second);
  };
  return {
    addGraph: painter((shape, xy, links) => {
      for (let i = 0; i < links.length; i += 2) {
        const from = 2 * links[i];
        const to = 2 * links[i + 1];
        shape
          .moveTo(xy[from], xy[from + 1])
          .lineTo(xy[to], xy[to + 1])
          .stroke(LINK);
      }
      for (let i = 0; i < xy.length; i += 2)
        shape.circle(xy[i], xy[i + 1], 4).fill(PALETTE[(i >> 1) % PALETTE.length]);
    }),
    addChart: painter((shape, xy) => {
      shape.moveTo(xy[0], xy[1]);
      for (let i = 2; i < xy.length; i += 2) shape.lineTo(xy[i], xy[i + 1]);
      shape.stroke(LINE);
    }),
    addCard: (x, y, color) => repaintCard(add(x, y), color),
    repaintCard,
    addRing: (x, y, radius, color) => add(x, y).circle(0, 0, radius).stroke({ color, width: 1 }),
    addConnector: (x, y, across, down) =>
      add(x, y)
        .moveTo(0, 0)
        .bezierCurveTo(across / 2, 0, across / 2, down, across, down)
        .stroke(BORDER),
    addRegions: painter((shape, regions) => {
      for (let i = 0; i < regions.length; i++) {
        for (const ring of regions[i]) shape[polygon](ring);
        shape.fill(PALETTE[i % PALETTE.length]);
      }
    }, HARD_EDGES),
    addBorders: painter((shape, regions) => {
      for (const rings of regions) for (const ring of rings) shape[polygon](ring);
      shape.stroke(THIN);
    }, HARD_EDGES),
  };
}
