// The triangles of a sprite in the mesh mode. Wasm has the only copy.
import { checkFinite, checkIndices, checkList, checkOptions, invalid } from '../../core/checks.js';
import { type Color, formatColor, parseColor } from '../../core/color.js';
import type { Node } from '../../core/scene/node.js';
import { heap, result, wasm } from '../../core/wasm/runtime.js';

const MAX_LENGTH = 6_000_000;
const WORDS_PER_VERTEX = 5;
const KEYS = ['positions', 'uvs', 'indices', 'colors'];

/** The triangles of a sprite in the `'mesh'` mode. */
export interface SpriteGeometry {
  /** x, y, x, y and so on, in the texture's pixels from its top left. */
  positions: ArrayLike<number>;
  /** A pair for each vertex, from 0 to 1 across the texture. */
  uvs: ArrayLike<number>;
  /** Three for each triangle. By default, the vertices in order. */
  indices?: ArrayLike<number>;
  /** A colour for each vertex, which tints the texture. */
  colors?: ArrayLike<Color>;
}

function checkLengths(geometry: SpriteGeometry): void {
  const { positions, uvs, indices, colors } = checkOptions(
    geometry,
    'geometry',
    KEYS,
  ) as SpriteGeometry;
  const count = checkList(positions, 'positions', MAX_LENGTH).length / 2;
  if (typeof positions[0] === 'object')
    throw invalid('positions', 'a flat list: x, y, x, y, …', positions);
  if (!Number.isInteger(count)) throw invalid('The length of positions', 'even', positions.length);
  if (checkList(uvs, 'uvs', MAX_LENGTH).length !== 2 * count) {
    throw invalid('The length of uvs', `${2 * count}, like that of positions`, uvs.length);
  }
  if (colors !== undefined && checkList(colors, 'colors', MAX_LENGTH).length !== count) {
    throw invalid('The length of colors', `${count}, one for each vertex`, colors.length);
  }
  const corners = indices === undefined ? count : checkList(indices, 'indices', MAX_LENGTH).length;
  if (corners % 3 !== 0) {
    const name = indices ? 'The length of indices' : 'With no indices, the number of vertices';
    throw invalid(name, 'a multiple of 3', corners);
  }
}

function checkNumbers({ positions, uvs, indices }: SpriteGeometry): void {
  for (const [name, list] of Object.entries({ positions, uvs })) {
    for (let i = 0; i < list.length; i++) {
      if (Number.isFinite(list[i]) && Number.isFinite(Math.fround(list[i]!))) continue;
      checkFinite(list[i], `${name}[${i}]`);
      throw invalid(`${name}[${i}]`, 'within the range of a 32-bit float', list[i]);
    }
  }
  if (indices) checkIndices(indices, positions.length / 2);
}

/** Copying these changes no wrong number into a right one, so wasm can check them. */
const isFloats = (list: unknown): boolean =>
  list instanceof Float32Array || list instanceof Float64Array;
const isWholes = (list: unknown): boolean =>
  list === undefined || list instanceof Uint32Array || list instanceof Uint16Array;

const swapRedAndBlue = (color: number): number =>
  ((color & 0xff00ff00) | ((color >> 16) & 0xff) | ((color & 0xff) << 16)) >>> 0;

/** If it throws, the sprite keeps what it had. */
export function sendGeometry(sprite: Node, geometry: SpriteGeometry): void {
  checkLengths(geometry);
  const { positions, uvs, indices, colors } = geometry;
  if (!isFloats(positions) || !isFloats(uvs) || !isWholes(indices)) checkNumbers(geometry);
  const count = positions.length >> 1;
  const corners = indices?.length ?? count;
  const first = wasm.scratchAddress(WORDS_PER_VERTEX * count + corners) >> 2;
  const { f32, u32 } = heap;
  f32.set(positions, first);
  f32.set(uvs, first + 2 * count);
  const indicesAt = first + 4 * count;
  if (indices) u32.set(indices, indicesAt);
  else for (let i = 0; i < count; i++) u32[indicesAt + i] = i;
  for (let i = 0; colors && i < count; i++)
    u32[indicesAt + corners + i] = swapRedAndBlue(parseColor(colors[i], 'Each of colors'));
  if (!wasm.setSpriteGeometry(sprite.$id, count, corners, colors !== undefined))
    checkNumbers(geometry);
}

/** The shortest number that gives this float, so that 0.1 is saved as 0.1. */
function shortest(float: number): number {
  for (let digits = 6; ; digits++) {
    const number = Number(float.toPrecision(digits));
    if (Math.fround(number) === float) return number;
  }
}

/** What the sprite draws, whatever has become of the arrays that it was `given`. */
export function drawnGeometry(sprite: Node, given: SpriteGeometry): SpriteGeometry {
  wasm.describeSpriteGeometry(sprite.$id);
  const [first, count, indicesAt] = [result(0) >> 2, result(1), result(2) >> 2];
  const wordOf = (vertex: number, offset: number): number =>
    first + WORDS_PER_VERTEX * vertex + offset;
  const pairs = (offset: number): number[] =>
    Array.from({ length: 2 * count }, (_, i) =>
      shortest(heap.f32[wordOf(i >> 1, offset + (i & 1))]!),
    );
  const colorOf = (_: unknown, i: number): Color =>
    formatColor(swapRedAndBlue(heap.u32[wordOf(i, 4)]!));
  return {
    positions: pairs(0),
    uvs: pairs(2),
    ...(given.indices && { indices: heap.u32.slice(indicesAt, indicesAt + result(3)) }),
    ...(given.colors && { colors: Array.from({ length: count }, colorOf) }),
  };
}
