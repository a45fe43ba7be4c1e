// A node's properties, read and written in wasm memory. A write is two stores, where an Embind
// property would cost twenty times as much. These stay small so that the engine inlines them:
// a number passed to a function that is not inlined is boxed, and that is garbage.
import { checkFinite, invalid, show } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { column, f64, layout, refreshViews, u32, u8, wasm } from '../wasm/runtime.js';
import type { Node } from './node.js';

// Past the end of any view, so the range check that finds a stale view finds a dead node too.
const NOWHERE = 0x3f000000;

const blockAddresses: number[] = [];

/** Points a wrapper at the node with this id. */
export function locate(node: Node, id: number): void {
  const slot = id & layout.slotMask;
  const index = slot % layout.blockSize;
  const block = (blockAddresses[((slot - index) / layout.blockSize) | 0] ??=
    wasm.blockAddress(slot));
  node.$id = id;
  node.$double = (block >> 3) + index;
  node.$word = (block >> 2) + index;
  node.$byte = block + index;
}

/** Cuts a wrapper off from its slot, which another node may now take. */
export function dislocate(node: Node): void {
  node.$id = 0;
  node.$double = NOWHERE;
}

export function describe(node: Node): string {
  return node.name ? `the node ${show(node.name)}` : 'a node';
}

export function checkAlive(node: Node): void {
  if (node.$id !== 0) return;
  throw new QuadrilleError(
    'NODE_DESTROYED',
    `Cannot use ${describe(node)} after it, or an ancestor, was destroyed. ` +
      'Check its `destroyed` property, or use removeChild() on nodes that you will need again.',
  );
}

function recover(node: Node): void {
  checkAlive(node);
  refreshViews();
}

function reach(node: Node): void {
  if (node.$double >= f64.length) recover(node);
}

export function readNumber(node: Node, at: number): number {
  reach(node);
  return f64[node.$double + at]!;
}

/** `value` is not checked, so NaN may stand for "unset". */
export function storeNumber(node: Node, at: number, dirty: number, value: number): void {
  reach(node);
  f64[node.$double + at] = value;
  u8[node.$byte + column.dirty]! |= dirty;
}

export function writeNumber(node: Node, at: number, dirty: number, value: number, name: string): void {
  if (!Number.isFinite(value)) checkFinite(value, name);
  storeNumber(node, at, dirty, value);
}

export function writeOptional(
  node: Node,
  at: number,
  dirty: number,
  value: number | null,
  name: string,
): void {
  if (value !== null && !Number.isFinite(value)) throw invalid(name, 'a finite number or null', value);
  if (!Object.is(readNumber(node, at), value ?? NaN)) storeNumber(node, at, dirty, value ?? NaN);
}

export function readWord(node: Node, at: number): number {
  reach(node);
  return u32[node.$word + at]!;
}

export function writeWord(node: Node, at: number, dirty: number, value: number): void {
  if ((readWord(node, at) ^ value) === 0) return;
  u32[node.$word + at] = value;
  u8[node.$byte + column.dirty]! |= dirty;
}

export function readByte(node: Node, at: number): number {
  reach(node);
  return u8[node.$byte + at]!;
}

export function writeByte(node: Node, at: number, dirty: number, value: number): void {
  if (readByte(node, at) === value) return;
  u8[node.$byte + at] = value;
  u8[node.$byte + column.dirty]! |= dirty;
}
