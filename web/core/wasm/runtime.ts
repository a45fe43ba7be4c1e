// The page's one wasm instance, and the only views of its memory.
import type { MainModule, Renderer } from '../../generated/bindings.js';
import { COLUMN, DIRTY } from '../../generated/constants.js';
import { type ErrorCode, QuadrilleError } from '../errors.js';

/** The C++ Renderer, as bindings/renderer.cpp exports it. */
export type WasmRenderer = Renderer;

/** What the bindings export, and the parts of Emscripten's runtime that it types as `any`. */
export interface WasmModule extends Omit<MainModule, 'GL' | 'HEAPU8' | 'stackSave'> {
  GL: {
    counter: number;
    getNewId(table: unknown[]): number;
    registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
  HEAPU8: Uint8Array;
  stackSave(): number;
}

/**
 * The functions that wasm calls, under the names that its EM_JS blocks use. Each is added by the
 * module that implements it. A throw would skip C++ destructors, so only `outOfMemory` may throw.
 */
export const callbacks: Record<string, (...values: never[]) => unknown> = {};

interface Views {
  readonly f64: Float64Array;
  readonly f32: Float32Array;
  readonly u32: Uint32Array;
  readonly u16: Uint16Array;
  readonly u8: Uint8Array;
}

// V8 compiles a prototype's fields into its callers as constants, provided that they have never
// been overwritten. That takes a third off a loop over sprites. So these objects keep their fields
// on a prototype, where each is deleted before it is set again.
function constants<T extends object>(values = {} as T): T {
  return Object.create(values) as T;
}

function setConstants<T extends object>(holder: T, values: T): void {
  const prototype = Object.getPrototypeOf(holder) as object;
  for (const key of Object.keys(values)) Reflect.deleteProperty(prototype, key);
  Object.assign(prototype, values);
}

/** Where each column is in a block of nodes. */
export const column = constants(COLUMN);
/** The dirty flags. */
export const flag = constants(DIRTY);

// adopt() sets these three. Nothing that reads them can be made before that.
export let wasm: WasmModule;
export const heap = constants<Views>();
let results: number;

function setViews(u8: Uint8Array): void {
  const { buffer } = u8;
  setConstants(heap, {
    u8,
    u16: new Uint16Array(buffer),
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
  Object.assign(module, { callbacks });
  results = module.resultsAddress() / 8;
}

export function codeOf(status: number): ErrorCode {
  return wasm.UTF8ToString(wasm.statusCode(status)) as ErrorCode;
}

/** One of the results of the last call into wasm. */
export function result(index: number): number {
  return heap.f64[results + index]!;
}

/** Passes a number to the next call into wasm. As an argument, a fraction would be boxed: garbage. */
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
