import type { Node } from '../core/scene/node.js';

/** Returns a new node once `finish` has set it up, and frees it if that throws. */
export function finished<T extends Node>(node: T, finish: (node: T) => unknown): T {
  try {
    finish(node);
    return node;
  } catch (error) {
    node.destroy();
    throw error;
  }
}
