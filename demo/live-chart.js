// A small chart of the latest percentages, with an HTML tooltip for the one under the pointer.
import { DomNode, DrawNode, Node } from 'quadrille';
import { make } from './elements.js';

const READINGS = 25;
// Seconds between readings. A renderer draws only when its picture has changed.
const PERIOD = 0.5;
// A finger hides the tooltip, so that stays for so many seconds after it is lifted.
const LINGER = 3;

export class LiveChart extends Node {
  #line = this.addChild(new DrawNode());
  #marker = this.addChild(new Node({ visible: false, pickable: false }));
  #tip = new DomNode({ element: make('div', { role: 'tooltip' }) });
  #readings;
  #color;
  #size = { width: 0, height: 0 };
  /** Which reading is pointed at, or null. */
  #pointed = null;

  /** `read()` gives the next reading. `phase`, from 0 to 1, keeps charts from changing together. */
  constructor({ read, color, phase }) {
    super({ cursor: 'crosshair' });
    this.#color = color;
    this.#readings = Array.from({ length: READINGS }, read);
    this.#marker.addChild(new DrawNode().circle(0, 0, 3).fill('white'));
    this.#marker.addChild(this.#tip);

    let age = phase * PERIOD;
    let untilHidden = Infinity;
    this.onFrame((seconds) => {
      if (this.#pointed !== null && (untilHidden -= seconds) < 0) this.#point(null);
      if ((age += seconds) < PERIOD) return;
      age %= PERIOD;
      this.#readings.shift();
      this.#readings.push(read());
      this.#paint();
    });
    const point = ({ local }) => {
      untilHidden = Infinity;
      const index = Math.round((local.x / this.#size.width) * (READINGS - 1));
      this.#point(Math.max(0, Math.min(READINGS - 1, index)));
    };
    this.on('pointerdown', point);
    this.on('pointermove', point);
    this.on(
      'pointerleave',
      ({ pointerType }) => (untilHidden = pointerType === 'touch' ? LINGER : 0),
    );
  }

  resize(width, height) {
    this.#size = { width, height };
    this.hitArea = { x: 0, y: 0, width, height };
    this.#paint();
  }

  #placeOf(index) {
    const { width, height } = this.#size;
    return [(index / (READINGS - 1)) * width, height * (1 - this.#readings[index] / 100)];
  }

  #paint() {
    const { width, height } = this.#size;
    const trace = (line) => {
      for (let i = 1; i < READINGS; i++) line.lineTo(...this.#placeOf(i));
      return line;
    };
    const start = this.#placeOf(0);
    this.#line.clear();
    trace(this.#line.moveTo(0, height).lineTo(...start))
      .lineTo(width, height)
      .fill(`${this.#color}30`);
    trace(this.#line.moveTo(...start)).stroke({ color: this.#color, width: 1.5, join: 'round' });
    this.#point(this.#pointed);
  }

  #point(index) {
    this.#pointed = index;
    this.#marker.visible = index !== null;
    if (index === null) return;
    const [x, y] = this.#placeOf(index);
    const seconds = (READINGS - 1 - index) * PERIOD;
    this.#tip.element.textContent = `${Math.round(this.#readings[index])}%, −${seconds} s`;
    Object.assign(this.#marker, { x, y });
    // An element is cut off at the canvas's edges, so it leans toward the middle.
    const isLow = y > this.#size.height / 2;
    const anchorX = x / this.#size.width;
    Object.assign(this.#tip, { anchorX, anchorY: isLow ? 1 : 0, y: isLow ? -5 : 5 });
  }
}
