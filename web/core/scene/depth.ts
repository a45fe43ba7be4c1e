// A node's z, rotationX and rotationY. A block of nodes has room for them once one of its nodes does.
import { BLOCK_SIZE, SLOT_MASK } from '../../generated/constants.js';
import { invalid } from '../checks.js';
import { flag, heap, wasm } from '../wasm/runtime.js';
import { isGone, markDirty } from './columns.js';
import type { Node } from './node.js';

// For each block, where its column starts among the doubles.
const starts: (number | undefined)[] = [];

/** The index of the node's z among the doubles, or zero if its block has no depth columns. */
function depthIndex(node: Node, allocates: boolean): number {
  if (isGone(node)) return 0;
  const slot = node.$id & SLOT_MASK;
  const index = slot % BLOCK_SIZE;
  const block = ((slot - index) / BLOCK_SIZE) | 0;
  if (allocates) starts[block] ??= wasm.depthAddress(slot - index) >> 3;
  const start = starts[block];
  return start === undefined ? 0 : start + 3 * index;
}

function isTilted(at: number): boolean {
  return heap.f64[at] !== 0 || heap.f64[at + 1] !== 0 || heap.f64[at + 2] !== 0;
}

export function readDepth(node: Node, field: number): number {
  const at = depthIndex(node, false);
  return at === 0 ? 0 : heap.f64[at + field]!;
}

export function writeDepth(node: Node, field: number, value: number, name: string): void {
  if (!Number.isFinite(value)) throw invalid(name, 'a finite number', value);
  const at = depthIndex(node, true);
  if (at === 0) return;
  const wasTilted = isTilted(at);
  heap.f64[at + field] = value;
  markDirty(node, wasTilted === isTilted(at) ? flag.position : flag.structure);
}
