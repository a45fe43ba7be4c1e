// Twelve cards that fit the canvas, with the panel's zoom slider and its figures.
import { DrawNode, Label, Node, PanZoom, Sprite } from 'quadrille';
import { layOut, showCounts } from './page.js';

const [CARDS, CELL] = [12, 212];
const BOUQUET = ['rose/blossom', 'gold/moth', 'jade/leaf', 'iris/blossom'];

/** Returns a function that fills the next card, and returns the node at its middle. */
export function createCardGrid(renderer) {
  const { scene, camera } = renderer;
  const grid = scene.addChild(new Node());
  const cards = Array.from({ length: CARDS }, () => grid.addChild(new DrawNode()));

  // The slider holds a power of ten.
  const zoom = document.querySelector('#zoom');
  const panZoom = new PanZoom(renderer, { minZoom: 10 ** zoom.min, maxZoom: 10 ** zoom.max });
  panZoom.on('change', () => (zoom.value = Math.log10(camera.zoom)));
  zoom.addEventListener('input', () => panZoom.move(() => (camera.zoom = 10 ** zoom.value)));

  layOut(renderer, ({ width, height }) => {
    panZoom.bounds = { x: 0, y: 0, width, height };
    const columns = width > height ? 4 : 3;
    const rows = CARDS / columns;
    const scale = Math.min(width / (columns * CELL + 30), height / (rows * CELL + 30));
    Object.assign(grid, { x: width / 2, y: height / 2, scale });
    cards.forEach((card, i) => {
      card.x = ((i % columns) - (columns - 1) / 2) * CELL;
      card.y = (Math.floor(i / columns) - (rows - 1) / 2) * CELL;
    });
  });
  showCounts(renderer);

  let filled = 0;
  return (text) => {
    const card = cards[filled++];
    card.roundRect(-98, -98, 196, 196, 18).fill('#0f0c28cc').stroke({ color: '#ffffff22' });
    if (text)
      card.addChild(new Label({ text, y: 82, anchor: 0.5, fontSize: 15, color: '#bdb5e3' }));
    return card.addChild(new Node({ y: text ? -10 : 0 }));
  };
}

/** Gives a card to each function of `exhibits`, and calls what it returns on every frame. */
export function showExhibits(renderer, exhibits) {
  const addCard = createCardGrid(renderer);
  let time = 0;
  renderer.onFrame((seconds) => (time += seconds));
  for (const [name, fill] of Object.entries(exhibits)) {
    const update = fill(addCard(name));
    renderer.onFrame(() => update(time));
  }
}

export const wave = (time) => 0.5 + 0.5 * Math.sin(time);

/** Four sprites from the storm's atlas, which fill a card. */
export function addBouquet(parent, storm, material = null) {
  return BOUQUET.map((name, i) => {
    const place = { x: i % 2 ? 38 : -38, y: i < 2 ? -36 : 36 };
    return parent.addChild(new Sprite({ texture: storm.get(name), ...place, material }));
  });
}
