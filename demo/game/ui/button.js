import { DrawNode, Label } from 'quadrille';
import { BODY, downward } from './theme.js';

/** Makes a node answer a pointer, Enter, Space and a screen reader. */
export function makeButton(node, accessibleLabel, onClick) {
  Object.assign(node, { accessibleLabel, cursor: 'pointer' });
  node.on('click', onClick);
  node.on('pointerenter', () => (node.scale = 1.06));
  node.on('pointerleave', () => (node.scale = 1));
  return node;
}

export function textButton(text, onClick) {
  const button = new DrawNode()
    .roundRect(-96, -22, 192, 52, 26)
    .fill('#a8481c')
    .roundRect(-96, -26, 192, 52, 26)
    .fill(downward(-26, 26, ['#fff0b8', '#ffc145', '#ff9d45']));
  const style = { ...BODY, fontSize: 20, fontWeight: 700, color: '#4a1640' };
  button.addChild(new Label({ ...style, text, anchor: 0.5 }));
  return makeButton(button, text, onClick);
}
