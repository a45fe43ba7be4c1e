// Who is on the island, and what happens when they meet.
import { Node, Sprite } from 'quadrille';
import { atlas, map } from './art.js';
import { Bearer } from './bearer.js';
import { Firefly } from './firefly.js';
import { Island } from './island.js';
import { between, distance, nearest, TAU } from './maths.js';
import { addBursts } from './particles.js';
import { Ribbon } from './ribbon.js';
import { freshPowers, MOST_CARRIED } from './rules.js';
import { Shade } from './shade.js';
import { Shrine } from './shrine.js';
import { UNDIMMED } from './view.js';

function discard(set, node) {
  set.delete(node);
  node.destroy();
}

export class World extends Node {
  #island = this.addChild(new Island());
  #ribbon = this.addChild(new Ribbon());
  #arrow = this.addChild(new Sprite({ texture: atlas.get('arrow'), ...UNDIMMED }));
  #sparkle = addBursts(this, '#fff6cf', '#ffa030', 170);
  #scatter = addBursts(this, '#ffd0f4', '#6a4bff', 300);
  #blaze = addBursts(this, '#ffe9a0', '#ff4f8c', 620);
  #view;
  /** One of NIGHTS, or null in peace. */
  #night = null;
  #untilShade = 0;
  #untilOffering = 0;
  /** Fireflies on their way into a shrine, and which. */
  #offered = new Map();

  bearer = this.#island.crowd.addChild(new Bearer());
  shrines = map.objects
    .filter((object) => object.class === 'shrine')
    .map((place) => this.#island.crowd.addChild(new Shrine(place, map.getLayer('Litter'))));
  shades = new Set();
  wild = new Set();
  carried = new Set();

  constructor(view) {
    super();
    this.#view = view;
  }

  get darkShrines() {
    return this.shrines.filter((shrine) => !shrine.isLit);
  }

  reset({ lit }) {
    const { x, y } = map.getObject('start');
    Object.assign(this.bearer, { x, y });
    this.#ribbon.points = [];
    for (const set of [this.shades, this.wild, this.carried, this.#offered]) {
      for (const node of set.keys()) discard(set, node);
    }
    for (const shrine of this.shrines) shrine.isLit = lit;
    this.endNight();
    this.powers = freshPowers();
    this.hearts = this.powers.hearts;
    this.banished = 0;
  }

  beginNight(night) {
    this.#night = night;
    this.#untilShade = night.period;
    this.hearts = this.powers.hearts;
    for (const shrine of this.shrines) shrine.cost = night.cost - this.powers.discount;
  }

  endNight() {
    this.#night = null;
    for (const shrine of this.shrines) shrine.cost = Infinity;
    for (const shade of this.shades) this.#dispel(shade);
  }

  step(seconds, heading) {
    const { bearer, powers, carried } = this;
    const isWading = this.#island.isWater(bearer);
    const speed = powers.speed * (isWading ? powers.wading : 1);
    const glow = this.hearts > 0 ? 470 + 16 * carried.size : 0;
    bearer.step(seconds, { heading, speed, isWading, glow });
    this.#island.confine(bearer);
    this.#island.step(seconds, bearer);
    this.#ribbon.follow(bearer, powers.ribbon * (1.3 + 0.18 * carried.size), seconds);
    this.#gatherFireflies();
    this.#stepShrines(seconds);
    if (this.#night) this.#stepShades(seconds);
    this.#pointTheWay();
  }

  #release(spot) {
    this.wild.add(this.addChild(new Firefly(spot)));
  }

  #gatherFireflies() {
    const { bearer, wild, carried, powers } = this;
    if (wild.size < powers.fireflies) this.#release(this.#island.randomSpot());
    for (const firefly of wild) {
      if (carried.size >= MOST_CARRIED || distance(firefly.home, bearer) > powers.reach) continue;
      wild.delete(firefly);
      carried.add(firefly);
      firefly.follow(bearer);
      this.#sparkle(firefly, 10, 0);
    }
  }

  #stepShrines(seconds) {
    const { bearer, carried } = this;
    for (const shrine of this.shrines) shrine.step(seconds, bearer);
    for (const [firefly, shrine] of this.#offered) {
      if (distance(firefly, shrine.window) > 16) continue;
      discard(this.#offered, firefly);
      this.#sparkle(shrine.window, 8, 0);
      if (++shrine.fed >= shrine.cost) this.#kindle(shrine);
    }

    const shrine = nearest(bearer, this.darkShrines);
    const isNear = this.#night && shrine && carried.size > 0 && distance(bearer, shrine) < 210;
    this.#untilOffering -= seconds;
    if (!isNear || this.#untilOffering > 0 || shrine.promised >= shrine.cost) return;
    const [firefly] = carried;
    carried.delete(firefly);
    this.#offered.set(firefly, shrine);
    firefly.enter(shrine);
    shrine.promised++;
    this.#untilOffering = 0.1;
  }

  /** Toward a firefly while she has none, and then toward a shrine. */
  #pointTheWay() {
    const hasGift = this.carried.size > 0;
    const goal = this.#night && nearest(this.bearer, hasGift ? this.darkShrines : [...this.wild]);
    this.#arrow.visible = Boolean(goal) && distance(this.bearer, goal) > 280;
    if (!this.#arrow.visible) return;
    const { x, y } = this.bearer;
    const rotation = Math.atan2(goal.y - y, goal.x - x);
    const place = { x: x + 165 * Math.cos(rotation), y: y - 45 + 150 * Math.sin(rotation) };
    Object.assign(this.#arrow, place, { rotation, tint: hasGift ? '#ffd66b' : '#d0f870' });
  }

  #kindle(shrine) {
    shrine.isLit = true;
    this.#blaze(shrine.window, 140, 0);
    this.#view.shake(10);
    for (const shade of this.shades) if (distance(shade, shrine) < 600) this.#banish(shade);
  }

  #stepShades(seconds) {
    const { bearer, shades, powers } = this;
    const { period, mostShades, shadeSpeed } = this.#night;
    if ((this.#untilShade -= seconds) < 0 && shades.size < mostShades) {
      this.#untilShade = period;
      const turn = between(0, TAU);
      const place = { x: bearer.x + 620 * Math.cos(turn), y: bearer.y + 620 * Math.sin(turn) };
      shades.add(this.#island.crowd.addChild(new Shade(place)));
    }
    for (const shade of shades) {
      shade.step(seconds, bearer, shadeSpeed * powers.shadePace, shades);
      if (!shade.isSteady) continue;
      if (shade.health <= 0) {
        this.#banish(shade);
      } else if (this.#ribbon.touches(shade, 50)) {
        shade.burn(powers.burn);
        this.#sparkle(shade, 14, 60);
      } else if (distance(shade, bearer) < 46 && !bearer.isSafe) {
        this.hearts--;
        bearer.hurt();
        this.#view.shake(22);
        this.#dispel(shade);
      }
    }
  }

  #banish(shade) {
    this.banished++;
    for (let i = 0; i < this.powers.spoils && this.wild.size < 2 * this.powers.fireflies; i++) {
      const spot = { x: shade.x + between(-40, 40), y: shade.y + between(-40, 40) };
      this.#island.confine(spot);
      this.#release(spot);
    }
    this.#dispel(shade);
  }

  #dispel(shade) {
    this.#scatter(shade, 40, 60);
    discard(this.shades, shade);
  }
}
