// Turns curves into straight pieces.
import { QuadrilleError } from '../../core/errors.js';
import { type Point, pointOnArc, type Segment, type Subpath } from './path.js';

export interface Vertex {
  x: number;
  y: number;
  /** It lies along a curve, so a stroke turns there with no visible join. */
  smooth?: boolean;
}

export interface Contour {
  vertices: Vertex[];
  closed: boolean;
}

export const MAX_POINTS = 300_000;
const MAX_PIECES = 4096;

export function tooComplex(what: string): QuadrilleError {
  return new QuadrilleError(
    'PATH_TOO_COMPLEX',
    `The path has ${what}. Fill or stroke it in parts, such as the rows of a grid and ` +
      `then its columns, or use a Primitive.`,
  );
}

function pieces(needed: number): number {
  return Math.min(MAX_PIECES, Math.max(1, Math.ceil(needed) || 1));
}

/** How many chords keep within `tolerance` of an arc. */
export function arcPieces(radius: number, sweep: number, tolerance: number): number {
  return pieces(Math.abs(sweep) / Math.min(Math.sqrt((8 * tolerance) / radius), Math.PI / 4));
}

/** The points between a segment's ends. */
function between(from: Point, { end, controls, arc }: Segment, tolerance: number): Point[] {
  const along = (count: number, at: (t: number) => Point): Point[] =>
    Array.from({ length: count - 1 }, (_, i) => at((i + 1) / count));
  if (arc) {
    const count = arcPieces(Math.max(...arc.radii), arc.sweep, tolerance);
    return along(count, (t) => pointOnArc(arc, arc.start + arc.sweep * t));
  }
  if (!controls) return [];

  const [first, second] = controls;
  const bend = (a: Point, b: Point, c: Point): number =>
    Math.hypot(a[0] - 2 * b[0] + c[0], a[1] - 2 * b[1] + c[1]);
  // Wang's bound on how far a cubic strays from its chords.
  const count = pieces(
    Math.sqrt((0.75 * Math.max(bend(from, first, second), bend(first, second, end))) / tolerance),
  );
  return along(count, (t) => {
    const u = 1 - t;
    const mix = (i: 0 | 1): number =>
      u * u * (u * from[i] + 3 * t * first[i]) + t * t * (3 * u * second[i] + t * end[i]);
    return [mix(0), mix(1)];
  });
}

export function coincide(a: Vertex, b: Vertex): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) <= 1e-11 * (1 + Math.abs(a.x) + Math.abs(a.y));
}

/** Neighbours in a contour never coincide. One that goes nowhere has a single vertex. */
export function flatten(subpaths: readonly Subpath[], tolerance: number): Contour[] {
  let total = 0;
  return subpaths
    .filter(({ segments }) => segments.length > 0)
    .map(({ start, segments, closed }) => {
      const vertices: Vertex[] = [{ x: start[0], y: start[1] }];
      const add = ([x, y]: Point, smooth: boolean): void => {
        if (coincide({ x, y }, vertices.at(-1)!)) return;
        if (++total > MAX_POINTS) throw tooComplex(`more than ${MAX_POINTS} points`);
        vertices.push({ x, y, smooth });
      };
      let from = start;
      for (const segment of segments) {
        for (const point of between(from, segment, tolerance)) add(point, true);
        add((from = segment.end), false);
      }
      if (closed && vertices.length > 1 && coincide(vertices[0]!, vertices.at(-1)!)) vertices.pop();
      return { vertices, closed };
    });
}
