// The events that wasm raises for a node as time passes.
import { checkChoice, checkFunction } from '../checks.js';
import { Listeners } from '../listeners.js';
import { drawing } from '../wasm/drawing.js';
import { heap, wasm } from '../wasm/runtime.js';
import { checkAlive } from './columns.js';
import { expectCallbacks, wrapperAt } from './kinds.js';
import type { Node } from './node.js';

// In the order of their bits in src/scene/animation.h.
export const EVENTS = ['frame', 'loop', 'complete'] as const;
type EventName = (typeof EVENTS)[number];

const listenersOf = new WeakMap<Node, Listeners<undefined>[]>();

/** Returns a function that removes the listener. `known` are the events that the node has. */
export function listen(
  node: Node,
  type: EventName,
  listener: () => void,
  known: readonly EventName[],
): () => void {
  checkChoice(type, 'The event', known);
  checkFunction(listener, 'The listener');
  checkAlive(node);
  if (!listenersOf.has(node)) {
    listenersOf.set(
      node,
      EVENTS.map(() => new Listeners((error) => drawing.errors.push(error))),
    );
    expectCallbacks(node);
  }
  return listenersOf.get(node)![EVENTS.indexOf(type)]!.add(listener);
}

export function unlisten(
  node: Node,
  type: EventName,
  listener: () => void,
  known: readonly EventName[],
): void {
  checkChoice(type, 'The event', known);
  listenersOf.get(node)?.[EVENTS.indexOf(type)]!.remove(listener);
}

export function hasListeners(node: Node): boolean {
  return listenersOf.get(node)?.some(isInUse) ?? false;
}

function isInUse(listeners: Listeners<undefined>): boolean {
  return !listeners.isEmpty;
}

export function raise(node: Node, bits: number): void {
  for (let bit = 0; bit < EVENTS.length && node && !node.destroyed; bit++) {
    if (bits & (1 << bit)) listenersOf.get(node)![bit]!.call(undefined);
  }
}

// Pairs of a node and its events, taken from wasm before any listener can change the scene.
const pending: (Node | number | null)[] = [];
let pendingCount = 0;

/** After a core's advance(), which left this many pairs in the scratch memory. */
export function dispatchEvents(count: number): void {
  // A listener may advance a renderer itself, and that call's pairs go after these.
  const first = pendingCount;
  const at = wasm.scratchAddress(0) >> 2;
  for (let i = 0; i < 2 * count; i += 2) {
    pending[pendingCount++] = wrapperAt(heap.u32[at + i]!);
    pending[pendingCount++] = heap.u32[at + i + 1]!;
  }
  for (let i = first; i < first + 2 * count; i += 2) {
    const node = pending[i] as Node;
    pending[i] = null;
    raise(node, pending[i + 1] as number);
  }
  pendingCount = first;
}
