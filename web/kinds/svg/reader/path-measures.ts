// Questions about a path that path-data.ts has read.
import { VERB } from '../../../generated/constants.js';
import type { Box } from './geometry.js';

export const sizeOfCall = (verb: number): number =>
  verb === VERB.cubic ? 7 : verb === VERB.close ? 1 : 3;

/** Where a cubic curve turns back along one axis, `sign` choosing between two places. Else `from`. */
function turnOf(from: number, first: number, second: number, to: number, sign: number): number {
  // Its derivative is a t² + 2 b t + c.
  const a = to - from + 3 * (first - second);
  const b = from - 2 * first + second;
  const c = first - from;
  const q = -b - (b < 0 ? -1 : 1) * Math.sqrt(b * b - a * c);
  const t = sign > 0 ? q / a : c / q;
  return t > 0 && t < 1 ? from + t * (3 * c + t * (3 * b + t * a)) : from;
}

/** The least and the most along x, with an `axis` of 0, or along y. A lone move does not count. */
function rangeOf(path: number[], axis: number): [number, number] {
  const { move, cubic, close } = VERB;
  let [low, high, from, start] = [Infinity, -Infinity, 0, 0];
  for (let at = 0; at < path.length;) {
    const verb = path[at]!;
    at += verb === cubic ? 7 : verb === close ? 1 : 3;
    const to = verb === close ? start : path[at - 2 + axis]!;
    if (verb === move) start = to;
    else {
      low = Math.min(low, from, to);
      high = Math.max(high, from, to);
    }
    if (verb === cubic) {
      const first = path[at - 6 + axis]!;
      const second = path[at - 4 + axis]!;
      if (first < low || second < low || first > high || second > high) {
        const one = turnOf(from, first, second, to, 1);
        const other = turnOf(from, first, second, to, -1);
        low = Math.min(low, one, other);
        high = Math.max(high, one, other);
      }
    }
    from = to;
  }
  return [low, high];
}

export function boxOfPath(path: number[]): Box {
  const [[left, right], [top, bottom]] = [rangeOf(path, 0), rangeOf(path, 1)];
  return { left, top, right, bottom };
}

/** Whether it goes once around the corners of its box, as optimisers write a rectangle. */
export function isRectangle(path: number[], box: Box): boolean {
  if (path.length > 16) return false;
  const corners: number[] = [];
  for (let at = 0; at < path.length && path[at] !== VERB.close; at += 3) {
    const column = [box.left, box.right].indexOf(path[at + 1]!);
    const row = [box.top, box.bottom].indexOf(path[at + 2]!);
    if (path[at] !== (at === 0 ? VERB.move : VERB.line) || column < 0 || row < 0) return false;
    corners.push(column + 2 * row);
  }
  const isAlongSides = corners.every((corner, i) => (corner ^ corners.at(i - 1)!) !== 3);
  return (
    new Set(corners.slice(0, 4)).size === 4 &&
    isAlongSides &&
    (corners[4] ?? corners[0]) === corners[0]
  );
}

export interface Vertex {
  x: number;
  y: number;
  /** The directions in which the path arrives and leaves, in radians. */
  arrives?: number;
  leaves?: number;
}

/** From the first of the points to the first that differs from it. */
function directionOf(points: number[]): number {
  for (let i = 2; i < points.length; i += 2) {
    const [across, down] = [points[i]! - points[0]!, points[i + 1]! - points[1]!];
    if (across || down) return Math.atan2(down, across);
  }
  return 0;
}

/** One for each of `ends`, so that the curves within an arc add none. */
export function verticesOf(path: number[], ends: number[]): Vertex[] {
  const kept = new Set(ends);
  const vertices: Vertex[] = [];
  let start: Vertex = { x: 0, y: 0 };
  let last = start;
  for (let at = 0; at < path.length;) {
    const verb = path[at]!;
    const given = path.slice(at + 1, (at += sizeOfCall(verb)));
    const points = [last.x, last.y, ...(verb === VERB.close ? [start.x, start.y] : given)];
    const vertex: Vertex = { x: points.at(-2)!, y: points.at(-1)! };
    if (verb === VERB.move) start = vertex;
    else {
      last.leaves = directionOf(points);
      vertex.arrives = directionOf(points.map((_, i) => -points[points.length - 1 - (i ^ 1)]!));
    }
    if (verb === VERB.close) [start.arrives, vertex.leaves] = [vertex.arrives, start.leaves];
    if (kept.has(at)) vertices.push(vertex);
    last = vertex;
  }
  return vertices;
}
