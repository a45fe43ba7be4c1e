// The triangles of a sprite in the mesh mode. Setting them again at the same size reuses its arrays.
import { checkFinite, checkIndices, checkList, checkOptions, invalid } from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import type { Node } from '../../core/scene/node.js';
import { heap, wasm } from '../../core/wasm/runtime.js';

const MAX_LENGTH = 6_000_000;
const WORDS_PER_VERTEX = 5;
const KEYS = ['positions', 'uvs', 'indices', 'colors'];

export interface SpriteGeometry {
  /** x, y, x, y and so on, in the texture's pixels from its top left. */
  positions: ArrayLike<number>;
  /** A pair for each vertex, from 0 to 1 across the texture. */
  uvs: ArrayLike<number>;
  /** Three for each triangle. By default, the vertices in order. */
  indices?: ArrayLike<number>;
  /** One for each vertex. */
  colors?: ArrayLike<Color>;
}

export interface KeptGeometry {
  /** With the caller's own arrays. */
  given: Readonly<SpriteGeometry>;
  /** With those as they were when it was set. */
  drawn: {
    positions: Float64Array;
    uvs: Float64Array;
    indices: Float64Array | undefined;
    colors: Color[] | undefined;
  };
}

function checkGeometry(geometry: SpriteGeometry): void {
  const { positions, uvs, indices, colors } = checkOptions(
    geometry,
    'geometry',
    KEYS,
  ) as SpriteGeometry;
  const count = checkList(positions, 'positions', MAX_LENGTH).length / 2;
  if (!Number.isInteger(count)) throw invalid('The length of positions', 'even', positions.length);
  if (checkList(uvs, 'uvs', MAX_LENGTH).length !== 2 * count) {
    throw invalid('The length of uvs', `${2 * count}, like that of positions`, uvs.length);
  }
  if (colors !== undefined && checkList(colors, 'colors', MAX_LENGTH).length !== count) {
    throw invalid('The length of colors', `${count}, one for each vertex`, colors.length);
  }
  for (let i = 0; i < 2 * count; i++) {
    if (!Number.isFinite(positions[i])) checkFinite(positions[i], 'Each of positions');
    if (!Number.isFinite(uvs[i])) checkFinite(uvs[i], 'Each of uvs');
  }
  for (let i = 0; colors && i < count; i++) parseColor(colors[i], 'Each of colors');
  const corners = indices === undefined ? count : checkList(indices, 'indices', MAX_LENGTH).length;
  if (corners % 3 !== 0) {
    const name = indices ? 'The length of indices' : 'With no indices, the number of vertices';
    throw invalid(name, 'a multiple of 3', corners);
  }
  if (indices) checkIndices(indices, count);
}

function copyOf(numbers: ArrayLike<number>, old: Float64Array | undefined): Float64Array {
  const copy = old?.length === numbers.length ? old : new Float64Array(numbers.length);
  copy.set(numbers);
  return copy;
}

/** It takes over the arrays of `old`, unless it throws. */
export function keepGeometry(geometry: SpriteGeometry, old: KeptGeometry | null): KeptGeometry {
  checkGeometry(geometry);
  const { positions, uvs, indices, colors } = geometry;
  const was = old?.given;
  const isSame =
    was?.positions === positions &&
    was.uvs === uvs &&
    was.indices === indices &&
    was.colors === colors;
  return {
    given: isSame ? was : Object.freeze({ ...geometry }),
    drawn: {
      positions: copyOf(positions, old?.drawn.positions),
      uvs: copyOf(uvs, old?.drawn.uvs),
      indices: indices && copyOf(indices, old?.drawn.indices),
      colors: colors && Array.from(colors),
    },
  };
}

export function sendGeometry(sprite: Node, { drawn }: KeptGeometry): void {
  const { positions, uvs, indices, colors } = drawn;
  const count = positions.length >> 1;
  const [words, corners] = [count * WORDS_PER_VERTEX, indices?.length ?? count];
  const first = wasm.scratchAddress(words + corners) >> 2;
  const { f32, u32 } = heap;
  for (let i = 0, at = first; i < count; i++, at += WORDS_PER_VERTEX) {
    f32[at] = positions[2 * i]!;
    f32[at + 1] = positions[2 * i + 1]!;
    f32[at + 2] = uvs[2 * i]!;
    f32[at + 3] = uvs[2 * i + 1]!;
    const argb = colors ? parseColor(colors[i], '') : -1;
    u32[at + 4] = (argb & 0xff00ff00) | ((argb >> 16) & 0xff) | ((argb & 0xff) << 16);
  }
  for (let i = 0; i < corners; i++) u32[first + words + i] = indices ? indices[i]! : i;
  wasm.setSpriteMesh(sprite.$id, count, words, corners);
}
