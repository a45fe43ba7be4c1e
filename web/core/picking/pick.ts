// Asks wasm for the topmost node at a point, view by view, and finds that node's wrapper.
import { SLOT_MASK } from '../../generated/constants.js';
import type { Bounds, Point } from '../points.js';
import { Camera, type CameraTarget } from '../renderer/camera.js';
import type { Node } from '../scene/node.js';
import { callbacks, result, wasm, type WasmRenderer } from '../wasm/runtime.js';
import { alphaOfTexel } from './texel-alpha.js';

/** A camera, and the scene, overlay or RenderTexture that it shows. */
export interface RootView {
  root: Node;
  camera: Camera;
}

/** A sprite that shows a RenderTexture, and the camera that shows the sprite. */
export interface Window {
  sprite: Node;
  camera: Camera;
}

export interface Search {
  /** Any other node lets the search through. */
  wants(node: Node): boolean;
  /** Whether to look for a node in the RenderTexture that a sprite shows. */
  entersWindow?(sprite: Node): boolean;
}

export interface Found {
  node: Node;
  camera: Camera;
  /** Through which that camera's picture reaches the canvas, the outermost first. */
  windows: Window[];
}

// Two textures can show each other, many times over.
const MAX_WINDOWS_DEEP = 4;
const MAX_WINDOWS_TRIED = 32;

export function isInside(area: Partial<Bounds>, x: number, y: number): boolean {
  const { x: left = 0, y: top = 0, width = 0, height = 0 } = area;
  return x >= left && y >= top && x - left < width && y - top < height;
}

/** From a point of the canvas to one of the innermost texture. NaN if a sprite is gone. */
export function throughWindows(windows: readonly Window[], point: Point): Point {
  for (const { sprite, camera } of windows) {
    if (sprite.destroyed) return { x: NaN, y: NaN };
    camera.$findIn(sprite, point.x, point.y);
    point = sprite.$intoWindow!(result(0), result(1));
  }
  return point;
}

/** It remembers each ancestor, so that depth is paid for once. */
export function nodeFinder(root: Node): (slot: number, parent?: number) => Node {
  const rootSlot = root.$id & SLOT_MASK;
  const known = new Map([[rootSlot, root]]);
  const ancestorAt = (slot: number): Node => {
    const slots: number[] = [];
    for (; !known.has(slot); slot = wasm.parentSlot(slot)) slots.push(slot);
    let node = known.get(slot)!;
    for (const step of slots.reverse()) known.set(step, (node = node.$children!.find(step)!));
    return node;
  };
  return (slot, parent = wasm.parentSlot(slot)) => {
    if (slot === rootSlot) return root;
    return (known.get(parent) ?? ancestorAt(parent)).$children!.find(slot)!;
  };
}

const childCameras = new WeakMap<Node, Camera>();

/** Those that draw into a RenderTexture, or with null the canvas, the last drawn first. */
function viewsOf(target: Node | null, all: readonly RootView[]): RootView[] {
  const views = all.filter(({ camera }) => camera.target === target);
  if (!target) return views;
  if (!childCameras.has(target))
    childCameras.set(target, new Camera({ target: target as CameraTarget }));
  return [...views, { root: target, camera: childCameras.get(target)! }];
}

function pickIn(
  core: WasmRenderer,
  view: RootView,
  point: Point,
  wants: Search['wants'],
): Node | null {
  const nodeAt = nodeFinder(view.root);
  callbacks.alphaOfTexel = alphaOfTexel;
  callbacks.wantsNode = (slot: number) => wants(nodeAt(slot));
  view.camera.$ask(point.x, point.y);
  const slot = wasm.pickNode(core, view.root.$id);
  delete callbacks.wantsNode;
  return slot < 0 ? null : nodeAt(slot);
}

/** `all` are the last drawn first. The core's models must be up to date. */
export function pick(
  core: WasmRenderer,
  all: readonly RootView[],
  onCanvas: Point,
  search: Search,
): Found | null {
  const tried = new Set<Node>();
  const look = (target: Node | null, windows: Window[]): Found | null => {
    const point = throughWindows(windows, onCanvas);
    const isOpen = (node: Node): boolean =>
      search.entersWindow !== undefined &&
      node.$window?.destroyed === false &&
      node.$window.pickable &&
      !tried.has(node) &&
      windows.length < MAX_WINDOWS_DEEP &&
      tried.size < MAX_WINDOWS_TRIED &&
      search.entersWindow(node);
    for (const view of viewsOf(target, all)) {
      const { root, camera } = view;
      if (!isInside(camera.$area(), point.x, point.y)) continue;
      for (
        let node;
        (node = pickIn(core, view, point, (one) => isOpen(one) || search.wants(one)));
      ) {
        if (!isOpen(node)) return { node, camera, windows };
        tried.add(node);
        const inside = look(node.$window, [...windows, { sprite: node, camera }]);
        if (inside) return inside;
      }
      // A scene that listens hears of the empty places too, with the camera that shows them.
      if (target && root !== target && search.wants(root)) return { node: root, camera, windows };
      if (camera.$isOpaque()) break;
    }
    return null;
  };
  return look(null, []);
}
