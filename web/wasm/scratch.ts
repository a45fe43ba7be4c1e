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
