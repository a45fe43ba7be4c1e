// The player's figure. Its origin is between its feet.
import { AnimatedSprite, Node } from 'quadrille';
import { atlas } from './art.js';
import { figure } from './figure.js';
import { ease } from './maths.js';
import { embers, ripples } from './particles.js';
import { halo, light } from './view.js';

const SAFE_TIME = 1.4;

export class Bearer extends Node {
  #body = new AnimatedSprite({ animations: atlas.animations, material: figure, scale: 1.1 });
  #flame = this.#body.addChild(new Node({ x: 59, y: -70 }));
  #light = this.addChild(light(1, '#ff8c30', { y: -30 }));
  #ripples = this.addChild(ripples());
  #velocity = { x: 0, y: 0 };
  #safeFor = 0;

  constructor() {
    super();
    this.addChild(this.#body);
    this.addChild(light(1100, '#241c20'));
    this.#flame.addChild(halo(84, { tint: '#ff9830aa' }));
    this.#flame.addChild(embers(10, 24));
  }

  get isSafe() {
    return this.#safeFor > 0;
  }

  hurt() {
    this.#safeFor = SAFE_TIME;
  }

  /** `heading` is at most 1 long, and `glow` is the radius that the lantern should light. */
  step(seconds, { heading, speed, isWading, glow }) {
    const [body, velocity] = [this.#body, this.#velocity];
    for (const axis of ['x', 'y']) {
      velocity[axis] = ease(velocity[axis], heading[axis] * speed, 8, seconds);
      this[axis] += velocity[axis] * seconds;
    }
    this.localZOrder = this.y;

    const isRunning = Math.hypot(velocity.x, velocity.y) > 40;
    body.play(isRunning ? 'run' : 'rest');
    body.fps = isRunning ? 15 : 6;
    if (Math.abs(velocity.x) > 20) body.scaleX = Math.sign(velocity.x) * body.scaleY;
    if (isWading && !this.#ripples.emitting) this.#ripples.start();
    if (!isWading) this.#ripples.stop();

    this.#safeFor = Math.max(0, this.#safeFor - seconds);
    body.setAttribute('flash', Math.sin(8 * this.#safeFor) ** 2);
    this.#flame.visible = glow > 0;
    this.#light.scale = ease(this.#light.scale, glow / 64, 3, seconds);
  }
}
