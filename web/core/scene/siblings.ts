// Lets a loop over many nodes ask wasm once for what siblings share, though its callbacks may edit
// the tree.
import type { Node } from './node.js';

let edits = 0;

/** For when a node leaves its parent or gets another, or its clock changes. */
export function noteTreeEdit(): void {
  edits = (edits + 1) & 0xfffffff;
}

export class Siblings {
  #parentId = 0;
  #edits = -1;

  /** Whether the node is a sibling of the last that was given, with no edit in between. */
  follows(node: Node): boolean {
    const parentId = node.$parent?.$id ?? 0;
    if (parentId !== 0 && parentId === this.#parentId && edits === this.#edits) return true;
    this.#parentId = parentId;
    this.#edits = edits;
    return false;
  }

  forget(): void {
    this.#edits = -1;
  }
}
