// The callbacks of `node.onFrame`.
import { checkFunction } from '../checks.js';
import { drawing } from '../wasm/drawing.js';
import { result, wasm, type WasmRenderer } from '../wasm/runtime.js';
import { checkAlive } from './columns.js';
import type { Node } from './node.js';
import { listenersFor } from './node-events.js';
import { endTicket, Roster, type Ticket } from './roster.js';
import { Siblings } from './siblings.js';

const TYPE = 'onFrame';
const roster = new Roster<Node>();
const tickets = new WeakMap<Node, Ticket<Node>>();
const siblings = new Siblings();
// A fraction in a variable of the module would be boxed: garbage.
const elapsed = new Float64Array(1);
const pace = new Float64Array(1);

/** Returns a function that removes it. */
export function addFrameCallback(node: Node, callback: (seconds: number) => void): () => void {
  checkFunction(callback, 'The callback');
  checkAlive(node);
  const ticket = tickets.get(node) ?? roster.add(node);
  tickets.set(node, ticket);
  ticket.task = null;
  const remove = listenersFor<number>(node, TYPE).add(callback);
  const { ref } = ticket;
  return () => {
    remove();
    // The node may have another ticket by now.
    const current = tickets.get(ref!.deref()!);
    if (current) current.task = null;
  };
}

/** Most nodes have one callback, and reaching it through their listeners would miss the cache often. */
function taskOf(node: Node): Ticket<Node>['task'] {
  const listeners = listenersFor<number>(node, TYPE);
  if (listeners.isEmpty) return null;
  return listeners.sole ?? ((seconds) => listeners.call(seconds));
}

function call(node: Node, ticket: Ticket<Node>): void {
  const task = (ticket.task ??= taskOf(node));
  if (!task) {
    endTicket(ticket);
    tickets.delete(node);
    return;
  }
  const hasOwnClock = node.timeScale !== 1;
  if (hasOwnClock || !siblings.follows(node)) {
    wasm.measurePace(node.$id);
    pace[0] = result(0);
  }
  if (hasOwnClock) siblings.forget();
  try {
    if (pace[0]! > 0) task(elapsed[0]! * pace[0]!);
  } catch (error) {
    drawing.errors.push(error);
  }
}

export function runFrameCallbacks(core: WasmRenderer, seconds: number): void {
  elapsed[0] = seconds;
  if (seconds > 0) roster.visit(core, call);
}
