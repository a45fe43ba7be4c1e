// Which node has captured each pointer that is down. A pointer's id is its own on the whole page.
import { QuadrilleError } from '../errors.js';
import { checkAlive } from '../scene/columns.js';
import type { Node } from '../scene/node.js';

export const captures = new Map<number, Node | null>();

/** One press of a pointer, from when it goes down until it is released. */
export interface Hold {
  /** It has panned or scrolled something, so its release is no click. */
  hasDragged: boolean;
}

export const held = new Map<number, Hold>();

export function beginHold(pointerId: number): void {
  captures.set(pointerId, null);
  held.set(pointerId, { hasDragged: false });
}

export function endHold(pointerId: number): void {
  captures.delete(pointerId);
  held.delete(pointerId);
}

export function capturePointer(node: Node, pointerId: number): void {
  checkAlive(node);
  if (!captures.has(pointerId)) {
    throw new QuadrilleError(
      'INVALID_VALUE',
      'Only a pointer that is down can be captured. Pass the pointerId of a pointerdown event.',
    );
  }
  captures.set(pointerId, node);
}
