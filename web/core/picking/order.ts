// Orders among nodes that need not draw anything, and so have no place in wasm's models.
import type { Node } from '../scene/node.js';
import { column, heap } from '../wasm/runtime.js';

/** The node, and then its ancestors. */
export function pathOf(node: Node | null): Node[] {
  const path: Node[] = [];
  for (; node; node = node.$parent) path.push(node);
  return path;
}

/**
 * Makes a function for a value that each node derives from its parent's. It remembers every answer,
 * so it serves only while the scene stays as it is.
 */
export function inherited<T>(
  aboveRoot: T,
  derive: (node: Node, fromParent: T) => T,
): (node: Node) => T {
  const known = new Map<Node, T>();
  return (node) => {
    const path: Node[] = [];
    let above: Node | null = node;
    for (; above && !known.has(above); above = above.$parent) path.push(above);
    let value = above ? known.get(above)! : aboveRoot;
    for (const step of path.reverse()) known.set(step, (value = derive(step, value)));
    return value;
  };
}

/** Tests whether a camera with this mask would show a node on the screen, if it drew anything. */
export function shownBy(scene: Node, cameraMask: number): (node: Node) => boolean {
  // Null for a node that is hidden.
  const maskOf = inherited<number | null>(1, (node, mask) => {
    const isElsewhere = node.$isOffscreen || (!node.$parent && node !== scene);
    return mask === null || !node.visible || isElsewhere ? null : (node.cullingMask ?? mask);
  });
  return (node) => ((maskOf(node) ?? 0) & cameraMask) !== 0;
}

/** As `shownBy`, for one node. */
export function isShown(node: Node, scene: Node, mask: number): boolean {
  return shownBy(scene, mask)(node);
}

export function placeAmongSiblings(node: Node): number {
  return node.$parent ? heap.u32[node.$word + column.indexInParent]! : 0;
}

/** For each ancestor of these nodes, its children that are among them or lead to one. */
export function branchesTo(nodes: readonly Node[]): Map<Node, Node[]> {
  const branches = new Map<Node, Node[]>();
  const met = new Set<Node>();
  for (let node of nodes) {
    for (; node.$parent && !met.has(node); node = node.$parent) {
      met.add(node);
      if (!branches.has(node.$parent)) branches.set(node.$parent, []);
      branches.get(node.$parent)!.push(node);
    }
  }
  return branches;
}

/** The highest so far among nodes that sort against each other by global z. */
interface Contest {
  winner?: Node;
  z: number;
}

function compete(contest: Contest, node: Node, z: number): void {
  if (z >= contest.z) Object.assign(contest, { winner: node, z });
}

/** Of some nodes of one tree, the one that the rules of draw order put on top. */
export function lastDrawn(nodes: readonly Node[]): Node {
  const candidates = new Set(nodes);
  const branches = branchesTo(nodes);

  // A stack of steps in place of recursion, so each is pushed after those that follow it.
  const steps: (() => void)[] = [];
  const visit = (node: Node, outer: Contest, parentZ: number) => (): void => {
    const outerZ = node.globalZOrder ?? parentZ;
    const isGroup = node.$clip !== null || node.filters.length > 0;
    const [contest, z]: [Contest, number] = isGroup ? [{ z: -Infinity }, 0] : [outer, outerZ];
    if (isGroup) steps.push(() => compete(outer, contest.winner!, outerZ));

    const children = branches.get(node) ?? [];
    children.sort(
      (a, b) => b.localZOrder - a.localZOrder || placeAmongSiblings(b) - placeAmongSiblings(a),
    );
    for (const child of children) if (child.localZOrder >= 0) steps.push(visit(child, contest, z));
    // Meshes come after all that is below zero, and before the rest.
    const ownZ = node.$isDepthTested ? -Number.MIN_VALUE : z;
    if (candidates.has(node)) steps.push(() => compete(contest, node, ownZ));
    for (const child of children) if (child.localZOrder < 0) steps.push(visit(child, contest, z));
  };

  const scene: Contest = { z: -Infinity };
  steps.push(visit(pathOf(nodes[0]!).at(-1)!, scene, 0));
  while (steps.length > 0) steps.pop()!();
  return scene.winner!;
}
