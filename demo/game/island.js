// The Tiled map, the scenery that its objects stand for, and where one can walk.
import { Node, Sprite } from 'quadrille';
import { atlas, map } from './art.js';
import { figure } from './figure.js';
import { between, distance, ease, stepToward } from './maths.js';
import { fallingPetals } from './particles.js';
import { halo, light } from './view.js';

const TREES = ['cherry', 'oak', 'wisteria'];
// By an object's class: the radius that it blocks, and how far the wind bends it.
const SOLID = { cherry: 44, oak: 44, wisteria: 44, rock: 52, shrine: 72 };
const SWAY = { rock: 0, mushrooms: 0, pads: 0, lily: 0, briar: 2, heather: 2 };

export class Island extends Node {
  #shore = this.addChild(map).getLayer('Shore');
  #shallows = map.getObject('shallows');
  #obstacles = map.objects.filter((object) => object.class in SOLID);
  #trees = [];
  /** The parent of all that stands up. Each child's localZOrder is its y. */
  crowd = map.getLayer('Scenery');

  constructor() {
    super();
    for (const { class: kind, x, y } of this.crowd.objects) {
      const look = { texture: atlas.get(kind), material: figure, scale: between(0.85, 1.1) };
      const floats = kind === 'pads' || kind === 'lily';
      const sprite = new Sprite({ ...look, x, y, localZOrder: floats ? 0 : y });
      this.crowd.addChild(sprite).setAttribute('sway', SWAY[kind] ?? 6, (x + y) / 260);
      if (TREES.includes(kind)) this.#trees.push(sprite);
      if (kind === 'cherry') sprite.addChild(fallingPetals()).advance(5);
      if (kind === 'lily') sprite.addChild(light(110, '#c06070', { x: -14, y: -14 }));
      if (kind === 'mushrooms') {
        sprite.addChild(light(170, '#147868', { y: -20 }));
        sprite.addChild(halo(64, { tint: '#3fe0d066', y: -32 }));
      }
    }
  }

  /** The bits of a shore tile's column say which of its corners are land. */
  isWater({ x, y }) {
    const cell = map.worldToTile(x, y);
    const middle = map.tileToWorld(cell);
    const corners = (map.getTileInfo(this.#shore.getTile(cell.column, cell.row))?.id ?? 0) % 16;
    return !(corners & (1 << (Number(x > middle.x) + 2 * Number(y > middle.y))));
  }

  /** A point on dry land, in the open. */
  randomSpot() {
    const { x, y, width, height } = this.#shallows;
    for (;;) {
      const spot = { x: between(x, x + width), y: between(y, y + height) };
      if (!this.isWater(spot) && this.#obstacles.every((it) => distance(it, spot) > 90))
        return spot;
    }
  }

  /** Pushes a walker out of what is solid, and back from the deep sea. */
  confine(walker) {
    for (const obstacle of this.#obstacles) {
      const overlap = SOLID[obstacle.class] - distance(walker, obstacle);
      if (overlap > 0) stepToward(walker, obstacle, -overlap);
    }
    const { x, y, width, height } = this.#shallows;
    const middle = { x: x + width / 2, y: y + height / 2 };
    const out = 2 * Math.hypot((walker.x - middle.x) / width, (walker.y - middle.y) / height);
    if (out > 1) stepToward(walker, middle, distance(walker, middle) * (1 - 1 / out));
  }

  /** Blows the wind, and thins any tree that hides the walker. */
  step(seconds, walker) {
    figure.uniforms.time += seconds;
    for (const tree of this.#trees) {
      const hides = Math.hypot(walker.x - tree.x, walker.y - tree.y + 150) < 145;
      tree.opacity = ease(tree.opacity, hides ? 0.3 : 1, 8, seconds);
    }
  }
}
