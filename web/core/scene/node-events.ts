// The listeners of nodes, and the events that wasm raises for them as time passes.
import { checkBoolean, checkChoice, checkFunction, checkOptions } from '../checks.js';
import type { NodeEvent } from '../input/node-event.js';
import { wantInput } from '../input/node-input.js';
import { Listeners } from '../listeners.js';
import { drawing } from '../wasm/drawing.js';
import { heap, wasm } from '../wasm/runtime.js';
import { checkAlive } from './columns.js';
import type { Node } from './node.js';
import { holdWrapperAt, registerWrapper, type Registration } from './wrappers.js';

/** @internal In the order of their bits in src/assembler/steps.h. */
export const TIME_EVENTS = ['frame', 'loop', 'complete'];
const [FRAME, COMPLETE] = [1, 4];
const TICK = 1 << TIME_EVENTS.length;

/** @internal */
export const POINTER_EVENTS = [
  'pointerdown',
  'pointermove',
  'pointerup',
  'pointercancel',
  'pointerover',
  'pointerout',
  'pointerenter',
  'pointerleave',
  'click',
  'dblclick',
  'contextmenu',
  'wheel',
  'lostpointercapture',
];
const INPUT_EVENTS = [...POINTER_EVENTS, 'focus', 'blur', 'keydown', 'keyup'];

/** The events that every node has. */
export type NodeEventType =
  | `pointer${'down' | 'move' | 'up' | 'cancel' | 'over' | 'out' | 'enter' | 'leave'}`
  | 'click'
  | 'dblclick'
  | 'contextmenu'
  | 'wheel'
  | 'lostpointercapture'
  | 'focus'
  | 'blur'
  | 'keydown'
  | 'keyup';

/** Options for `node.on()`. */
export interface ListenOptions {
  /** True calls the listener only once. */
  once?: boolean;
}

/** The `on` of a class that has events of its own. */
export interface On<Own extends string> {
  (type: Own, listener: () => void, options?: ListenOptions): () => void;
  (type: NodeEventType, listener: (event: NodeEvent) => void, options?: ListenOptions): () => void;
}

/** The `off` of such a class. */
export type Off<Own extends string> = (
  type: Own | NodeEventType,
  listener: (event: NodeEvent) => void,
) => void;

type Listener = (event: NodeEvent) => void;

const listenersOf = new WeakMap<Node, Map<string, Listeners<NodeEvent>>>();
const quiet = new WeakSet<Listener>();
const report = (error: unknown): unknown => drawing.errors.push(error);

/** @internal Every type that its `on` takes. */
export function eventsOf(node: Node): string[] {
  return [...node.$ownEvents(), ...INPUT_EVENTS];
}

function checkType(node: Node, type: string): void {
  checkChoice(type, 'The event', eventsOf(node));
}

/** @internal They are made on first use. */
export function listenersFor<T>(node: Node, type: string): Listeners<T> {
  let byType = listenersOf.get(node);
  if (!byType) listenersOf.set(node, (byType = new Map<string, Listeners<NodeEvent>>()));
  if (!byType.has(type)) byType.set(type, new Listeners(report));
  return byType.get(type) as unknown as Listeners<T>;
}

/** @internal Returns a function that removes the listener. */
export function listen(
  node: Node,
  type: string,
  listener: Listener,
  options: ListenOptions | undefined,
): () => void {
  checkType(node, type);
  checkFunction(listener, 'The listener');
  const once = checkBoolean(checkOptions(options, 'on()', ['once']).once ?? false, 'once');
  checkAlive(node);
  const remove = listenersFor<NodeEvent>(node, type).add(listener, once);
  if (INPUT_EVENTS.includes(type)) {
    wantInput();
  } else {
    registerWrapper(node);
    node.$reportEvents();
  }
  return remove;
}

/** @internal For the library's own listeners, which do not keep a node from being saved. */
export function listenQuietly(node: Node, type: string, listener: Listener): () => void {
  quiet.add(listener);
  return listen(node, type, listener, undefined);
}

/** @internal Whether the program has given it any listener. */
export function hasOwnListeners(node: Node): boolean {
  const all = [...(listenersOf.get(node)?.values() ?? [])];
  return all.some(({ callbacks }) => callbacks.some((callback) => !quiet.has(callback)));
}

/** @internal */
export function unlisten(node: Node, type: string, listener: Listener): void {
  checkType(node, type);
  checkFunction(listener, 'The listener');
  listenersOf.get(node)?.get(type)?.remove(listener);
}

/** @internal For any of these types. */
export function hasListeners(node: Node, types: readonly string[]): boolean {
  for (const [type, listeners] of listenersOf.get(node) ?? []) {
    if (!listeners.isEmpty && types.includes(type)) return true;
  }
  return false;
}

/** @internal Only the events of input have an object. */
export function emit(node: Node, type: string, event?: NodeEvent): void {
  if (!node.destroyed) listenersOf.get(node)?.get(type)?.call(event!);
}

/** @internal */
export function raise(node: Node | undefined, bits: number): void {
  if (bits & TICK && node?.$id) node.$tick!();
  for (let bit = 0; bit < TIME_EVENTS.length && node; bit++) {
    if (!(bits & (1 << bit)) || node.$id === 0) continue;
    if (1 << bit !== COMPLETE || node.$isOver?.() !== false) emit(node, TIME_EVENTS[bit]!);
  }
}

const frameListenersOf = (node: Node): Registration['onFrame'] =>
  listenersOf.get(node)?.get('frame') as Registration['onFrame'];

// Pairs of a node and its events, taken from wasm before any listener can change the scene.
const pending: (Registration | number | null)[] = [];
let pendingCount = 0;

/** @internal After a core's advance(), which left this many pairs in the scratch memory. */
export function dispatchEvents(count: number): void {
  // A listener may advance a renderer itself, and that call's pairs go after these.
  const first = pendingCount;
  const at = wasm.scratchAddress(0) >> 2;
  for (let i = 0; i < 2 * count; i += 2) {
    pending[pendingCount++] = holdWrapperAt(heap.u32[at + i]!, frameListenersOf);
    pending[pendingCount++] = heap.u32[at + i + 1]!;
  }
  for (let i = first; i < first + 2 * count; i += 2) {
    const { held, ref, onFrame } = pending[i] as Registration;
    const bits = pending[i + 1] as number;
    pending[i] = null;
    if (onFrame && bits === FRAME) onFrame.call(undefined);
    else raise(held ?? ref.deref(), bits);
  }
  pendingCount = first;
}
