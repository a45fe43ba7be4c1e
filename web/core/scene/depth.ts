// A node's z, rotationX and rotationY. A block of nodes has room for them once one of its nodes does.
import { BLOCK_SIZE, SLOT_MASK } from '../../generated/constants.js';
import { invalid } from '../checks.js';
import { flag, heap, wasm } from '../wasm/runtime.js';
import { isGone, markDirty } from './columns.js';
import type { Node } from './node.js';

// For each block, where its column starts among the doubles.
const starts: (number | undefined)[] = [];

/** The index of the node's z among the doubles, or zero if its block has no depth columns. */
function depthIndex(node: Node): number {
  const slot = node.$id & SLOT_MASK;
  const start = starts[(slot / BLOCK_SIZE) | 0];
  return start === undefined || node.$id === 0 ? 0 : start + 3 * (slot % BLOCK_SIZE);
}

/** Gives the node's block its columns. It returns zero for a destroyed node. */
function addColumns(node: Node): number {
  if (isGone(node)) return 0;
  const block = ((node.$id & SLOT_MASK) / BLOCK_SIZE) | 0;
  starts[block] = wasm.depthAddress(block * BLOCK_SIZE) >> 3;
  return depthIndex(node);
}

/** Before wasm writes any, so that they can be read here. */
export function ensureDepths(nodes: readonly Node[]): void {
  for (const node of nodes) if (node.$id !== 0 && depthIndex(node) === 0) addColumns(node);
}

export function readDepth(node: Node, field: number): number {
  const at = depthIndex(node);
  return isGone(node) || at === 0 ? 0 : heap.f64[at + field]!;
}

/** It stays small, for the reason that columns.ts gives. */
export function writeDepth(node: Node, field: number, value: number, name: string): void {
  if (!Number.isFinite(value)) throw invalid(name, 'a finite number', value);
  const at = depthIndex(node) || addColumns(node);
  if (at === 0) return;
  heap.f64[at + field] = value;
  markDirty(node, flag.position);
}
