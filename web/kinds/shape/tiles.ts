// Earcut's time grows with the square of a region's holes, and a grid has thousands. So such a
// region is cut into tiles first. Edges along the cuts are inside the shape, and must not fade.
import type { Region } from './boundary.js';
import type { Vertex } from './flatten.js';
import { findRegions } from './sweep.js';

export interface Tile {
  region: Region;
  isCut: (from: Vertex, to: Vertex) => boolean;
}

type Axis = 'x' | 'y';

const MOST_HOLES = 100;

/** The part of a loop on one side of a line. Where it leaves that side, it runs along the line. */
function clip(loop: Vertex[], axis: Axis, at: number, side: number): Vertex[] {
  const kept: Vertex[] = [];
  const other = axis === 'x' ? 'y' : 'x';
  loop.forEach((to, i) => {
    const from = loop.at(i - 1)!;
    if (from[axis] < at !== to[axis] < at) {
      const share = (at - from[axis]) / (to[axis] - from[axis]);
      kept.push({ x: at, y: at, [other]: from[other] + (to[other] - from[other]) * share });
    }
    if ((to[axis] - at) * side >= 0) kept.push(to);
  });
  return kept;
}

/** `count` lines across the outline, off the round places where its own edges are likely to lie. */
function linesAcross(
  outline: Vertex[],
  axis: Axis,
  count: number,
): { lines: number[]; slack: number } {
  const low = outline.reduce((least, vertex) => Math.min(least, vertex[axis]), Infinity);
  const size = outline.reduce((most, vertex) => Math.max(most, vertex[axis]), low) - low;
  const lines = Array.from(
    { length: count },
    (_, i) => low + (size * (i + 0.9873164)) / (count + 1),
  );
  return { lines, slack: size * 1e-7 };
}

function cutAlong(loops: Vertex[][], axis: Axis, lines: number[]): Vertex[][][] {
  if (lines.length === 0) return [loops];
  const middle = lines.length >> 1;
  const half = (side: number): Vertex[][] =>
    loops.map((loop) => clip(loop, axis, lines[middle]!, side)).filter((loop) => loop.length > 2);
  return [
    ...cutAlong(half(-1), axis, lines.slice(0, middle)),
    ...cutAlong(half(1), axis, lines.slice(middle + 1)),
  ];
}

/** Every cut runs right across, so that tiles meet corner to corner and leave no cracks. */
export function tilesOf(region: Region): Tile[] {
  const count = Math.ceil(Math.sqrt(region.length / MOST_HOLES)) - 1;
  if (count === 0) return [{ region, isCut: () => false }];

  const cuts = { x: linesAcross(region[0]!, 'x', count), y: linesAcross(region[0]!, 'y', count) };
  const isCut = (from: Vertex, to: Vertex): boolean =>
    (['x', 'y'] as const).some((axis) => {
      const { lines, slack } = cuts[axis];
      return (
        Math.abs(from[axis] - to[axis]) < slack &&
        lines.some((at) => Math.abs(from[axis] - at) < slack)
      );
    });
  return cutAlong(region, 'x', cuts.x.lines)
    .flatMap((column) => cutAlong(column, 'y', cuts.y.lines))
    .flatMap((loops) => findRegions(loops, 'nonzero'))
    .map((part) => ({ region: part, isCut }));
}
