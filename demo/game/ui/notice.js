// A heading over the picture and a button under it: the title, the pause and both endings.
import { Label, Node } from 'quadrille';
import { textButton } from './button.js';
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
  #onAction;

  /** `keys` are those that press the button, besides Enter and Space. */
  constructor({ heading, above, below, action, onAction, keys = [] }) {
    super({ gradient: downward(0, 1, VEIL) });
    this.#keys = ['Enter', ' ', ...keys];
    this.#onAction = onAction;
    this.#top.accessibleLabel = `${heading}. ${above} ${below}`;
    const shadow = { color: '#ff7a45', blur: 12, offsetX: 0, offsetY: 0 };
    this.#top.addChild(new Label({ ...DISPLAY, text: heading, fontSize: 88, anchor: 0.5, shadow }));
    const motto = { text: above, y: 72, fontSize: 24, color: GOLD };
    this.#top.addChild(new Label({ ...DISPLAY, ...motto, anchor: 0.5 }));
    const place = { y: -46, anchorX: 0.5, anchorY: 1, align: 'center', lineHeight: 1.5 };
    this.#text = this.#bottom.addChild(new Label({ ...BODY, ...place, text: below }));
    const button = this.#bottom.addChild(textButton(action, onAction));
    // A page that has only just opened leaves the focus where it is.
    if (navigator.userActivation?.hasBeenActive) button.focus();
  }

  layOut({ width, height }) {
    const scale = Math.min(0.9, width / 560);
    Object.assign(this.#top, { x: width / 2, y: 0.12 * height, scale });
    Object.assign(this.#bottom, { x: width / 2, y: height - 60 });
    this.#text.maxWidth = Math.min(480, width - 40);
  }

  press(key) {
    if (!this.#keys.includes(key)) return false;
    this.#onAction();
    return true;
  }
}
