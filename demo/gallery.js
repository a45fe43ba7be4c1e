// Twelve cards that fit beside the panel, with its zoom slider and its figures.
import { DrawNode, Label, Node } from 'quadrille';
import { layOut, showCounts } from './page.js';

const CELL = 212;

/** Returns a function that adds the next card, and returns the node at its middle. */
export function createGallery(renderer) {
  const gallery = renderer.scene.addChild(new Node());
  layOut(renderer, ({ x, width, height }) => {
    const scale = Math.min(width / 900, height / 700);
    Object.assign(gallery, { x: x + width / 2, y: height / 2, scale });
  });
  const zoom = document.querySelector('#zoom');
  zoom.addEventListener('input', () => (renderer.camera.zoom = 10 ** zoom.valueAsNumber));
  showCounts(renderer);

  return (text) => {
    const i = gallery.children.length;
    const place = { x: ((i % 4) - 1.5) * CELL, y: (Math.floor(i / 4) - 1) * CELL };
    const card = gallery.addChild(new DrawNode(place));
    card.roundRect(-98, -98, 196, 196, 18).fill('#0f0c28cc').stroke({ color: '#ffffff22' });
    if (text)
      card.addChild(new Label({ text, y: 83, anchor: 0.5, fontSize: 13, color: '#bdb5e3' }));
    return card.addChild(new Node({ y: text ? -10 : 0 }));
  };
}
