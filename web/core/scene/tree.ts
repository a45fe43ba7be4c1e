// Changes of structure. Each is made in wasm, which may refuse it, and then among the wrappers.
import { MAX_CLIP_DEPTH } from '../../generated/constants.js';
import { checkWhole } from '../checks.js';
import { type ErrorCode, QuadrilleError } from '../errors.js';
import { checkNotDrawing } from '../wasm/drawing.js';
import { codeOf, wasm } from '../wasm/runtime.js';
import { ChildList } from './child-list.js';
import { checkAlive, describe, dislocate } from './columns.js';
import type { Node } from './node.js';
import { unwatch, watch } from './orphans.js';
import { noteTreeEdit } from './siblings.js';
import { releaseWrappers } from './wrappers.js';

/** For a status from wasm, about a node that was to become a child, a stencil or a mask. */
export function refusal(status: number, node: Node): QuadrilleError {
  const code = codeOf(status);
  const messages: Partial<Record<ErrorCode, string>> = {
    SCENE_ROOT:
      'renderer.scene or renderer.overlay cannot be a child, a stencil or a mask. Put its contents in a Node, and use that.',
    CYCLE:
      `Cannot put ${describe(node)} inside itself or its own descendant. Remove the ` +
      `descendant first.`,
    INVALID_STENCIL:
      `A stencil or a mask has no parent, has only one of those uses, and is not a RenderTexture. ` +
      `So set ${describe(node)} only as \`stencil\` or as \`mask\`, and do not add it: it is placed ` +
      `as a child would be.`,
    CLIPS_TOO_DEEP:
      `ClippingNodes can be nested ${MAX_CLIP_DEPTH} deep, and adding ` +
      `${describe(node)} would pass that.`,
  };
  return new QuadrilleError(code, messages[code]!);
}

function leaveParent(node: Node): void {
  if (node.$parent) node.$parent.$children!.remove(node);
  else unwatch(node);
  node.$parent = null;
  releaseWrappers(node);
  noteTreeEdit();
}

export function attach(child: Node, parent: Node): void {
  checkAlive(parent);
  checkAlive(child);
  checkNotDrawing('add a child');
  const status = wasm.attach(child.$id, parent.$id);
  if (status !== 0) throw refusal(status, child);
  leaveParent(child);
  child.$parent = parent;
  (parent.$children ??= new ChildList()).append(child);
}

export function attachAt(child: Node, parent: Node, index: number): void {
  checkWhole(index, 'The index', 0, parent.$children?.count ?? 0);
  attach(child, parent);
  if (index >= parent.$children!.count - 1) return;
  wasm.setIndex(child.$id, index);
  parent.$children!.moveLastTo(index);
}

/** Breadth first. */
export function findChild(root: Node, name: string, isDeep: boolean): Node | null {
  const parents = [root];
  for (const parent of parents) {
    for (let child = parent.$children?.first; child; child = child.$next) {
      if (child.name === name) return child;
      if (isDeep && child.$children) parents.push(child);
    }
  }
  return null;
}

export function detach(child: Node): void {
  checkNotDrawing('remove a child');
  wasm.detach(child.$id);
  leaveParent(child);
  watch(child);
}

/** The topmost descendants whose class has a destroy() of its own. */
function findOverrides(root: Node, base: Node): Node[] {
  const found: Node[] = [];
  const parents = [root];
  for (const parent of parents) {
    for (let child = parent.$children?.first; child; child = child.$next) {
      if (child.destroy !== base.destroy) found.push(child);
      else if (child.$children) parents.push(child);
    }
  }
  return found;
}

function callOverrides(root: Node, base: Node): void {
  for (const node of findOverrides(root, base)) {
    try {
      if (node.$id !== 0 && !postponed?.has(node)) node.destroy();
    } catch (error) {
      reportError(error);
    }
  }
}

// An override calls super.destroy(), which calls the overrides below it, and so on down. Past this
// depth, such a call only joins `postponed`, and the call above it does its work in a loop.
const MAX_NESTED_DESTROYS = 100;
let nestedDestroys = 0;
let postponed: Set<Node> | null = null;

/** `base` is Node's prototype, which this module cannot import without a cycle. */
export function destroyTree(root: Node, base: Node): void {
  checkNotDrawing('destroy a node');
  if (!root.$children?.first) return freeTree(root);
  if (postponed) return void postponed.add(root);

  const roots = new Set([root]);
  if (++nestedDestroys === MAX_NESTED_DESTROYS) postponed = roots;
  try {
    for (const each of roots) callOverrides(each, base);
  } finally {
    nestedDestroys--;
    postponed = null;
  }
  roots.forEach(freeTree);
}

function freeTree(root: Node): void {
  if (root.$id === 0) return;
  wasm.destroyNode(root.$id);
  // Leaves first, and with no stack: the tree itself records what is left.
  for (let node: Node | null = root; node;) {
    const child: Node | null | undefined = node.$children?.first;
    if (child) {
      node = child;
      continue;
    }
    const parent: Node | null = node === root ? null : node.$parent;
    leaveParent(node);
    dislocate(node);
    node.$release();
    node = parent;
  }
}
