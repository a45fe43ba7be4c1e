// What hunts the bearer. A burn throws it back and makes it flash, and enough of them end it.
import { AnimatedSprite, Sprite } from 'quadrille';
import { atlas } from './art.js';
import { figure } from './figure.js';
import { between, distance, ease, stepToward } from './maths.js';
import { light, UNDIMMED } from './view.js';

const REEL_TIME = 0.4;
const ELBOW_ROOM = 80;

export class Shade extends AnimatedSprite {
  health = 2;
  #pace = between(0.85, 1.15);
  #reelingFor = 0;
  #light = this.addChild(light(170, '#4a2468', { y: -60 }));

  constructor({ x, y }) {
    super({ frames: atlas.animations.shade, playing: true, material: figure, x, y, opacity: 0 });
    this.addChild(new Sprite({ texture: atlas.get('eyes'), ...UNDIMMED }));
  }

  /** Until it is, it can neither hurt nor be hurt. */
  get isSteady() {
    return this.#reelingFor === 0 && this.opacity > 0.7;
  }

  burn(amount) {
    this.health -= amount;
    this.#reelingFor = REEL_TIME;
  }

  step(seconds, prey, speed, others) {
    this.#reelingFor = Math.max(0, this.#reelingFor - seconds);
    const reeling = this.#reelingFor / REEL_TIME;
    stepToward(this, prey, (speed * this.#pace - 700 * reeling) * seconds);
    for (const other of others) {
      if (distance(this, other) < ELBOW_ROOM) stepToward(this, other, -90 * seconds);
    }
    this.localZOrder = this.y;
    this.opacity = ease(this.opacity, 1, 2, seconds);
    this.scaleX = (prey.x < this.x ? -1 : 1) * (1 + 0.2 * reeling);
    this.scaleY = 1 - 0.15 * reeling;
    this.setAttribute('flash', reeling);
    this.#light.tint = reeling ? '#a08070' : '#4a2468';
  }
}
