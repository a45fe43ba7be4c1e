// Triangles for regions: earcut's for the inside, and a strip along every edge that fades it out.
import earcut, { refine } from 'earcut';
import { type Region, signedArea } from './boundary.js';
import type { Vertex } from './flatten.js';
import { type Tile, tilesOf } from './tiles.js';

export interface Triangles {
  /** OutlineVertex of src/kinds/shape/shape_builder.h: the point, two headings, and the side. */
  vertices: Float32Array;
  indices: number[];
  /** An estimate of how thick its thickest part is. */
  thickness: number;
}

export const FLOATS_PER_VERTEX = 7;
// As in the vertex shader. A sharp corner's fringe would otherwise reach out like a needle.
const LONGEST_MITER = 4;
// The length of the heading of an edge that does not fade. The others are of unit length.
const CUT = 2;

function heading(from: Vertex, to: Vertex, length: number): Vertex {
  const scale = length / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: (to.x - from.x) * scale, y: (to.y - from.y) * scale };
}

/** Moving a corner along this moves both of its edges outwards by one unit, within the limit. */
function miterOf(a: Vertex, b: Vertex): Vertex {
  const [x, y] = [a.y + b.y, -a.x - b.x];
  const length = Math.hypot(x, y);
  const scale = length > 0 ? Math.min(2 / length, LONGEST_MITER) / length : 0;
  return { x: x * scale, y: y * scale };
}

class Builder {
  readonly vertices: number[] = [];
  readonly indices: number[] = [];
  /** The greatest height of any triangle inside, over its longest side. */
  deepest = 0;

  addTile({ region, isCut }: Tile): void {
    const points: number[] = [];
    const miters: number[] = [];
    const inner: number[] = [];
    const holes: number[] = [];
    // Parts corners that touch, so that each triangle gets the corner of its own wedge.
    const nudge = 1e-7 * Math.sqrt(signedArea(region[0]!));
    for (const loop of region) {
      if (inner.length > 0) holes.push(inner.length);
      const cut = loop.map((at, i) => isCut(at, loop[(i + 1) % loop.length]!));
      const headings = loop.map((at, i) =>
        heading(at, loop[(i + 1) % loop.length]!, cut[i] ? CUT : 1),
      );
      const corners = loop.map((at, i) => {
        const [a, b] = [headings.at(i - 1)!, headings[i]!];
        const miter = miterOf(heading({ x: 0, y: 0 }, a, 1), heading({ x: 0, y: 0 }, b, 1));
        // Unevenly, as earcut passes by a point that is exactly in line, which leaves a crack.
        const step = nudge * (1.5 + Math.sin(points.length ** 2) / 2);
        points.push(at.x - miter.x * step, at.y - miter.y * step);
        miters.push(...(cut.at(i - 1) || cut[i] ? [0, 0] : [miter.x, miter.y]));
        return this.addCorner(at, a, b, !cut.at(i - 1) && !cut[i]);
      });
      corners.forEach(([from, , leaving], i) => {
        const [to, arriving] = corners[(i + 1) % loop.length]!;
        if (!cut[i]) this.indices.push(from, leaving, to, to, leaving, arriving);
        inner.push(from);
      });
    }

    const inside = earcut(points, holes);
    // Slivers would turn over, and so overlap, when the shader draws the rim inwards.
    refine(inside, points);
    for (let i = 0; i < inside.length; i += 3) {
      const corners = inside.slice(i, i + 3);
      const room = this.measure(corners, points, miters);
      for (const corner of corners) {
        const side = (inner[corner]! + 1) * FLOATS_PER_VERTEX - 1;
        this.indices.push(inner[corner]!);
        // A corner on a cut is in two tiles, and must move alike in both.
        if (miters[2 * corner] === 0 && miters[2 * corner + 1] === 0) continue;
        this.vertices[side] = Math.max(this.vertices[side]!, -room);
      }
    }
  }

  private addVertex(at: Vertex, arriving: Vertex, leaving: Vertex, side: number): number {
    return (
      this.vertices.push(at.x, at.y, arriving.x, arriving.y, leaving.x, leaving.y, side) /
        FLOATS_PER_VERTEX -
      1
    );
  }

  /** Its inner vertex, and the outer ones of the edges that arrive and leave. */
  private addCorner(at: Vertex, a: Vertex, b: Vertex, fades: boolean): [number, number, number] {
    const inner = this.addVertex(at, a, b, -Infinity);
    const isSpike = a.x * b.y > a.y * b.x && Math.hypot(a.x + b.x, a.y + b.y) < 2 / LONGEST_MITER;
    if (fades && isSpike) return [inner, this.addVertex(at, a, a, 1), this.addVertex(at, b, b, 1)];
    const outer = this.addVertex(at, a, b, 1);
    return [inner, outer, outer];
  }

  /** Returns how far the rim can be drawn inwards before this triangle turns over. */
  private measure(corners: number[], points: number[], miters: number[]): number {
    const side = (of: number[], n: number, axis: number): number =>
      of[2 * corners[n]! + axis]! - of[2 * corners[0]! + axis]!;
    const cross = (u: number[], v: number[]): number =>
      side(u, 1, 0) * side(v, 2, 1) - side(u, 1, 1) * side(v, 2, 0);
    const [x1, y1, x2, y2] = [
      side(points, 1, 0),
      side(points, 1, 1),
      side(points, 2, 0),
      side(points, 2, 1),
    ];
    const longest = Math.max(Math.hypot(x1, y1), Math.hypot(x2, y2), Math.hypot(x2 - x1, y2 - y1));
    const sign = Math.sign(cross(points, points));

    // Twice its area at a distance s is c - bs + as², and the answer is the least root above zero.
    const a = cross(miters, miters) * sign;
    const b = (cross(points, miters) + cross(miters, points)) * sign;
    const c = cross(points, points) * sign;
    this.deepest = Math.max(this.deepest, c / longest);
    const root = (2 * c) / (b + Math.sqrt(b * b - 4 * a * c));
    return root > 0 ? root : Infinity;
  }
}

/** The width of a strip, or the diameter of a disc, within a factor of two. */
function thicknessOf(loops: Vertex[][], deepest: number): number {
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
  return Math.min(right - left, bottom - top, Math.max(deepest, (4 * area) / perimeter));
}

/** `width` is that of a stroke, which need not be estimated. */
export function triangulate(regions: readonly Region[], width?: number): Triangles {
  const builder = new Builder();
  for (const tile of regions.flatMap(tilesOf)) builder.addTile(tile);
  const thickness =
    width ?? (regions.length > 0 ? thicknessOf(regions.flat(), builder.deepest) : 0);

  // The room of an inner vertex becomes a share of the thickness.
  const vertices = Float32Array.from(builder.vertices);
  for (let side = FLOATS_PER_VERTEX - 1; side < vertices.length; side += FLOATS_PER_VERTEX) {
    if (vertices[side]! <= 0)
      vertices[side] = Math.max(-1, (2 * vertices[side]!) / thickness - 1e-6);
  }
  return { vertices, indices: builder.indices, thickness };
}
