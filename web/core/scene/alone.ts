// Takes a node out of its tree for a moment, to be drawn by itself.
import { QuadrilleError } from '../errors.js';
import type { Point } from '../points.js';
import { wasm } from '../wasm/runtime.js';
import { pathOf } from './ancestors.js';
import { describe } from './columns.js';
import { Node } from './node.js';
import type { NodeProperties } from './node-properties.js';
import { attach, attachAt, destroyTree, detach } from './tree.js';

const UNMOVED = {
  ...{ x: 0, y: 0, pivotX: 0, pivotY: 0, rotation: 0 },
  ...{ scaleX: 1, scaleY: 1, skewX: 0, skewY: 0 },
};

/** What these nodes, the innermost first, do to a point. Depth is left out. */
function applyAll(path: Node[], point: Point): Point {
  return path.reduce(({ x, y }, node) => {
    const [across, down] = [(x - node.pivotX) * node.scaleX, (y - node.pivotY) * node.scaleY];
    const [turnX, turnY] = [node.rotation + node.skewY, node.rotation - node.skewX];
    return {
      x: node.x + Math.cos(turnX) * across - Math.sin(turnY) * down,
      y: node.y + Math.sin(turnX) * across + Math.cos(turnY) * down,
    };
  }, point);
}

function matrixOf(path: Node[]): DOMMatrix {
  const at = (x: number, y: number): Point => applyAll(path, { x, y });
  const [{ x, y }, across, down] = [at(0, 0), at(1, 0), at(0, 1)];
  return new DOMMatrix([across.x - x, across.y - y, down.x - x, down.y - y, x, y]);
}

function poseOf({ a, b, c, d, e, f }: DOMMatrix): NodeProperties {
  const axes = { skewY: Math.atan2(b, a), skewX: Math.atan2(c, d) };
  return { x: e, y: f, scaleX: Math.hypot(a, b), scaleY: Math.hypot(c, d), ...axes };
}

function whileSet<T>(node: Node, values: NodeProperties, action: () => T): T {
  const before = Object.keys(values).map((key): unknown[] => [key, Reflect.get(node, key)]);
  Object.assign(node, values);
  try {
    return action();
  } finally {
    Object.assign(node, Object.fromEntries(before as [string, unknown][]));
  }
}

/**
 * Calls back with a scene's root whose world is the node's own space, and in which it is shown and
 * alone. `roots` are those that need not be moved.
 */
export function withAlone<T>(node: Node, roots: readonly Node[], action: (root: Node) => T): T {
  if (roots.includes(node))
    return whileSet(node, { ...UNMOVED, visible: true }, () => action(node));
  const { $parent: parent } = node;
  // The node keeps its place under the root, since trails are measured from that.
  const above = pathOf(parent).slice(0, -1);
  const back = matrixOf([node, ...above]).inverse();
  if (Number.isNaN(back.a)) {
    const message = `There is no picture of ${describe(node)} while it, or an ancestor, has a scale of 0.`;
    throw new QuadrilleError('NOT_INVERTIBLE', message);
  }
  const index = parent?.$children!.toArray().indexOf(node) ?? 0;
  const root = new Node(poseOf(back));
  wasm.makeScene(root.$id);
  const holder = root.addChild(new Node(poseOf(matrixOf(above))));
  try {
    attach(node, holder);
    return whileSet(node, { visible: true }, () => action(root));
  } finally {
    if (node.$parent === holder && parent) attachAt(node, parent, index);
    else if (node.$parent === holder) detach(node);
    destroyTree(root, Node.prototype);
  }
}
