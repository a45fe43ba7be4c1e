// Four whirls of petals that circle the middle and change places, as the couples of a quadrille do.
import { Node, Sprite } from 'quadrille';
import { PALETTES } from './page.js';

const NAMES = Object.keys(PALETTES);
const SHAPES = ['petal', 'petal', 'petal', 'leaf', 'leaf', 'blossom', 'moth', 'spark'];
const ARMS = 3;
const RADIUS = 330;
const TAU = 2 * Math.PI;

// The shape of an arm, from its middle to its tip. A table is far cheaper than sines.
const STEPS = 4096;
const along = (shape) => Float32Array.from({ length: STEPS }, (_, i) => shape(i / STEPS));
const ARM_X = along((u) => RADIUS * u * Math.cos(4.6 * u ** 0.7));
const ARM_Y = along((u) => RADIUS * u * Math.sin(4.6 * u ** 0.7));

const bell = () => Math.random() + Math.random() + Math.random() - 1.5;

export class Storm extends Node {
  #atlas;
  #whirls = NAMES.map(() => this.addChild(new Node()));
  #sprites = [];
  // For each sprite: how far along its arm it is, its speed, and the direction of its arm.
  #motion = new Float32Array(0);
  #time = 0;

  constructor(atlas) {
    super();
    this.#atlas = atlas;
  }

  setCount(count) {
    const sprites = this.#sprites;
    for (const sprite of sprites.splice(0)) sprite.destroy();
    this.#motion = new Float32Array(count * 4);
    // The more there are, the finer they get, with a few large ones among them.
    const size = Math.min(0.6, 3.6 / count ** 0.33);

    for (let i = 0; i < count; i++) {
      const whirl = Math.floor((i * NAMES.length) / count);
      const texture = this.#atlas.get(`${NAMES[whirl]}/${SHAPES[i % SHAPES.length]}`);
      const large = Math.random() < 260 / count;
      const scale = large ? 0.2 + 0.3 * Math.random() ** 2 : size * (0.4 + 0.7 * Math.random());
      const look = { texture, scale, rotation: i, opacity: large ? 1 : 0.75, localZOrder: +large };
      sprites.push(this.#whirls[whirl].addChild(new Sprite(look)));

      const angle = ((i % ARMS) * TAU) / ARMS + bell() * (large ? 0.9 : 0.42);
      const reach = 0.85 + 0.2 * bell();
      const speed = 0.03 + 0.05 * Math.random();
      this.#motion.set(
        [Math.random(), speed, reach * Math.cos(angle), reach * Math.sin(angle)],
        i * 4,
      );
    }
  }

  update(seconds, turning) {
    this.#time += seconds;
    this.#whirls.forEach((whirl, i) => {
      const angle = this.#time * 0.12 + ((i + 0.5) * TAU) / 4;
      const distance = 300 + 50 * Math.sin(this.#time * 0.4 + i * Math.PI);
      whirl.x = 1.25 * distance * Math.cos(angle);
      whirl.y = 0.8 * distance * Math.sin(angle);
      whirl.rotation = i - this.#time * 0.3;
    });

    const sprites = this.#sprites;
    const motion = this.#motion;
    for (let i = 0, at = 0; i < sprites.length; i++, at += 4) {
      const sprite = sprites[i];
      const moved = motion[at] + motion[at + 1] * seconds;
      const step = ((motion[at] = moved - Math.floor(moved)) * (STEPS - 1)) | 0;
      sprite.x = ARM_X[step] * motion[at + 2] - ARM_Y[step] * motion[at + 3];
      sprite.y = ARM_X[step] * motion[at + 3] + ARM_Y[step] * motion[at + 2];
      if (turning) sprite.rotation += motion[at + 1] * seconds * 30;
    }
  }
}
