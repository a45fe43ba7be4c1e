// What shows during play: hearts, fireflies, the night's goal and advice, charms and a pause button.
import { DrawNode, Label, Node, Sprite } from 'quadrille';
import { atlas } from '../art.js';
import { clamp, ease } from '../maths.js';
import { MOST_CARRIED, SHRINES_A_NIGHT } from '../rules.js';
import { makeButton } from './button.js';
import { Dialogue } from './dialogue.js';
import { BODY, CREAM, DISPLAY, GOLD, INK } from './theme.js';

const MOST_HEARTS = 5;
const BANNER_TIME = 3.5;
const SHADOW = { color: INK, blur: 4, offsetX: 0, offsetY: 2 };

const plate = (node, ...box) =>
  node
    .roundRect(...box, 20)
    .fill(`${INK}c8`)
    .stroke({ color: '#ffffff26' });

export class Hud extends Node {
  #health = this.addChild(new DrawNode({ x: 12, y: 32, accessibleRole: 'status' }));
  #hearts = Array.from({ length: MOST_HEARTS }, (_, i) =>
    this.#health.addChild(new Sprite({ texture: atlas.get('heart'), x: 23 + 25 * i, scale: 0.3 })),
  );
  #tally = this.addChild(plate(new DrawNode({ y: 32 }), -168, -20, 168, 40));
  #carried = this.#addCount('firefly/0', { x: -146, scale: 0.8 });
  #lit = this.#addCount('shrine/lit', { x: -64, y: 12, scale: 0.125 });
  #charms = this.addChild(new Node({ x: 32 }));
  #banner = this.addChild(new Node({ pickable: false }));
  #heading = new Label({ ...DISPLAY, fontSize: 46, anchor: 0.5, shadow: SHADOW });
  #dialogue = this.addChild(new Dialogue());
  #pause = plate(new DrawNode({ y: 32 }), -20, -20, 40, 40);
  #nightName = '';
  #bannerLeft = 0;
  #mostHearts = 0;

  constructor(onPause) {
    super();
    this.#pause.roundRect(-7, -7, 5, 14, 1.5).roundRect(2, -7, 5, 14, 1.5).fill(CREAM);
    this.addChild(makeButton(this.#pause, 'Pause', onPause));
    const text = `Bring fireflies to ${SHRINES_A_NIGHT} dark shrines`;
    const goal = { text, y: 42, fontSize: 17, fontWeight: 700, color: GOLD, shadow: SHADOW };
    this.#banner.addChild(this.#heading);
    this.#banner.addChild(new Label({ ...BODY, ...goal, anchor: 0.5 }));
  }

  layOut({ width: right, height: bottom }) {
    this.#pause.x = right - 32;
    this.#tally.x = right - 60;
    this.#charms.y = bottom - 32;
    Object.assign(this.#dialogue, { x: right / 2, y: bottom - 64 });
    this.#dialogue.fit(Math.min(440, right - 56));
    Object.assign(this.#banner, { x: right / 2, y: Math.max(90, 0.2 * bottom) });
  }

  beginNight({ name, advice }, charms) {
    this.#dialogue.say(advice);
    this.#heading.text = this.#nightName = name;
    this.#bannerLeft = BANNER_TIME;
    for (const child of this.#charms.children) child.destroy();
    charms.forEach(({ icon }, i) => {
      const socket = this.#charms.addChild(plate(new DrawNode({ x: 46 * i }), -20, -20, 40, 40));
      socket.addChild(new Sprite({ texture: atlas.get(icon), scale: 0.34 }));
    });
  }

  step(seconds, { hearts, powers, carried }, lit) {
    if (!this.visible) return;
    if (this.#mostHearts !== powers.hearts) {
      this.#mostHearts = powers.hearts;
      plate(this.#health.clear(), 0, -20, 21 + 25 * powers.hearts, 40);
    }
    this.#hearts.forEach((heart, i) => {
      heart.visible = i < powers.hearts;
      heart.tint = i < hearts ? 0xffffff : 0x404080;
      heart.scale = ease(heart.scale, i < hearts ? 0.32 : 0.24, 10, seconds);
    });
    this.#carried.text = `${carried.size}/${MOST_CARRIED}`;
    this.#lit.text = `${lit}/${SHRINES_A_NIGHT}`;
    this.#banner.opacity = clamp((this.#bannerLeft -= seconds), 0, 1);
    // Fireflies are left out, or a screen reader would never fall silent.
    this.#health.accessibleLabel = `${this.#nightName}. Hearts: ${hearts}. Shrines lit: ${lit}.`;
  }

  #addCount(frame, place) {
    this.#tally.addChild(new Sprite({ texture: atlas.get(frame), ...place }));
    return this.#tally.addChild(
      new Label({ ...BODY, x: place.x + 17, anchorY: 0.5, fontWeight: 700 }),
    );
  }
}
