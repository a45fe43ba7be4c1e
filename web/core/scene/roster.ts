// Nodes that have work to do in JavaScript on each frame of the renderer that they are in. Being on
// a roster keeps no node from being collected.
import { wasm, type WasmRenderer } from '../wasm/runtime.js';
import type { Node } from './node.js';

export interface Ticket<T extends Node> {
  /** Null once it has ended. */
  ref: WeakRef<T> | null;
  /** Reading a WeakRef makes garbage, so only a node in no scene is weak. */
  held: T | null;
  holder: WasmRenderer | null;
}

export function endTicket(ticket: Ticket<Node>): void {
  ticket.ref = ticket.held = null;
}

export class Roster<T extends Node> {
  readonly #tickets: Ticket<T>[] = [];
  #isVisiting = false;

  add(node: T): Ticket<T> {
    const ticket = { ref: new WeakRef(node), held: null, holder: null };
    this.#tickets.push(ticket);
    return ticket;
  }

  /** Those that are added meanwhile wait for the next time. `visit` must not throw. */
  visit(core: WasmRenderer, visit: (node: T) => void): void {
    if (this.#isVisiting) return;
    this.#isVisiting = true;
    const tickets = this.#tickets;
    let kept = 0;
    for (let i = 0, count = tickets.length; i < tickets.length; i++) {
      const ticket = tickets[i]!;
      const node = ticket.held ?? ticket.ref?.deref();
      if (!node || node.$id === 0) continue;
      tickets[kept++] = ticket;
      if (i >= count || core.isDeleted()) continue;
      if (core.owns(node.$id)) {
        // A renderer also owns what is in a RenderTexture that the program has dropped.
        let root: Node = node;
        while (root.$parent) root = root.$parent;
        ticket.held = wasm.isScene(root.$id) ? node : null;
        ticket.holder = core;
        visit(node);
      } else if (ticket.holder === core) {
        ticket.held = ticket.holder = null;
      }
    }
    if (kept < tickets.length) tickets.length = kept;
    this.#isVisiting = false;
  }
}
