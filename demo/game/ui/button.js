import { DrawNode, Label } from 'quadrille';
import { BODY, CREAM, downward } from './theme.js';

/** Makes a node answer a pointer, Enter, Space and a screen reader. */
export function makeButton(node, accessibleLabel, onClick) {
  Object.assign(node, { accessibleLabel, cursor: 'pointer' });
  node.on('click', onClick);
  node.on('pointerenter', () => (node.scale = 1.06));
  node.on('pointerleave', () => (node.scale = 1));
  return node;
}

export const BUTTON_WIDTH = 172;
export const PROMINENT = {
  edge: '#a8481c',
  face: ['#fff0b8', '#ffc145', '#ff9d45'],
  ink: '#4a1640',
};
export const QUIET = { edge: '#1d1545', face: ['#6f66c9', '#4b3b9d'], ink: CREAM };

export function textButton(text, { edge, face, ink }, onClick) {
  const button = new DrawNode()
    .roundRect(-BUTTON_WIDTH / 2, -22, BUTTON_WIDTH, 52, 26)
    .fill(edge)
    .roundRect(-BUTTON_WIDTH / 2, -26, BUTTON_WIDTH, 52, 26)
    .fill(downward(-26, 26, face));
  const style = { ...BODY, fontSize: 20, fontWeight: 700, color: ink };
  button.addChild(new Label({ ...style, text, anchor: 0.5 }));
  return makeButton(button, text, onClick);
}
