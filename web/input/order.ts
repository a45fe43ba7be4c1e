// Orders among nodes that need not draw anything, and so have no place in wasm's models.
import { Billboard } from '../meshes/billboard.js';
import { Solid } from '../meshes/solid.js';
import { ClippingNode } from '../nodes/clipping-node.js';
import { RenderTexture } from '../nodes/render-texture.js';
import type { Node } from '../scene/node.js';
import { column, heap } from '../wasm/runtime.js';

/** The node, and then its ancestors. */
export function pathOf(node: Node | null): Node[] {
  const path: Node[] = [];
  for (; node; node = node.$parent) path.push(node);
  return path;
}

/** Whether a camera with this mask would show the node on the screen, if it drew anything. */
export function isShown(node: Node, scene: Node, mask: number): boolean {
  const path = pathOf(node);
  const own = path.find((each) => each.cullingMask !== null)?.cullingMask ?? 1;
  const hides = (each: Node): boolean => !each.visible || each instanceof RenderTexture;
  return path.at(-1) === scene && (own & mask) !== 0 && !path.some(hides);
}

export function placeAmongSiblings(node: Node): number {
  return node.$parent ? heap.u32[node.$word + column.indexInParent]! : 0;
}

/** For compareKeys. */
export function treeKey(node: Node): number[] {
  return pathOf(node).reverse().map(placeAmongSiblings);
}

/** For compareKeys: the global z of each group that it is in, each before the way down from there. */
export function drawKey(node: Node): number[] {
  const key = [0];
  let globalZ = 0;
  for (const each of pathOf(node).reverse()) {
    key[globalZ] = each.globalZOrder ?? key[globalZ]!;
    key.push(each.localZOrder, placeAmongSiblings(each));
    if (each instanceof ClippingNode || each.filters.length > 0) globalZ = key.push(0) - 1;
  }
  if (node instanceof Solid || node instanceof Billboard) key[globalZ] = -Number.MIN_VALUE;
  // After its children that are below zero, and before the rest.
  return [...key, 0, -1];
}

export function compareKeys(a: number[], b: number[]): number {
  const at = a.findIndex((value, i) => value !== b[i]);
  return at < 0 ? a.length - b.length : a[at]! - (b[at] ?? -Infinity);
}
