// What is laid over the island between spells of play. Each kind adds `layOut` and `press`.
import { LayerColor, Node } from 'quadrille';
import { ease } from '../maths.js';

// As long as a double click may take.
const SECONDS_TO_SEE = 0.5;

export class Screen extends Node {
  #age = 0;

  /** `veil` has the properties of a LayerColor. */
  constructor(veil) {
    super({ opacity: 0 });
    this.addChild(new LayerColor(veil));
    // It keeps presses from the island.
    this.on('pointerdown', () => {});
    // Or a key that is still held from the last screen would press the focused button.
    this.on('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
    this.onFrame((seconds) => {
      this.#age += seconds;
      this.opacity = ease(this.opacity, 1, 9, seconds);
    });
  }

  /** Wraps an action so that it ignores a click or a key that was meant for the last screen. */
  onceSeen(action) {
    return (...given) => this.#age >= SECONDS_TO_SEE && action(...given);
  }
}
