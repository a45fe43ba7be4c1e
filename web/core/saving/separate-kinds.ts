// The kinds that have an entry of their own. Scenes can hold one only once it has been imported.
import type { SavedKind } from './saved-kind.js';

const kinds: SavedKind[] = [];
let onAdded: ((kind: SavedKind) => void) | undefined;

export function addSeparateKind(kind: SavedKind): void {
  kinds.push(kind);
  onAdded?.(kind);
}

/** Calls back for those that there are, and for each that is added later. */
export function followSeparateKinds(callback: (kind: SavedKind) => void): void {
  kinds.forEach((onAdded = callback));
}
