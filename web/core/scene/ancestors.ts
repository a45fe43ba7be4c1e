// Walks up the tree of wrappers, for events and accessible nodes.
import { column, heap } from '../wasm/runtime.js';
import type { Node } from './node.js';

/** The node, and then its ancestors. */
export function pathOf(node: Node | null): Node[] {
  const path: Node[] = [];
  for (; node; node = node.$parent) path.push(node);
  return path;
}

/**
 * Makes a function for a value that each node derives from its parent's. It remembers every answer,
 * so it serves only while the scene stays as it is.
 */
export function inherited<T>(
  aboveRoot: T,
  derive: (node: Node, fromParent: T) => T,
): (node: Node) => T {
  const known = new Map<Node, T>();
  return (node) => {
    const path: Node[] = [];
    let above: Node | null = node;
    for (; above && !known.has(above); above = above.$parent) path.push(above);
    let value = above ? known.get(above)! : aboveRoot;
    for (const step of path.reverse()) known.set(step, (value = derive(step, value)));
    return value;
  };
}

export function placeAmongSiblings(node: Node): number {
  return node.$parent ? heap.u32[node.$word + column.indexInParent]! : 0;
}

/** For each ancestor of these nodes, its children that are among them or lead to one. */
export function branchesTo(nodes: readonly Node[]): Map<Node, Node[]> {
  const branches = new Map<Node, Node[]>();
  const met = new Set<Node>();
  for (let node of nodes) {
    for (; node.$parent && !met.has(node); node = node.$parent) {
      met.add(node);
      if (!branches.has(node.$parent)) branches.set(node.$parent, []);
      branches.get(node.$parent)!.push(node);
    }
  }
  return branches;
}
