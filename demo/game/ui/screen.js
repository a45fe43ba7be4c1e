// What is laid over the island between spells of play. Each kind adds `layOut` and `press`.
import { LayerColor, Node } from 'quadrille';
import { ease } from '../maths.js';

export class Screen extends Node {
  /** `veil` has the properties of a LayerColor. */
  constructor(veil) {
    super({ opacity: 0 });
    this.addChild(new LayerColor(veil));
    // It keeps presses from the island.
    this.on('pointerdown', () => {});
    this.onFrame((seconds) => (this.opacity = ease(this.opacity, 1, 9, seconds)));
  }
}
