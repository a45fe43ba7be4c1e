// Nodes that have work to do in JavaScript on each frame of the renderer that they are in. Being on
// a roster keeps no node from being collected.
import { wasm, type WasmRenderer } from '../wasm/runtime.js';
import type { Node } from './node.js';
import { Siblings } from './siblings.js';

export interface Ticket<T extends Node> {
  /** Null once it has ended. */
  ref: WeakRef<T> | null;
  /** Reading a WeakRef makes garbage, so only a node in no scene is weak. */
  held: T | null;
  holder: WasmRenderer | null;
  /** For whoever visits it. It is dropped with `held`, so it may refer to the node. */
  task: ((value: number) => void) | null;
}

export function endTicket(ticket: Ticket<Node>): void {
  ticket.ref = ticket.held = ticket.task = null;
}

function isUnderScene(node: Node): boolean {
  while (node.$parent) node = node.$parent;
  return wasm.isScene(node.$id);
}

export class Roster<T extends Node> {
  readonly #tickets: Ticket<T>[] = [];
  readonly #siblings = new Siblings();
  #isVisiting = false;

  add(node: T): Ticket<T> {
    const ticket = { ref: new WeakRef(node), held: null, holder: null, task: null };
    this.#tickets.push(ticket);
    return ticket;
  }

  /** Those that are added meanwhile wait for the next time. `visit` must not throw. */
  visit(core: WasmRenderer, visit: (node: T, ticket: Ticket<T>) => void): void {
    if (this.#isVisiting) return;
    this.#isVisiting = true;
    const tickets = this.#tickets;
    let kept = 0;
    let isOwned = false;
    let isHeld = false;
    this.#siblings.forget();
    for (let i = 0, count = tickets.length; i < tickets.length; i++) {
      const ticket = tickets[i]!;
      const node = ticket.held ?? ticket.ref?.deref();
      if (!node || node.$id === 0) continue;
      tickets[kept++] = ticket;
      if (i >= count) continue;
      if (!this.#siblings.follows(node)) {
        isOwned = !core.isDeleted() && core.owns(node.$id);
        // A renderer also owns what is in a RenderTexture that the program has dropped.
        isHeld = isOwned && isUnderScene(node);
      }
      if (isOwned) {
        ticket.held = isHeld ? node : null;
        ticket.holder = core;
        visit(node, ticket);
        if (!isHeld) ticket.task = null;
      } else if (ticket.holder === core) {
        ticket.held = ticket.holder = ticket.task = null;
      }
    }
    if (kept < tickets.length) tickets.length = kept;
    this.#isVisiting = false;
  }
}
