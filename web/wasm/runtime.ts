// The page's one wasm instance, and the only views of its memory.
//
// When memory grows, the views become empty. So each access compares its index with the view's
// length, a check that the engine makes anyway, and calls refreshViews() if it is out of range.
import { QuadrilleError } from '../errors.js';
import type { Columns, NodeLayout, WasmModule } from './module.js';

// All are set by adopt(). Nothing that reads them can be made before that.
export let wasm: WasmModule;
export let layout: NodeLayout;
export let column: Columns;
export let flag: NodeLayout['flags'];
export let f64: Float64Array;
export let u32: Uint32Array;
export let u8: Uint8Array;
let results: number;

export function adopt(module: WasmModule): void {
  wasm = module;
  layout = module.nodeLayout();
  // Copies, because an object built key by key can end up as a slow dictionary.
  column = { ...layout.columns };
  flag = { ...layout.flags };
  results = module.resultsAddress() / 8;
  refreshViews();
}

export function refreshViews(): void {
  u8 = wasm.HEAPU8;
  u32 = new Uint32Array(u8.buffer);
  f64 = new Float64Array(u8.buffer);
}

/** One of the numbers that the last call left behind. */
export function result(index: number): number {
  if (f64.length === 0) refreshViews();
  return f64[results + index]!;
}

export function requireWasm(what: string): void {
  if (wasm) return;
  throw new QuadrilleError(
    'NOT_INITIALIZED',
    `${what} was called before Quadrille started. Await createRenderer(), a loader or init() first.`,
  );
}
