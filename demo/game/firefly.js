// A firefly circles its home: a spot in the grass, then the bearer, and at last a shrine.
import { AnimatedSprite } from 'quadrille';
import { atlas } from './art.js';
import { between, ease, TAU } from './maths.js';
import { halo, light, UNDIMMED } from './view.js';

export class Firefly extends AnimatedSprite {
  #turn = between(0, TAU);
  #rate = between(0.8, 1.3);
  #halo = this.addChild(halo(46, { tint: '#b8e040' }));
  #light = this.addChild(light(115, '#585818', { y: 20 }));
  #orbit = { radius: 34, height: 40, haste: 1 };

  constructor(home) {
    const look = { frames: atlas.animations.firefly, fps: 20, playing: true, ...UNDIMMED };
    super({ ...look, x: home.x, y: home.y - 40, opacity: 0 });
    this.home = home;
    this.onFrame((seconds) => this.#step(seconds));
  }

  follow(bearer) {
    this.home = bearer;
    this.#orbit = { radius: between(70, 115), height: 60, haste: 2.4 };
    this.#halo.tint = '#ff9c30cc';
    this.#light.visible = false;
    this.scale = 0.7;
  }

  enter(shrine) {
    this.home = shrine.window;
    this.#orbit = { radius: 0, height: 0, haste: 3 };
  }

  #step(seconds) {
    const { radius, height, haste } = this.#orbit;
    const turn = (this.#turn += haste * this.#rate * seconds);
    const [x, y] = [radius * Math.cos(turn), 0.6 * radius * Math.sin(turn * this.#rate) - height];
    this.x = ease(this.x, this.home.x + x, 2.5 * haste, seconds);
    this.y = ease(this.y, this.home.y + y, 2.5 * haste, seconds);
    this.opacity = ease(this.opacity, 1, 3, seconds);
    this.#halo.opacity = 0.7 + 0.3 * Math.sin(3 * turn);
  }
}
