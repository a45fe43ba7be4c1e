// The properties by which a node meets pointers and screen readers. Few nodes have any, so they are
// kept apart.
import { entriesOf, invalid } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { type HitArea, sendHitArea } from '../picking/hit-area.js';
import type { Bounds, Point } from '../points.js';
import { checkAlive, isGone } from '../scene/columns.js';
import type { Node } from '../scene/node.js';
import { wasm } from '../wasm/runtime.js';
import { WeakList } from '../weak-list.js';

/** ARIA states without their prefix, such as `{ checked: true }`. */
export type AccessibleState = Readonly<Record<string, string | number | boolean>>;

/** @internal */
export interface NodeInput {
  hitArea: HitArea | null;
  pickable: boolean;
  cursor: string | null;
  accessibleLabel: string | null;
  accessibleRole: string;
  accessibleState: AccessibleState | null;
}

/** @internal One line of a link, in its node's space. */
export interface LinkPart {
  box: Bounds;
  /** Where the keyboard clicks it. */
  point: Point;
}

/** @internal Something in a node that the keyboard can reach. */
export interface NodeLink {
  /** The same for as long as the link is. */
  key: object;
  name: string;
  parts: LinkPart[];
}

/** @internal */
export const INPUT_DEFAULTS: NodeInput = {
  hitArea: null,
  pickable: true,
  cursor: null,
  accessibleLabel: null,
  accessibleRole: 'button',
  accessibleState: null,
};

const inputs = new WeakMap<Node, NodeInput>();
const labelled = new WeakList<Node>();

/** @internal Renderers listen to their canvases only once some node on the page wants that. */
export const demand = {
  pointers: false,
  labels: false,
  /** These two wait for the focus. */
  focus: null as Node | null,
  clicked: null as Node | null,
  watchers: new Set<() => void>(),
};

/** @internal */
export function wantInput(labels = false): void {
  if (demand.pointers && !labels) return;
  demand.pointers = true;
  demand.labels ||= labels;
  for (const watcher of demand.watchers) watcher();
}

/** @internal Returns a frozen copy. */
export function checkState(state: AccessibleState): AccessibleState {
  for (const [name, value] of entriesOf(state, 'accessibleState')) {
    if (!/^[a-z]+$/.test(name)) throw invalid('An ARIA state', "a name such as 'checked'", name);
    if (!/^(str|num|boo)/.test(typeof value))
      throw invalid(name, 'text, a number or a boolean', value);
  }
  return Object.freeze({ ...state });
}

/** @internal */
export function inputOf(node: Node): NodeInput {
  return inputs.get(node) ?? INPUT_DEFAULTS;
}

/** @internal */
export function setInput<Key extends keyof NodeInput>(
  node: Node,
  key: Key,
  value: NodeInput[Key],
): void {
  if (isGone(node) || value === inputOf(node)[key]) return;
  const input = { ...inputOf(node), [key]: value };
  if (key === 'hitArea') sendHitArea(node.$id, input.hitArea);
  if (key === 'pickable') wasm.setPickable(node.$id, input.pickable);
  if (key === 'accessibleLabel') labelled.add(node);
  inputs.set(node, input);
  wantInput(key.startsWith('accessible'));
}

/** @internal */
export function focus(node: Node): void {
  checkAlive(node);
  if (inputOf(node).accessibleLabel === null) {
    throw new QuadrilleError(
      'INVALID_VALUE',
      'Only a node with an accessibleLabel can take the focus.',
    );
  }
  demand.focus = node;
  wantInput(true);
}

/** @internal For a node whose `$hasLinks` has become true. */
export function noteLinks(node: Node): void {
  labelled.add(node);
  wantInput(true);
}

/** @internal The live nodes of all scenes that have an accessibleLabel or links. */
export function accessibleNodes(): Node[] {
  return labelled.filter(
    (node) => !node.destroyed && (node.$hasLinks || inputOf(node).accessibleLabel !== null),
  );
}
