import {
  checkIndices,
  checkList,
  checkOptions,
  checkPositive,
  invalid,
} from '../../core/checks.js';
import { whenCollected } from '../../core/collector.js';
import { copyData } from '../../core/copy-data.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { heap, requireWasm, wasm } from '../../core/wasm/runtime.js';
import {
  GEOMETRY_HEADER_WORDS as HEADER,
  GEOMETRY_VERTEX_WORDS as WORDS,
  PRIMITIVE_MODE_NAMES,
} from '../../generated/constants.js';
import { box, cylinder, plane, sphere } from './shapes.js';

/** The vertex arrays for `new Geometry()`. */
export interface GeometryOptions {
  /** x, y and z for each vertex. Seen from its front, a triangle runs anticlockwise. */
  positions: ArrayLike<number>;
  /** x, y and z for each vertex. Without them, shading is flat. */
  normals?: ArrayLike<number>;
  /** u and v for each vertex, from 0, 0 at the texture's top left. */
  uvs?: ArrayLike<number>;
  /** Linear red, green, blue and alpha for each vertex, from 0 to 1. */
  colors?: ArrayLike<number>;
  /** Three for each triangle. Without them, the vertices are used in order. */
  indices?: ArrayLike<number>;
}

/** @internal What only a model has. */
export interface GeometryExtras {
  uvs2?: ArrayLike<number>;
  joints?: ArrayLike<number>;
  weights?: ArrayLike<number>;
  /** For each vertex and each target, two vectors of four by which it and its normal move. */
  moves?: Float32Array;
  /** The furthest that those can move a vertex. */
  reach?: number;
  topology?: number;
}

const MAX_VERTICES = 4_000_000;
const MAX_INDICES = 24_000_000;
const TRIANGLES = PRIMITIVE_MODE_NAMES.indexOf('triangles');
// For each attribute of a MeshGeometry, in src/material/mesh_data.h: its size; its first float, or its first short and what 1 is as one.
const ATTRIBUTES = {
  positions: [3, 0],
  normals: [3, 3],
  uvs: [2, 6],
  uvs2: [2, 8],
  colors: [4, 20, 0xffff],
  joints: [4, 24, 1],
  weights: [4, 28, 0xffff],
};

const free = (id: number): void => wasm.destroyGeometry(id);

/** `to` starts at the first vertex's attribute. With `one`, it holds shorts, and 1 becomes that. */
function putAttribute(
  values: ArrayLike<number>,
  name: string,
  size: number,
  to: Float32Array | Uint16Array,
  one: number | undefined,
): void {
  const stride = one ? 2 * WORDS : WORDS;
  for (let i = 0, at = 0; i < values.length; at += stride) {
    for (let k = 0; k < size; k++, i++) {
      const value = values[i]!;
      if (!Number.isFinite(value) || (one && !(value >= 0 && value * one <= 0xffff)))
        throw invalid(`${name}[${i}]`, one ? 'from 0 to 1' : 'a finite number', value);
      to[at + k] = one ? Math.round(value * one) : value;
    }
  }
}

function upload(arrays: GeometryOptions & GeometryExtras): number {
  const { positions, moves = [], reach = 0, topology = TRIANGLES } = arrays;
  const count = checkList(positions, 'positions', 3 * MAX_VERTICES).length / 3;
  if (!(count >= 1) || count % 1)
    throw invalid('The length of positions', 'a multiple of 3, above 0', 3 * count);
  const indices = arrays.indices ?? Uint32Array.from({ length: count }, (_, i) => i);
  checkIndices(checkList(indices, 'indices', MAX_INDICES), count);
  if (topology === TRIANGLES && indices.length % 3) {
    throw invalid('The number of corners', 'a multiple of 3', indices.length);
  }

  const end = HEADER + WORDS * count;
  const words = new Uint32Array(end + indices.length + moves.length);
  const floats = new Float32Array(words.buffer);
  const shorts = new Uint16Array(words.buffer);
  for (const [name, [size, first, one]] of Object.entries(ATTRIBUTES)) {
    const values =
      arrays[name as 'uvs'] ?? (name === 'colors' && new Uint8Array(4 * count).fill(1));
    if (!values) continue;
    if (checkList(values, name, Infinity).length !== size! * count) {
      throw invalid(
        `The length of ${name}`,
        `${size! * count}, ${size} for each vertex`,
        values.length,
      );
    }
    const to = one ? shorts.subarray(2 * HEADER + first!) : floats.subarray(HEADER + first!);
    putAttribute(values, name, size!, to, one);
  }
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < positions.length; i += 3) {
      low = Math.min(low, positions[i]!);
      high = Math.max(high, positions[i]!);
    }
    floats[axis] = (low + high) / 2;
    floats[4 + axis] = (high - low) / 2 + reach;
  }
  floats[3] = 1;
  words.set([count, indices.length, moves.length / 8 / count, topology], 8);
  words.set(indices, end);
  floats.set(moves, end + indices.length);
  const at = wasm.scratchAddress(words.length) >> 2;
  heap.u32.set(words, at);
  return wasm.createGeometry(words.length);
}

/**
 * The shape of a Mesh. It never changes, and is freed when nothing uses it. Meshes that share one are
 * drawn together.
 *
 * @example
 * const crate = new Mesh({ geometry: Geometry.box(80), texture, rotationY: 0.6 });
 */
export class Geometry {
  /** @internal */
  readonly $id: number;
  /** @internal Its entry in a scene file. */
  $origin: object;

  constructor(options: GeometryOptions);
  /** @internal */
  constructor(options: GeometryOptions, extras: GeometryExtras);
  constructor(options: GeometryOptions, extras?: GeometryExtras) {
    requireWasm('A Geometry');
    checkNotDrawing('make a geometry');
    const given = checkOptions(options, 'new Geometry()', [
      'positions',
      'normals',
      'uvs',
      'colors',
      'indices',
    ]);
    this.$id = upload({ ...(given as GeometryOptions), ...extras });
    // A copy, since the caller may use the arrays again. A model's is saved by its address.
    this.$origin = extras ? {} : copyData(given);
    whenCollected(this, free, this.$id);
  }

  /** A box, centred on the origin. With one argument, a cube. */
  static box(width: number, height = width, depth = width): Geometry {
    return Geometry.#shape('box', box, [width, height, depth]);
  }

  /** A rectangle that faces the viewer, centred on the origin. */
  static plane(width: number, height = width): Geometry {
    return Geometry.#shape('plane', plane, [width, height]);
  }

  /** A sphere, centred on the origin. */
  static sphere(radius: number): Geometry {
    return Geometry.#shape('sphere', sphere, [radius]);
  }

  /** An upright cylinder, centred on the origin. With a `topRadius` of 0, a cone. */
  static cylinder(radius: number, height: number, topRadius = radius): Geometry {
    return Geometry.#shape('cylinder', cylinder, [radius, height, topRadius]);
  }

  static #shape(
    shape: string,
    make: (...sizes: number[]) => GeometryOptions,
    sizes: number[],
  ): Geometry {
    sizes.forEach(
      (size, i) => (i === 2 && size === 0) || checkPositive(size, `The size of a ${shape}`, 1e9),
    );
    return Object.assign(new Geometry(make(...sizes), {}), { $origin: { shape, sizes } });
  }
}
