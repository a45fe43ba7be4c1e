// The page's one wasm instance, and the only views of its memory.
import { type ErrorCode, QuadrilleError } from '../errors.js';
import type { Columns, Flags, NodeLayout, WasmModule } from './module.js';

interface Views {
  readonly f64: Float64Array;
  readonly f32: Float32Array;
  readonly u32: Uint32Array;
  readonly u8: Uint8Array;
}

// V8 compiles a prototype's fields into its callers as constants, provided that they have never
// been overwritten. That takes a third off a loop over sprites. So these objects keep their fields
// on a prototype, where each is deleted before it is set again.
function constants<T>(): T {
  return Object.create({}) as T;
}

function setConstants<T extends object>(holder: T, values: T): void {
  const prototype = Object.getPrototypeOf(holder) as object;
  for (const key of Object.keys(values)) Reflect.deleteProperty(prototype, key);
  Object.assign(prototype, values);
}

// All are filled by adopt(). Nothing that reads them can be made before that.
export let wasm: WasmModule;
export let layout: NodeLayout;
export const column = constants<Columns>();
export const flag = constants<Flags>();
export const heap = constants<Views>();
let results: number;

function setViews(u8: Uint8Array): void {
  const { buffer } = u8;
  setConstants(heap, {
    u8,
    u32: new Uint32Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  });
}

export function adopt(module: WasmModule): void {
  wasm = module;
  // Growth empties every view. Emscripten assigns HEAPU8 at that moment, so ours are never stale.
  // Checking in each setter instead would double the cost of a loop over sprites.
  setViews(module.HEAPU8);
  Object.defineProperty(module, 'HEAPU8', { get: () => heap.u8, set: setViews });
  const entries: [string, unknown][] = [];
  for (let at = module.nodeLayout() >> 2; heap.u32[at]; at += 2) {
    entries.push([module.UTF8ToString(heap.u32[at]!), heap.u32[at + 1]!]);
  }
  layout = Object.fromEntries(entries) as unknown as NodeLayout;
  setConstants(column, layout);
  setConstants(flag, layout);
  results = module.resultsAddress() / 8;
}

export function codeOf(status: number): ErrorCode {
  return wasm.UTF8ToString(wasm.statusCode(status)) as ErrorCode;
}

/** One of the numbers that the last call left behind. */
export function result(index: number): number {
  return heap.f64[results + index]!;
}

/** For the next call. As an argument, a fraction would be boxed. */
export function leaveNumber(value: number, index = 0): void {
  heap.f64[results + index] = value;
}

export function requireWasm(what: string): void {
  if (wasm) return;
  throw new QuadrilleError(
    'NOT_INITIALIZED',
    `${what} was called before Quadrille started. Await createRenderer(), a loader or ` +
      `init() first.`,
  );
}
