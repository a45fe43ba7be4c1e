// Turns the boundary that a sweep finds into outlines and their holes.
import { coincide, type Vertex } from './flatten.js';

/** A point of the boundary. It runs with the inside on its right, as seen with y down. */
export interface Link extends Vertex {
  next: Link | null;
  /** At the top of a hole: a point of another loop that bounds the same area. */
  neighbour: Link | null;
}

/** An outline, and then its holes. */
export type Region = Vertex[][];

/**
 * Links that coincide. Places that are joined in any way lead to one place, which has no leader.
 */
interface Place extends Vertex {
  arriving: Side[];
  leaving: Side[];
  leader: Place | null;
}

interface Side {
  from: Place;
  to: Place;
  next: Side | null;
}

interface Loop {
  vertices: Vertex[];
  area: number;
}

function leaderOf(place: Place): Place {
  while (place.leader) {
    place.leader = place.leader.leader ?? place.leader;
    place = place.leader;
  }
  return place;
}

function unite(a: Place, b: Place): void {
  if (leaderOf(a) !== leaderOf(b)) leaderOf(a).leader = leaderOf(b);
}

/**
 * `grain` is the distance within which links count as one. All are within 2^25 grains of `origin`.
 */
function findPlaces(links: readonly Link[], origin: Vertex, grain: number): Place[] {
  const places = new Map<number, Place>();
  const placeOf = ({ x, y }: Vertex): Place => {
    const key = Math.round((x - origin.x) / grain) * 2 ** 26 + Math.round((y - origin.y) / grain);
    if (!places.has(key)) places.set(key, { x, y, arriving: [], leaving: [], leader: null });
    return places.get(key)!;
  };
  for (const link of links) {
    const side = { from: placeOf(link), to: placeOf(link.next!), next: null };
    if (link.neighbour) unite(side.from, placeOf(link.neighbour));
    if (side.from === side.to) continue;
    unite(side.from, side.to);
    side.from.leaving.push(side);
    side.to.arriving.push(side);
  }
  return [...places.values()];
}

/** Where loops touch, each wedge of the inside becomes a corner of its own. */
function pairSides({ x, y, arriving, leaving }: Place): void {
  if (arriving.length === 1) {
    arriving[0]!.next = leaving[0]!;
    return;
  }
  const bearing = (to: Vertex): number => Math.atan2(to.y - y, to.x - x);
  const unused = new Set(leaving);
  const pairs = arriving.flatMap((before) =>
    leaving.map((after) => {
      // The slack makes sides that lie on each other a wedge of nothing, and not of a whole turn.
      const wedge = (bearing(before.from) - bearing(after.to) + 2 * Math.PI + 1e-7) % (2 * Math.PI);
      return { before, after, wedge };
    }),
  );
  for (const { before, after } of pairs.sort((a, b) => a.wedge - b.wedge)) {
    if (!before.next && unused.delete(after)) before.next = after;
  }
}

function isStraight(a: Vertex, b: Vertex, c: Vertex): boolean {
  const [ax, ay, bx, by] = [b.x - a.x, b.y - a.y, c.x - b.x, c.y - b.y];
  const parallel = Math.abs(ax * by - ay * bx) <= 1e-9 * Math.hypot(ax, ay) * Math.hypot(bx, by);
  return parallel || coincide(a, b) || coincide(b, c);
}

/** Drops repeated points, points along a straight edge, and spikes of no width. */
function tidy(points: Vertex[]): Vertex[] {
  const kept: Vertex[] = [];
  for (const point of points) {
    while (kept.length > 1 && isStraight(kept.at(-2)!, kept.at(-1)!, point)) kept.pop();
    kept.push(point);
  }
  let first = 0;
  while (kept.length - first > 2) {
    if (isStraight(kept.at(-2)!, kept.at(-1)!, kept[first]!)) kept.pop();
    else if (isStraight(kept.at(-1)!, kept[first]!, kept[first + 1]!)) first++;
    else return kept.slice(first);
  }
  return [];
}

export function signedArea(vertices: readonly Vertex[]): number {
  return vertices.reduce((sum, b, i) => {
    const [origin, a] = [vertices[0]!, vertices.at(i - 1)!];
    return sum + ((a.x - origin.x) * (b.y - origin.y) - (b.x - origin.x) * (a.y - origin.y)) / 2;
  }, 0);
}

/** By the middle of one of the hole's edges, since its corners may touch other loops. */
function surrounds(outline: readonly Vertex[], [p, q]: readonly Vertex[]): boolean {
  const [x, y] = [(p!.x + q!.x) / 2, (p!.y + q!.y) / 2];
  return outline.reduce((inside, b, i) => {
    const a = outline.at(i - 1)!;
    const crosses = a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
    return inside !== crosses;
  }, false);
}

/**
 * For loops that touch or surround each other. Each hole goes to the smallest outline around it.
 */
function nest(loops: Loop[]): Region[] {
  const outlines = loops.filter(({ area }) => area > 0).sort((a, b) => a.area - b.area);
  const regions = outlines.map(({ vertices }) => [vertices]);
  for (const { vertices, area } of loops) {
    if (area >= 0) continue;
    const fits = (outline: Loop): boolean =>
      outline.area > -area && (outlines.length === 1 || surrounds(outline.vertices, vertices));
    regions[outlines.findIndex(fits)]?.push(vertices);
  }
  return regions;
}

/** The links lie within `extent` of each other. */
export function regionsOf(links: readonly Link[], extent: number): Region[] {
  // An odd grain, so that round coordinates do not fall where rounding could go either way.
  const places = findPlaces(links, links[0] ?? { x: 0, y: 0 }, extent * 3.14159e-8);
  places.forEach(pairSides);

  const families = new Map<Place, Loop[]>();
  for (const first of places.flatMap((place) => place.leaving)) {
    const points: Vertex[] = [];
    for (let side = first; side.next;) {
      const next: Side = side.next;
      points.push(side.from);
      side.next = null;
      side = next;
    }
    if (points.length === 0) continue;
    const vertices = tidy(points);
    const leader = leaderOf(first.from);
    if (!families.has(leader)) families.set(leader, []);
    families.get(leader)!.push({ vertices, area: signedArea(vertices) });
  }
  return [...families.values()].flatMap(nest);
}
