// The built-in geometries, each made of grids.
import type { GeometryOptions } from './geometry.js';

/** For u and v from 0 to 1, which run right and down as seen from outside: a position and a normal. */
type Surface = (u: number, v: number) => number[];

const AROUND = 32;

function join(surfaces: Surface[], columns = 1, rows = 1): GeometryOptions {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (const surface of surfaces) {
    for (let i = 0; i < (columns + 1) * (rows + 1); i++) {
      const [u, v] = [(i % (columns + 1)) / columns, Math.floor(i / (columns + 1)) / rows];
      const at = uvs!.push(u, v) / 2 - 1;
      const point = surface(u, v);
      positions!.push(...point.splice(0, 3));
      normals!.push(...point);
      if (u < 1 && v < 1)
        indices!.push(at, at + columns + 1, at + 1, at + 1, at + columns + 1, at + columns + 2);
    }
  }
  return { positions: positions!, normals, uvs, indices };
}

/** Turns a point of a profile, and its normal, about the y axis. The seam is at the back. */
function turned(u: number, radius: number, y: number, outwards: number, down: number): number[] {
  const [x, z] = [-Math.sin(2 * Math.PI * u), Math.cos(2 * Math.PI * u)];
  return [x * radius, y, z * radius, x * outwards, down, z * outwards];
}

export const plane = (width: number, height: number): GeometryOptions =>
  join([(u, v) => [(u - 0.5) * width, (v - 0.5) * height, 0, 0, 0, -1]]);

export function box(...sizes: number[]): GeometryOptions {
  const faces = [-1, 1].flatMap((side): Surface[] => [
    (u, v) => [(1 - 2 * u) * side, 2 * v - 1, side, 0, 0, side],
    (u, v) => [side, 2 * v - 1, (2 * u - 1) * side, side, 0, 0],
    (u, v) => [2 * u - 1, side, (2 * v - 1) * side, 0, side, 0],
  ]);
  return join(
    faces.map((face) => (u, v) => face(u, v).map((value, i) => (value * (sizes[i] ?? 2)) / 2)),
  );
}

export function sphere(radius: number): GeometryOptions {
  const surface: Surface = (u, v) => {
    const [outwards, down] = [Math.sin(Math.PI * v), -Math.cos(Math.PI * v)];
    return turned(u, radius * outwards, radius * down, outwards, down);
  };
  return join([surface], AROUND, AROUND / 2);
}

export function cylinder(radius: number, height: number, top: number): GeometryOptions {
  const surfaces: Surface[] = [
    (u, v) => turned(u, top * v, -height / 2, 0, -1),
    (u, v) => turned(u, top + (radius - top) * v, (v - 0.5) * height, height, top - radius),
    (u, v) => turned(u, radius * (1 - v), height / 2, 0, 1),
  ];
  return join(surfaces, AROUND);
}
