// Triangles for regions: earcut's for the inside, and a strip along every edge that fades it out.
import earcut, { refine } from 'earcut';
import { type Region, signedArea } from './boundary.js';
import type { Vertex } from './flatten.js';

export interface Triangles {
  /** OutlineVertex of src/assembler/shape_builder.h: x, y, the normal, and the side. */
  vertices: Float32Array;
  indices: number[];
  /** An estimate of how thin it is. */
  thickness: number;
}

export const FLOATS_PER_VERTEX = 5;
// A sharp corner's fringe would otherwise reach out like a needle.
const LONGEST_NORMAL = 4;

/** Moving a corner along this moves both of its edges outwards by one unit. */
function normalAt(before: Vertex, at: Vertex, after: Vertex): [number, number] {
  const [a, b] = [
    Math.hypot(at.x - before.x, at.y - before.y),
    Math.hypot(after.x - at.x, after.y - at.y),
  ];
  const x = (at.y - before.y) / a + (after.y - at.y) / b;
  const y = (before.x - at.x) / a + (at.x - after.x) / b;
  const length = Math.hypot(x, y);
  const scale = Math.min(2 / length, LONGEST_NORMAL) / length;
  return length > 0 ? [x * scale, y * scale] : [0, 0];
}

/** The width of a strip, or the diameter of a disc, within a factor of two. */
function thicknessOf(loops: Vertex[][]): number {
  let [area, perimeter, left, top, right, bottom] = [
    0,
    0,
    Infinity,
    Infinity,
    -Infinity,
    -Infinity,
  ];
  for (const loop of loops) {
    area += signedArea(loop);
    loop.forEach(({ x, y }, i) => {
      perimeter += Math.hypot(x - loop.at(i - 1)!.x, y - loop.at(i - 1)!.y);
      [left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x),
        Math.max(bottom, y),
      ];
    });
  }
  return Math.min(right - left, bottom - top, (4 * area) / perimeter);
}

/** For each point, how far the rim can be drawn inwards before one of its triangles turns over. */
function roomToMove(triangles: number[], points: number[], normals: number[]): Float64Array {
  const room = new Float64Array(points.length / 2).fill(Infinity);
  for (let i = 0; i < triangles.length; i += 3) {
    const corners = triangles.slice(i, i + 3) as [number, number, number];
    const side = (of: number[], n: 1 | 2, axis: 0 | 1): number =>
      of[2 * corners[n] + axis]! - of[2 * corners[0] + axis]!;
    const cross = (u: number[], v: number[]): number =>
      side(u, 1, 0) * side(v, 2, 1) - side(u, 1, 1) * side(v, 2, 0);
    // Its area at a distance s is c - bs + as², and this is the least root above zero.
    const sign = Math.sign(cross(points, points));
    const [a, b, c] = [
      cross(normals, normals),
      cross(points, normals) + cross(normals, points),
      cross(points, points),
    ].map((term) => term * sign) as [number, number, number];
    const limit = (2 * c) / (b + Math.sqrt(b * b - 4 * a * c));
    if (limit > 0) for (const corner of corners) room[corner] = Math.min(room[corner]!, limit);
  }
  return room;
}

/** `width` is that of a stroke, which need not be estimated. */
export function triangulate(regions: readonly Region[], width?: number): Triangles {
  const loops = regions.flat();
  const count = loops.reduce((sum, loop) => sum + loop.length, 0);
  const vertices = new Float32Array(count * 2 * FLOATS_PER_VERTEX);
  const indices: number[] = [];
  const thickness = width ?? (count > 0 ? thicknessOf(loops) : 0);

  // Point n has its inner vertex at 2n, and its outer one after that.
  let next = 0;
  for (const region of regions) {
    const first = next;
    const coordinates: number[] = [];
    const normals: number[] = [];
    const holes: number[] = [];
    // Parts corners that touch, so that each triangle gets the corner of its own wedge.
    const nudge = 1e-7 * Math.sqrt(signedArea(region[0]!));
    for (const loop of region) {
      const start = next;
      if (start > first) holes.push(start - first);
      loop.forEach((at, i) => {
        const following = (i + 1) % loop.length;
        const [x, y] = normalAt(loop.at(i - 1)!, at, loop[following]!);
        vertices.set([at.x, at.y, x, y, -1, at.x, at.y, x, y, 1], next * 2 * FLOATS_PER_VERTEX);
        normals.push(x, y);
        coordinates.push(at.x - x * nudge, at.y - y * nudge);
        const [a, b] = [2 * next++, 2 * (start + following)];
        indices.push(a, a + 1, b, b, a + 1, b + 1);
      });
    }
    const inside = earcut(coordinates, holes);
    // Slivers would turn over, and so overlap, when the shader draws the rim inwards.
    refine(inside, coordinates);
    for (const index of inside) indices.push(2 * (first + index));
    roomToMove(inside, coordinates, normals).forEach((room, i) => {
      vertices[2 * (first + i) * FLOATS_PER_VERTEX + 4] = -Math.min(
        1,
        (2 * room) / thickness + 1e-6,
      );
    });
  }
  return { vertices, indices, thickness };
}
