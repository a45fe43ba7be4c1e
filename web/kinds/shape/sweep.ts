// Finds what a fill rule covers, given rings that may cross and overlap in any way. Earcut needs
// simple outlines with their holes, and translucent paint needs each point to be covered only once.
//
// A line sweeps downwards. Where the edges that bound the inside change, their ends along that line
// are joined in pairs from left to right. Every end gets exactly one partner whatever rounding
// does, so loops always close.
import { type Link, type Region, regionsOf } from './boundary.js';
import { MAX_POINTS, tooComplex, type Vertex } from './flatten.js';

export type FillRule = 'nonzero' | 'evenodd';

interface Edge {
  top: Vertex;
  bottom: Vertex;
  direction: number;
  /** Where it meets the line now, and at the line's next stop. */
  x: number;
  nextX: number;
  /** Its place along the line. */
  index: number;
  /** The winding number on its left, and how crossing it changes that. */
  winding: number;
  weight: number;
  /** If it bounds the inside, the link at which that began. */
  tip: Link | null;
}

// Edges met, over all stops. This many take a few seconds.
const MAX_STEPS = 50_000_000;

function xAt({ top, bottom }: Edge, y: number): number {
  return y >= bottom.y ? bottom.x : top.x + ((bottom.x - top.x) * (y - top.y)) / (bottom.y - top.y);
}

class Sweep {
  readonly links: Link[] = [];
  private active: Edge[] = [];
  private crossings = 0;
  private steps = 0;

  constructor(
    private readonly rule: FillRule,
    private readonly epsilon: number,
  ) {}

  /** `starting` are the edges whose top is at `y`. */
  stop(y: number, nextY: number, starting: Edge[]): void {
    this.steps += this.active.length;
    if (this.steps > MAX_STEPS) throw tooComplex('too many edges side by side');
    const before = this.active.filter((edge) => edge.tip);
    for (const edge of this.active) edge.x = edge.nextX;
    this.active = this.active.filter((edge) => edge.bottom.y > y).concat(starting);
    for (const edge of this.active) edge.nextX = xAt(edge, nextY);
    this.active.sort((a, b) =>
      Math.abs(a.x - b.x) > this.epsilon ? a.x - b.x : a.nextX - b.nextX,
    );
    this.weigh();
    this.connect(
      before,
      this.active.filter((edge) => this.bounds(edge)),
      false,
      y,
    );
    this.cross(y, nextY);
  }

  private isInside(winding: number): boolean {
    return this.rule === 'nonzero' ? winding !== 0 : winding % 2 !== 0;
  }

  private bounds({ winding, weight }: Edge): boolean {
    return this.isInside(winding) !== this.isInside(winding + weight);
  }

  /** Edges that lie on each other count as one, or shapes that share a side would show a seam. */
  private weigh(): void {
    let wall: Edge | undefined;
    this.active.forEach((edge, index) => {
      edge.index = index;
      edge.weight = 0;
      if (!wall || Math.abs(edge.x - wall.x) + Math.abs(edge.nextX - wall.nextX) > 2 * this.epsilon)
        wall = edge;
      wall.weight += edge.direction;
    });
    let winding = 0;
    for (const edge of this.active) {
      edge.winding = winding;
      winding += edge.weight;
    }
  }

  /** Joins the boundary above the line to that below. With `at`, all of them meet at that x. */
  private connect(
    before: Edge[],
    after: Edge[],
    insideOnLeft: boolean,
    y: number,
    at?: number,
  ): void {
    const oldTips = before.map((edge) => edge.tip!);
    for (const edge of before) edge.tip = null;
    const isLeftSide = (index: number): boolean => (index % 2 === 0) !== insideOnLeft;

    let waiting: Link | null = null;
    let lastX: number | undefined;
    for (let i = 0, j = 0; i < before.length || j < after.length;) {
      const [ending, starting] = [before[i], after[j]];
      // An edge that just carries on needs no link, unless something touches it here.
      const touches = (x: number | undefined): boolean => Math.abs(x! - ending!.x) <= this.epsilon;
      if (
        !waiting &&
        ending === starting &&
        at === undefined &&
        !touches(lastX) &&
        !touches(before[i + 1]?.x) &&
        !touches(after[j + 1]?.x)
      ) {
        ending!.tip = oldTips[i++]!;
        j++;
        continue;
      }
      const ends = !starting || (!!ending && (at !== undefined || ending.x <= starting.x));
      const edge = ends ? ending! : starting;
      const link: Link = { x: at ?? edge.x, y, next: null, neighbour: null };
      if (this.links.push(link) > MAX_POINTS) throw tooComplex(`more than ${MAX_POINTS} corners`);
      lastX = link.x;
      // The boundary runs up a left side, and down a right one.
      const left = isLeftSide(ends ? i : j);
      if (ends && left) link.next = oldTips[i]!;
      if (ends && !left) oldTips[i]!.next = link;
      if (!ends) edge.tip = link;
      if (!ends && !left && !waiting) link.neighbour = this.tipLeftOf(edge);
      if (ends) i++;
      else j++;

      if (!waiting) waiting = link;
      else {
        if (ends === left) waiting.next = link;
        else link.next = waiting;
        waiting = null;
      }
    }
  }

