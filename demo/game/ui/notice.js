// A heading over the picture and buttons under it: the title, the pause and both endings.
import { Label, Node } from 'quadrille';
import { BUTTON_WIDTH, PROMINENT, QUIET, textButton } from './button.js';
import { Screen } from './screen.js';
import { BODY, DISPLAY, downward, GOLD, INK } from './theme.js';

const VEIL = [
  [0, `${INK}f0`],
  [0.2, `${INK}a8`],
  [0.38, `${INK}00`],
  [0.6, `${INK}00`],
  [0.77, `${INK}c0`],
  [1, `${INK}f4`],
];

export class Notice extends Screen {
  #top = this.addChild(new Node({ accessibleRole: 'status' }));
  #bottom = this.addChild(new Node());
  #text;
  #keys;

  /**
   * `actions` has a function for each button's text. Enter and Space press the first. `keys` has a
   * function for any other key.
   */
  constructor({ heading, above, below, actions, keys, takesFocus = true }) {
    super({ gradient: downward(0, 1, VEIL) });
    const main = this.onceSeen(Object.values(actions)[0]);
    this.#keys = { Enter: main, ' ': main, ...keys };
    this.#top.accessibleLabel = `${heading}. ${above} ${below}`;
    const shadow = { color: '#ff7a45', blur: 12, offsetX: 0, offsetY: 0 };
    this.#top.addChild(new Label({ ...DISPLAY, text: heading, fontSize: 88, anchor: 0.5, shadow }));
    const motto = { text: above, y: 72, fontSize: 24, color: GOLD };
    this.#top.addChild(new Label({ ...DISPLAY, ...motto, anchor: 0.5 }));
    const place = { y: -46, anchorX: 0.5, anchorY: 1, align: 'center', lineHeight: 1.5 };
    this.#text = this.#bottom.addChild(new Label({ ...BODY, ...place, text: below }));
    const buttons = Object.entries(actions).map(([text, action], i, { length }) => {
      const button = textButton(text, i === 0 ? PROMINENT : QUIET, this.onceSeen(action));
      button.x = (i - (length - 1) / 2) * (BUTTON_WIDTH + 16);
      return this.#bottom.addChild(button);
    });
    // A page that has only just opened leaves the focus where it is.
    if (takesFocus && navigator.userActivation?.hasBeenActive) buttons[0].focus();
  }

  layOut({ width, height }) {
    const scale = Math.min(0.9, width / 560);
    Object.assign(this.#top, { x: width / 2, y: 0.12 * height, scale });
    Object.assign(this.#bottom, { x: width / 2, y: height - 60 });
    this.#text.maxWidth = Math.min(480, width - 40);
  }

  press(key) {
    this.#keys[key]?.();
    return key in this.#keys;
  }
}
