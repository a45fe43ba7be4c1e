// What the lantern says as a night begins. It is typed out, stays to be read, and fades.
import { DrawNode, Label, Node } from 'quadrille';
import { atlas } from '../art.js';
import { clamp } from '../maths.js';
import { BODY, GOLD, INK, ROSE } from './theme.js';

const LETTERS_A_SECOND = 40;
const READING_TIME = 4;
const PADDING = 16;

export class Dialogue extends Node {
  #plate = this.addChild(new DrawNode());
  #words = this.addChild(
    new Label({
      ...BODY,
      fontSize: 17,
      lineHeight: 1.45,
      anchorX: 0.5,
      anchorY: 1,
      y: -PADDING,
      styles: {
        name: { color: GOLD, fontWeight: 700, fontVariant: 'small-caps', letterSpacing: 1 },
        light: { color: '#d8ff8a', fontWeight: 700 },
        danger: { color: ROSE, fontWeight: 700 },
        firefly: { texture: atlas.get('firefly/0'), height: 20 },
        heart: { texture: atlas.get('heart') },
      },
    }),
  );
  #age = 0;
  #life = 0;

  constructor() {
    super({ pickable: false, visible: false, accessibleRole: 'status' });
    this.onFrame((seconds) => this.#step(seconds));
  }

  say(markup) {
    const words = this.#words;
    words.markup = `<name>Lantern</name>\n${markup}`;
    // A screen reader hears it all at once, without the pictures.
    this.accessibleLabel = words.spans.map(({ text = '' }) => text).join('');
    this.#age = 0;
    this.#life = words.characterCount / LETTERS_A_SECOND + READING_TIME;
    this.fit(words.maxWidth);
  }

  /** `width` is that of its text. */
  fit(width) {
    this.#words.maxWidth = width;
    const height = this.#words.height + 2 * PADDING;
    this.#plate
      .clear()
      .roundRect(-width / 2 - PADDING, -height, width + 2 * PADDING, height, 14)
      .fill(`${INK}e0`)
      .stroke({ color: `${GOLD}66` });
  }

  #step(seconds) {
    this.visible = this.#age < this.#life;
    if (!this.visible) return;
    this.#age += seconds;
    this.#words.visibleCharacters = this.#age * LETTERS_A_SECOND;
    this.opacity = clamp(this.#life - this.#age, 0, 1);
  }
}
