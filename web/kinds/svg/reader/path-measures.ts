// Questions about a path of moves, lines, cubic curves and closes.
import { VERB } from '../../../generated/constants.js';
import type { PathData } from '../../shape/svg-path.js';
import type { Box } from './geometry.js';

export const sizeOfCall = (verb: number): number =>
  verb === VERB.cubic ? 7 : verb === VERB.close ? 1 : 3;

/** Whether it goes once around the corners of its box, as optimisers write a rectangle. */
export function isRectangle(path: Float64Array, box: Box): boolean {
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
export function verticesOf({ numbers: path, ends }: PathData): Vertex[] {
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
