// Asks wasm for the topmost node at a point, camera by camera, and finds that node's wrapper.
import type { Bounds } from '../points.js';
import type { Camera } from '../renderer/camera.js';
import type { Node } from '../scene/node.js';
import { callbacks, wasm, type WasmRenderer } from '../wasm/runtime.js';
import { alphaOfTexel } from './texel-alpha.js';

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

export function isInside(area: Partial<Bounds>, x: number, y: number): boolean {
  const { x: left = 0, y: top = 0, width = 0, height = 0 } = area;
  return x >= left && y >= top && x - left < width && y - top < height;
}

/** It remembers each ancestor, so that depth is paid for once. */
function nodeFinder(scene: Node): (slot: number) => Node {
  const known = new Map<number, Node>();
  return (slot) => {
    const slots: number[] = [];
    for (; slot >= 0 && !known.has(slot); slot = wasm.parentSlot(slot) | 0) slots.push(slot);
    let node = known.get(slot);
    for (const step of slots.reverse())
      known.set(step, (node = node?.$children!.find(step) ?? scene));
    return node!;
  };
}

/** `cameras` are topmost first. The core's models must be up to date. */
export function pick(core: WasmRenderer, cameras: readonly Camera[], search: Search): void {
  const nodeAt = nodeFinder(search.scene);
  callbacks.alphaOfTexel = alphaOfTexel;
  for (const camera of cameras) {
    if (camera.target || !isInside(camera.$area(), search.x, search.y)) continue;
    search.camera = camera;
    callbacks.wantsNode = (slot: number) => search.wants(nodeAt(slot));
    camera.$ask(search.x, search.y);
    const slot = wasm.pickNode(core);
    delete callbacks.wantsNode;
    if (slot >= 0) search.node = nodeAt(slot);
    if (search.node || camera.$isOpaque()) return;
  }
}
