// Frees the trees that a program drops without destroying them. Parents and children hold each
// other, so a root is unreachable only when its whole tree is, and only roots are watched.
import { cancelCollection, whenCollected } from '../collector.js';
import { wasm } from '../wasm/runtime.js';
import type { Node } from './node.js';

const free = (id: number): void => wasm.destroyNode(id);
const watched = new WeakSet<Node>();
let candidates: Node[] = [];

function watchCandidates(): void {
  for (const node of candidates) {
    if (node.$parent || node.$id === 0 || watched.has(node)) continue;
    watched.add(node);
    whenCollected(node, free, node.$id);
  }
  candidates = [];
}

/** Registering is slow and most new nodes get a parent at once, so it waits for a microtask. */
export function watch(node: Node): void {
  if (candidates.push(node) === 1) queueMicrotask(watchCandidates);
}

/** For a root that is getting a parent or being destroyed. */
export function unwatch(node: Node): void {
  if (candidates.length > 1 && candidates[candidates.length - 1] === node) candidates.pop();
  if (watched.delete(node)) cancelCollection(node);
}
