// A node's properties, read and written in wasm memory. A write is two stores, where an Embind
// property would cost twenty times as much. These stay small so that the engine inlines them:
// a number passed to a function that is not inlined is boxed, and that is garbage.
import { BLOCK_SHIFT, BLOCK_SIZE, SLOT_MASK } from '../../generated/constants.js';
import { invalid, show } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { reportSoon } from '../stray-errors.js';
import { column, heap, wasm } from '../wasm/runtime.js';
import type { Node } from './node.js';

const writes = { pending: false };
const blockAddresses: number[] = [];
const reported = new WeakSet<Node>();
let blankNode = 0;

/** Points a wrapper at the node with this id. */
export function locate(node: Node, id: number): void {
  const slot = id & SLOT_MASK;
  const index = slot & (BLOCK_SIZE - 1);
  const block = (blockAddresses[slot >> BLOCK_SHIFT] ??= wasm.blockAddress(slot));
  node.$id = id;
  node.$double = (block >> 3) + 2 * index;
  node.$word = (block >> 2) + index;
  node.$half = (block >> 1) + index;
}

/** Points a destroyed node's wrapper at a blank node, so that its properties read as defaults. */
export function dislocate(node: Node): void {
  locate(node, (blankNode ||= wasm.blankNode()));
  node.$id = 0;
}

export function describe(node: Node): string {
  return node.name ? `the node ${show(node.name)}` : 'a node';
}

/** A method of a destroyed node throws. */
export function checkAlive(node: Node): void {
  if (node.$id === 0) throw destroyedError(node);
}

/** A property of a destroyed node does not throw, as a tween may still use it. It is reported once. */
export function isGone(node: Node): boolean {
  if (node.$id !== 0) return false;
  reportUse(node);
  return true;
}

function reportUse(node: Node): void {
  if (reported.has(node)) return;
  reported.add(node);
  reportSoon(destroyedError(node));
}

function destroyedError(node: Node): QuadrilleError {
  return new QuadrilleError(
    'NODE_DESTROYED',
    `Cannot use ${describe(node)} after it, or an ancestor, was destroyed. Stop its tweens, ` +
      'check its `destroyed` property, or use removeChild() on nodes that you will need again.',
  );
}

export function markDirty(node: Node, dirty: number): void {
  heap.u16[node.$half + column.dirty]! |= dirty;
  writes.pending = true;
}

/** Before a frame. If nothing has been written, wasm can skip its search for dirty flags. */
export function announceWrites(): void {
  if (writes.pending) wasm.noteWrites();
  writes.pending = false;
}

export function readNumber(node: Node, at: number): number {
  if (node.$id === 0) reportUse(node);
  return heap.f64[node.$double + at]!;
}

/** `value` is not checked, so NaN may stand for "unset". */
function storeNumber(node: Node, at: number, dirty: number, value: number): void {
  if (node.$id === 0) return reportUse(node);
  heap.f64[node.$double + at] = value;
  markDirty(node, dirty);
}

export function writeNumber(
  node: Node,
  at: number,
  dirty: number,
  value: number,
  name: string,
): void {
  if (!Number.isFinite(value)) throw invalid(name, 'a finite number', value);
  storeNumber(node, at, dirty, value);
}

export function readOptional(node: Node, at: number): number | null {
  const value = readNumber(node, at);
  return Number.isNaN(value) ? null : value;
}

export function writeOptional(
  node: Node,
  at: number,
  dirty: number,
  value: number | null,
  name: string,
): void {
  if (value !== null && !Number.isFinite(value))
    throw invalid(name, 'a finite number or null', value);
  if (!Object.is(readNumber(node, at), value ?? NaN)) storeNumber(node, at, dirty, value ?? NaN);
}

export function readWord(node: Node, at: number): number {
  if (node.$id === 0) reportUse(node);
  return heap.u32[node.$word + at]!;
}

export function writeWord(node: Node, at: number, dirty: number, value: number): void {
  if ((readWord(node, at) ^ value) === 0 || node.$id === 0) return;
  heap.u32[node.$word + at] = value;
  markDirty(node, dirty);
}

/** Bytes are seldom used, so a wrapper keeps no index for them: 3(B/2 + i) - 2(B/4 + i) is B + i. */
function byteOf(node: Node): number {
  return node.$half + 2 * (node.$half - node.$word);
}

export function readByte(node: Node, at: number): number {
  if (node.$id === 0) reportUse(node);
  return heap.u8[byteOf(node) + at]!;
}

export function writeByte(node: Node, at: number, dirty: number, value: number): void {
  if (readByte(node, at) === value || node.$id === 0) return;
  heap.u8[byteOf(node) + at] = value;
  markDirty(node, dirty);
}
