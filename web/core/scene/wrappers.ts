// Makes a new node one of the kinds in src/scene/node_kinds.h, and finds its wrapper again when
// wasm calls back with its slot.
import { layout, wasm } from '../wasm/runtime.js';
import type { Node } from './node.js';

const KINDS = [
  'plain',
  'shape',
  'fill',
  'primitive',
  'custom',
  'clip',
  'batch',
  'target',
  'assembled',
  'label',
  'particles',
  'tiles',
  'map',
  'mesh',
  'billboard',
  'light',
] as const;

const wrappers = new Map<number, WeakRef<Node>>();

export function setKind(node: Node, kind: (typeof KINDS)[number]): void {
  wasm.setKind(node.$id, KINDS.indexOf(kind));
}

export function expectCallbacks(node: Node): void {
  wrappers.set(node.$id & layout.slotMask, new WeakRef(node));
}

export function forEachWrapper(visit: (node: Node) => void): void {
  for (const ref of wrappers.values()) {
    const node = ref.deref();
    if (node && !node.destroyed) visit(node);
  }
}

/** For a node that a renderer has, and so is alive. */
export function wrapperAt(slot: number): Node {
  return wrappers.get(slot)!.deref()!;
}
