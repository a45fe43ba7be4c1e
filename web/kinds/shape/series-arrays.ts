// Checks the arrays of a Polyline or of Points, and copies them to and from wasm.
import { checkList, invalid } from '../../core/checks.js';
import { type Color, formatColor, parseColor } from '../../core/color.js';
import { heap, result, wasm } from '../../core/wasm/runtime.js';
import { MAX_SERIES_POINTS } from '../../generated/constants.js';
import { badLength, isLength } from './operations.js';

/** @internal */
export interface SeriesArrays {
  positions: ArrayLike<number>;
  colors: ArrayLike<Color> | null;
  sizes: ArrayLike<number> | null;
}

function isBytes(list: unknown): list is Uint8Array {
  return list instanceof Uint8Array || list instanceof Uint8ClampedArray;
}

/** @internal */
export function countPositions(positions: ArrayLike<number>): number {
  const { length } = checkList(positions, 'positions', 2 * MAX_SERIES_POINTS);
  if (length % 2 !== 0) throw invalid('The length of positions', 'even', length);
  return length / 2;
}

/** @internal */
export function countColors(colors: ArrayLike<Color>): number {
  return checkList(colors, 'colors', 4 * MAX_SERIES_POINTS).length / (isBytes(colors) ? 4 : 1);
}

/** Wasm keeps positions as precisely as they were given. */
function heapFor(positions: ArrayLike<number>): Float32Array | Float64Array {
  return positions instanceof Float32Array ? heap.f32 : heap.f64;
}

function stagePositions(positions: ArrayLike<number>, first: number, end: number): void {
  const numbers = heapFor(positions);
  const at = result(0) / numbers.BYTES_PER_ELEMENT - first;
  if (end - first === positions.length && ArrayBuffer.isView(positions)) {
    numbers.set(positions, at);
  } else {
    for (let i = first; i < end; i++) {
      const value = positions[i] ?? NaN;
      if (typeof value !== 'number') throw invalid(`positions[${i}]`, 'a number', value);
      numbers[at + i] = value;
    }
  }
  const bad = wasm.findBadCoordinate();
  if (bad >= 0)
    throw invalid(
      `positions[${first + bad}]`,
      'within 1e15 of zero, or NaN for a gap',
      positions[first + bad],
    );
}

function stageColors(colors: ArrayLike<Color>, first: number, end: number): void {
  const { u32 } = heap;
  const at = (result(1) >> 2) - first;
  if (!isBytes(colors)) {
    for (let i = first; i < end; i++) u32[at + i] = parseColor(colors[i], 'Each of colors');
    return;
  }
  for (let i = first; i < end; i++) {
    u32[at + i] =
      (colors[4 * i + 3]! << 24) |
      (colors[4 * i]! << 16) |
      (colors[4 * i + 1]! << 8) |
      colors[4 * i + 2]!;
  }
}

function stageSizes(sizes: ArrayLike<number>, first: number, end: number, name: string): void {
  const { f32 } = heap;
  const at = (result(2) >> 2) - first;
  for (let i = first; i < end; i++) {
    if (!isLength(sizes[i])) throw badLength(sizes[i], `${name}[${i}]`);
    f32[at + i] = sizes[i]!;
  }
}

/** @internal Leaves points [first, end) of the arrays that are given for the next call into wasm. */
export function stage(
  { positions, colors, sizes }: Partial<SeriesArrays>,
  first: number,
  end: number,
  sizesName: string,
): void {
  const count = end - first;
  const areFloats = positions instanceof Float32Array;
  wasm.stageSeries(positions ? count : 0, colors ? count : 0, sizes ? count : 0, areFloats);
  if (colors) stageColors(colors, first, end);
  if (sizes) stageSizes(sizes, first, end, sizesName);
  if (positions) stagePositions(positions, 2 * first, 2 * end);
}

/** @internal What a node has in wasm, as JSON can hold it. */
export function readBack(
  node: number,
  count: number,
  like: SeriesArrays,
): { positions: (number | null)[]; colors?: Color[]; sizes?: number[] } {
  wasm.locateSeries(node);
  const part = <T extends Float64Array | Float32Array | Uint32Array>(
    view: T,
    index: number,
    length: number,
  ): T => {
    const at = result(index) / view.BYTES_PER_ELEMENT;
    return view.subarray(at, at + length) as T;
  };
  return {
    positions: Array.from(part(heapFor(like.positions), 0, 2 * count), (value) =>
      Number.isNaN(value) ? null : value,
    ),
    colors: like.colors ? Array.from(part(heap.u32, 1, count), formatColor) : undefined,
    sizes: like.sizes ? Array.from(part(heap.f32, 2, count)) : undefined,
  };
}