  private tipLeftOf(edge: Edge): Link | null {
    for (let i = edge.index - 1; i >= 0; i--) {
      if (this.active[i]!.tip) return this.active[i]!.tip;
    }
    return null;
  }

  /** Lets the edges that cross before the next stop change places, from the top down. */
  private cross(y: number, nextY: number): void {
    const found: { left: Edge; right: Edge; t: number }[] = [];
    const order = [...this.active];
    order.forEach((right, i) => {
      for (; i > 0 && order[i - 1]!.nextX > right.nextX + this.epsilon; i--) {
        const left = (order[i] = order[i - 1]!);
        const gap = Math.max(right.x - left.x, 0);
        found.push({ left, right, t: gap / (gap + left.nextX - right.nextX) });
        if (++this.crossings > MAX_POINTS) throw tooComplex(`more than ${MAX_POINTS} crossings`);
      }
      order[i] = right;
    });

    found.sort((a, b) => a.t - b.t);
    for (let i = 0; i < found.length; i++) {
      // Rounding can put crossings at one point out of order. Only neighbours can change places.
      let ready = i;
      while (found[ready]!.left.index + 1 !== found[ready]!.right.index) ready++;
      const { left, right, t } = found[ready]!;
      found[ready] = found[i]!;

      const before = [left, right].filter((edge) => edge.tip);
      right.winding = left.winding;
      left.winding += right.weight;
      this.active[--right.index] = right;
      this.active[++left.index] = left;
      const after = [right, left].filter((edge) => this.bounds(edge));
      const x = left.x + (left.nextX - left.x) * t;
      this.connect(before, after, this.isInside(right.winding), y + (nextY - y) * t, x);
    }
  }
}

function sweepDown(
  rings: readonly Vertex[][],
  rule: FillRule,
  epsilon: number,
  extent: number,
): Region[] {
  // Corners that differ only by rounding must share a stop, or a sliver would part them.
  const levels = Float64Array.from(rings.flat(), (vertex) => vertex.y).sort();
  const stops = new Map<number, Edge[]>();
  const snapped = new Map<number, number>();
  let stop = -Infinity;
  for (const y of levels) {
    if (y - stop > epsilon) stops.set((stop = y), []);
    snapped.set(y, stop);
  }

  for (const ring of rings) {
    const vertices = ring.map(({ x, y }) => ({ x, y: snapped.get(y)! }));
    vertices.forEach((to, i) => {
      const from = vertices.at(i - 1)!;
      if (from.y === to.y) return;
      const [top, bottom, direction] = from.y < to.y ? [from, to, 1] : [to, from, -1];
      stops.get(top.y)!.push({
        top,
        bottom,
        direction,
        x: top.x,
        nextX: top.x,
        index: 0,
        winding: 0,
        weight: 0,
        tip: null,
      });
    });
  }

  const sweep = new Sweep(rule, epsilon);
  const ys = [...stops.keys()];
  ys.forEach((y, i) => sweep.stop(y, ys[i + 1] ?? y, stops.get(y)!));
  return regionsOf(sweep.links, extent);
}

export function findRegions(rings: readonly Vertex[][], rule: FillRule): Region[] {
  const low = { x: Infinity, y: Infinity };
  const high = { x: -Infinity, y: -Infinity };
  const travel = { x: 0, y: 0 };
  for (const ring of rings) {
    for (const axis of ['x', 'y'] as const) {
      ring.forEach((vertex, i) => {
        low[axis] = Math.min(low[axis], vertex[axis]);
        high[axis] = Math.max(high[axis], vertex[axis]);
        travel[axis] += Math.abs(vertex[axis] - ring.at(i - 1)![axis]);
      });
    }
  }
  if (!(low.x < high.x && low.y < high.y)) return [];
  const epsilon = 1e-11 * Math.max(-low.x, -low.y, high.x, high.y);
  const extent = Math.max(high.x - low.x, high.y - low.y);

  // The work is in proportion to the edges that the line meets at once. For a chart that is far
  // fewer from the side, so the rings are given a quarter turn first.
  if (travel.y / (high.y - low.y) <= (2 * travel.x) / (high.x - low.x))
    return sweepDown(rings, rule, epsilon, extent);
  const turned = rings.map((ring) => ring.map(({ x, y }) => ({ x: -y, y: x })));
  return sweepDown(turned, rule, epsilon, extent).map((region) =>
    region.map((loop) => loop.map(({ x, y }) => ({ x: y, y: -x }))),
  );
}
