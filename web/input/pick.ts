// The topmost node at a point. Wasm offers what is drawn there, and this adds clips and hit areas.
import { ClippingNode } from '../nodes/clipping-node.js';
import type { Camera } from '../renderer/camera.js';
import type { Node } from '../scene/node.js';
import type { CoreRenderer } from '../wasm/module.js';
import { result, wasm } from '../wasm/runtime.js';
import { clipKeeps } from './clips.js';
import { contains } from './hit-area.js';
import { inputOf, nodesWith } from './node-input.js';
import { compareKeys, drawKey, isShown } from './order.js';

export interface Search {
  scene: Node;
  x: number;
  y: number;
  /** Any other node lets the search through. */
  wants(node: Node): boolean;
  /** These two are the answer. */
  camera?: Camera;
  node?: Node;
}

let current: Search | null;

/** A tile layer's quads have a node that JavaScript lacks, and give the layer. */
function nodeAt(scene: Node, slot: number): Node {
  const slots: number[] = [];
  for (; slot >= 0; slot = wasm.parentSlot(slot) | 0) slots.push(slot);
  let node = scene;
  for (let i = slots.length - 1; i-- > 0;) node = node.$children?.find(slots[i]!) ?? node;
  return node;
}

function canReach(node: Node, search: Search): boolean {
  if (!search.wants(node)) return false;
  for (let each: Node | null = node; each; each = each.$parent) {
    if (!inputOf(each).pickable) return false;
    if (!(each instanceof ClippingNode)) continue;
    search.camera!.$findIn(each, search.x, search.y);
    if (!clipKeeps(each, result(0), result(1))) return false;
  }
  return true;
}

/** Called by wasm. */
export function acceptHit(slot: number): boolean {
  const node = nodeAt(current!.scene, slot);
  if (inputOf(node).hitArea || !canReach(node, current!)) return false;
  current!.node = node;
  return true;
}

/** `cameras` are topmost first. The core's models must be up to date. */
export function pick(core: CoreRenderer, cameras: readonly Camera[], search: Search): void {
  const { scene, x, y } = search;
  for (const camera of cameras) {
    if (camera.target || !contains(camera.$area(), x, y)) continue;
    search.camera = camera;
    current = search;
    camera.$ask(x, y);
    core.pick();
    current = null;
    for (const node of nodesWith('hitArea')) {
      camera.$findIn(node, x, y);
      if (
        contains(inputOf(node).hitArea!, result(0), result(1)) &&
        isShown(node, scene, camera.cullingMask) &&
        canReach(node, search) &&
        (!search.node || compareKeys(drawKey(node), drawKey(search.node)) > 0)
      )
        search.node = node;
    }
    if (search.node || camera.$isOpaque()) return;
  }
}
