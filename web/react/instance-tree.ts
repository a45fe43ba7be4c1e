// Keeps the tree of nodes in step with the tree of elements. A node goes to any place but the last
// in time that grows with its siblings, so moves are noted in linked lists, and each parent's nodes
// are put in order once, at the end of the commit.
import { checkChoice } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import type { Node } from '../core/scene/node.js';
import type { Instance } from './instance.js';
import type { Props } from './values.js';

const disordered = new Set<Instance>();

function unlink(child: Instance): void {
  const { parent, previous, next } = child;
  if (previous) previous.next = next;
  else parent!.first = next;
  if (next) next.previous = previous;
  else parent!.last = previous;
  child.parent = child.previous = child.next = null;
}

function link(parent: Instance, child: Instance, next: Instance | null): void {
  const previous = next ? next.previous : parent.last;
  child.parent = parent;
  child.previous = previous;
  child.next = next;
  if (previous) previous.next = child;
  else parent.first = child;
  if (next) next.previous = child;
  else parent.last = child;
}

function join(parent: Instance, { node, props: { attach } }: Instance): void {
  if (node.destroyed || parent.node.destroyed) return;
  if (attach === undefined) return void parent.node.addChild(node);
  checkChoice(attach, 'attach', ['mask', 'stencil']);
  if (!((attach as string) in parent.node)) {
    const message = `<${parent.kind.name}> has no stencil. Use a <ClippingNode>, or attach="mask".`;
    throw new QuadrilleError('INVALID_STENCIL', message);
  }
  (parent.node as Node & Props)[attach as string] = node;
}

function leave(parent: Instance, { node }: Instance, attach: unknown): void {
  const owner = parent.node as Node & Props;
  if (owner.destroyed) return;
  if (attach === undefined) node.parent?.removeChild(node);
  else if (owner[attach as string] === node) owner[attach as string] = null;
}

/** Adds or moves it. With no `next`, it goes last. */
export function place(parent: Instance, child: Instance, next: Instance | null = null): void {
  const isMove = child.parent !== null;
  if (isMove) unlink(child);
  link(parent, child, next);
  if (isMove || next) disordered.add(parent);
  if (!isMove) join(parent, child);
}

export function remove(parent: Instance, child: Instance): void {
  if (child.parent) unlink(child);
  leave(parent, child, child.props.attach);
}

/** For when its `attach` has changed from `before`. */
export function reattach(child: Instance, before: unknown): void {
  leave(child.parent!, child, before);
  join(child.parent!, child);
  disordered.add(child.parent!);
}

/** Nodes that are in order stay where they are, and the rest go last in turn. */
function putInOrder({ node: parent, first }: Instance): void {
  let cursor: Node | null | undefined;
  for (let child = first; child; child = child.next) {
    const { node } = child;
    // A ScrollView keeps its children in a node of its own.
    if (node.$parent !== parent && node.$parent?.$parent !== parent) continue;
    if (cursor === undefined) cursor = node;
    while (cursor && cursor !== node) cursor = cursor.$next;
    if (!cursor) parent.addChild(node);
  }
}

export function finishMoves(): void {
  disordered.forEach(putInOrder);
  disordered.clear();
}

/** Frees its node, unless that is a child that will go with its parent. */
export function release({ node, parent }: Instance): void {
  if (!parent || !node.$parent) node.destroy();
}

/** Frees what React made and never committed. `made` has children before their parents. */
export function releaseAbandoned(made: Instance[]): void {
  for (let instance; (instance = made.pop());) {
    if (!instance.parent || instance.parent.node.destroyed) instance.node.destroy();
  }
}
