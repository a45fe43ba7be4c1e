// Finds a node's JavaScript object, its wrapper, when wasm calls back with the node's slot.
import { SLOT_MASK } from '../../generated/constants.js';
import type { Node } from './node.js';

const wrappers = new Map<number, WeakRef<Node>>();

/** Only the nodes that wasm may call back about are registered, as a WeakRef is slow to make. */
export function registerWrapper(node: Node): void {
  wrappers.set(node.$id & SLOT_MASK, new WeakRef(node));
}

export function forEachWrapper(visit: (node: Node) => void): void {
  for (const ref of wrappers.values()) {
    const node = ref.deref();
    if (node && !node.destroyed) visit(node);
  }
}

/** The node must be one that a renderer is drawing, so that it cannot have been collected. */
export function wrapperAt(slot: number): Node {
  return wrappers.get(slot)!.deref()!;
}
