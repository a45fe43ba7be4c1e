// A stone lantern. A circle on the ground fills as it is fed, and then it burns for good.
import { Label, Node, Sprite } from 'quadrille';
import { atlas } from './art.js';
import { figure } from './figure.js';
import { ease } from './maths.js';
import { embers } from './particles.js';
import { halo, light, UNDIMMED } from './view.js';

export class Shrine extends Sprite {
  /** Fireflies that it takes tonight, that have been sent to it, and that have arrived. */
  cost = Infinity;
  promised = 0;
  fed = 0;
  #isLit = false;
  #flare = 0;
  #circle;
  #light = this.addChild(light(240, '#605880', { y: -60 }));
  #flame = this.addChild(new Node({ y: -122 }));
  #tally = this.addChild(
    new Label({ y: -262, anchor: 0.5, fontSize: 32, fontWeight: 700, ...UNDIMMED }),
  );

  /** `ground` is the node on which its circle lies. */
  constructor({ x, y }, ground) {
    super({ x, y, localZOrder: y, material: figure });
    this.window = { x, y: y - 122 };
    this.#tally.stroke = { color: '#1b1440', width: 7 };
    const circle = { texture: atlas.get('circlet'), x, y, scaleX: 1.25, scaleY: 0.78 };
    ground.addChild(new Sprite({ texture: atlas.get('plaza'), x, y }));
    ground.addChild(new Sprite({ ...circle, tint: '#c9c1ee66' }));
    const dial = { mode: 'filled', fillDirection: 'clockwise', tint: '#ffe080' };
    this.#circle = ground.addChild(new Sprite({ ...circle, ...dial }));
    this.#flame.addChild(halo(130, { tint: '#ff802890' }));
    this.#flame.addChild(embers(26, 70));
    this.#flame.addChild(light(500, '#ff7428', { y: 90 }));
  }

  get isLit() {
    return this.#isLit;
  }

  set isLit(isLit) {
    this.#isLit = this.#flame.visible = isLit;
    this.#light.visible = !isLit;
    this.texture = atlas.get(isLit ? 'shrine/lit' : 'shrine/dark');
    this.promised = this.fed = 0;
    this.#flare = Number(isLit);
  }

  step(seconds, bearer) {
    const hides = Math.hypot(bearer.x - this.x, 0.7 * (bearer.y - this.y + 90)) < 60;
    this.opacity = ease(this.opacity, hides ? 0.5 : 1, 8, seconds);
    const filled = this.#isLit ? 1 : this.fed / this.cost;
    this.#circle.fillAmount = ease(this.#circle.fillAmount, filled, 8, seconds);
    this.#tally.visible = !this.#isLit && this.cost < Infinity;
    this.#tally.text = `${this.fed} / ${this.cost}`;
    this.#flare = ease(this.#flare, 0, 2.5, seconds);
    this.#flame.scale = 1 + 1.5 * this.#flare + 0.03 * Math.sin(7 * figure.uniforms.time);
    this.setAttribute('flash', this.#flare);
  }
}
