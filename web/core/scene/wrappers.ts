// Finds a node's JavaScript object, its wrapper, when wasm calls back with the node's slot.
import { SLOT_MASK } from '../../generated/constants.js';
import type { Node } from './node.js';

const wrappers = new Map<number, WeakRef<Node>>();

/** Only the nodes that wasm may call back about are registered, as a WeakRef is slow to make. */
export function registerWrapper(node: Node): void {
  wrappers.set(node.$id & SLOT_MASK, new WeakRef(node));
}

/** The node must be one that a renderer is drawing, so that it cannot have been collected. */
export function wrapperAt(slot: number): Node {
  return wrappers.get(slot)!.deref()!;
}

// Reading a WeakRef makes garbage, so the nodes of the last list of events are held, by their place.
const held: (Node | null)[] = [];
let holdsAny = false;

/** As wrapperAt, for the node at a place in a list that is much the same on every frame. */
export function listedWrapperAt(place: number, slot: number): Node {
  const node = place < held.length ? held[place] : null;
  if (node && (node.$id & SLOT_MASK) === slot) return node;
  holdsAny = true;
  return (held[place] = wrapperAt(slot));
}

/** For when a node leaves its parent, after which nothing must keep it from being collected. */
export function releaseWrappers(): void {
  if (holdsAny) held.fill(null);
  holdsAny = false;
}
