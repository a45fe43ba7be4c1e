// The callbacks of `node.onFrame`.
import { checkFunction } from '../checks.js';
import { result, wasm, type WasmRenderer } from '../wasm/runtime.js';
import { checkAlive } from './columns.js';
import type { Node } from './node.js';
import { listenersFor } from './node-events.js';
import { endTicket, Roster, type Ticket } from './roster.js';

const TYPE = 'onFrame';
const roster = new Roster<Node>();
const tickets = new WeakMap<Node, Ticket<Node>>();
// A fraction in a variable of the module would be boxed: garbage.
const elapsed = new Float64Array(1);

/** Returns a function that removes it. */
export function addFrameCallback(node: Node, callback: (seconds: number) => void): () => void {
  checkFunction(callback, 'The callback');
  checkAlive(node);
  if (!tickets.has(node)) tickets.set(node, roster.add(node));
  return listenersFor<number>(node, TYPE).add(callback);
}

function call(node: Node): void {
  const callbacks = listenersFor<number>(node, TYPE);
  if (callbacks.isEmpty) {
    endTicket(tickets.get(node)!);
    tickets.delete(node);
    return;
  }
  wasm.measurePace(node.$id);
  if (result(0) > 0) callbacks.call(elapsed[0]! * result(0));
}

export function runFrameCallbacks(core: WasmRenderer, seconds: number): void {
  elapsed[0] = seconds;
  if (seconds > 0) roster.visit(core, call);
}
