import { heap, wasm } from './runtime.js';

/**
 * Leaves a mesh where the next call into wasm will look. Each vertex is a whole number of words.
 */
export function putMesh(vertices: Float32Array | Uint32Array, indices: ArrayLike<number>): void {
  const at = wasm.scratchAddress(vertices.length + indices.length) >> 2;
  heap.u32.set(new Uint32Array(vertices.buffer, vertices.byteOffset, vertices.length), at);
  heap.u32.set(indices, at + vertices.length);
}

export function putWords(words: ArrayLike<number>): void {
  const at = wasm.scratchAddress(words.length) >> 2;
  heap.u32.set(words, at);
}

export function putDoubles(numbers: ArrayLike<number>): void {
  const at = wasm.scratchAddress(2 * numbers.length) >> 3;
  heap.f64.set(numbers, at);
}

/** The texts follow the words, each ending in a zero. Returns the word at which they start. */
export function putWordsAndTexts(words: number[], texts: string[]): number {
  const ended = texts.map((text) => `${text.replaceAll('\0', ' ')}\0`);
  const bytes = new TextEncoder().encode(ended.join(''));
  const at = wasm.scratchAddress(words.length + (bytes.length >> 2) + 1);
  putWords(words);
  heap.u8.set(bytes, at + 4 * words.length);
  return words.length;
}
