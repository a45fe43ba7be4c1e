// Finds a node's JavaScript object, its wrapper, when wasm calls back with the node's slot.
import { SLOT_MASK } from '../../generated/constants.js';
import type { Listeners } from '../listeners.js';
import type { Node } from './node.js';

export interface Registration {
  ref: WeakRef<Node>;
  /** Reading a WeakRef makes garbage, so a node that has raised an event is held while it stays. */
  held: Node | null;
  /** Its `frame` listeners, for as long as it is held. Those events come in thousands. */
  onFrame: Listeners<undefined> | undefined;
}

const registrations = new Map<number, Registration>();
let holdsAny = false;

function release(registration: Registration | undefined): void {
  if (!registration) return;
  registration.held = null;
  registration.onFrame = undefined;
}

/** Only the nodes that wasm may call back about are registered, as a WeakRef is slow to make. */
export function registerWrapper(node: Node): void {
  const slot = node.$id & SLOT_MASK;
  release(registrations.get(slot));
  registrations.set(slot, { ref: new WeakRef(node), held: null, onFrame: undefined });
}

/** The node must be one that a renderer is drawing, so that it cannot have been collected. */
export function wrapperAt(slot: number): Node {
  return registrations.get(slot)!.ref.deref()!;
}

/** Likewise. `listenersOf` is asked if the node is not held yet. */
export function holdWrapperAt(
  slot: number,
  listenersOf: (node: Node) => Registration['onFrame'],
): Registration {
  const registration = registrations.get(slot)!;
  if (registration.held) return registration;
  holdsAny = true;
  registration.onFrame = listenersOf((registration.held = registration.ref.deref()!));
  return registration;
}

/** For when a node leaves its parent, after which nothing must keep it from being collected. */
export function releaseWrappers(node: Node): void {
  if (!holdsAny) return;
  // What else goes with a node is not worth a search.
  const isAlone = !node.$children?.first && !node.mask && !('stencil' in node);
  if (isAlone) return release(registrations.get(node.$id & SLOT_MASK));
  registrations.forEach(release);
  holdsAny = false;
}
