// Which node has captured each pointer that is down. A pointer's id is its own on the whole page.
import { QuadrilleError } from '../errors.js';
import { checkAlive } from '../scene/columns.js';
import type { Node } from '../scene/node.js';

export const captures = new Map<number, Node | null>();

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
