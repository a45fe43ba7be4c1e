// Works out how a raster is seen: at what scale, and which part of it. It runs for each raster in
// each frame, so it keeps its numbers in typed arrays and makes no objects.
import type { Camera } from '../../../core/renderer/camera.js';
import type { Viewer } from '../../../core/renderer/hooks.js';
import type { Node } from '../../../core/scene/node.js';
import type { Box } from '../reader/geometry.js';

/** A mask has no parent, and is placed by the node that it masks. */
export const maskOwners = new WeakMap<Node, Node>();

/** What `measureFit` leaves. */
export const fit = {
  /** Pixels to a unit, along the node's own axes, in the view that has most. */
  scaleX: 0.5,
  scaleY: 0.5,
  /** Where the node's origin is in that view's pixels, along those axes. Zero if it is turned. */
  originX: 0.5,
  originY: 0.5,
  /** The part of the ink that is in any view. */
  left: 0.5,
  top: 0.5,
  right: 0.5,
  bottom: 0.5,
};

interface Offscreen extends Node {
  width: number;
  height: number;
  resolution: number;
}

// From the node to the world, and from the node to a view's pixels: a, b, c, d, e, f.
const world = new Float64Array(6);
const toView = new Float64Array(6);
// The view's width and height in pixels.
const size = new Float64Array(2);
let isTilted = false;

/** Fills `world`. Returns the root or the RenderTexture that draws the node, or null if it is hidden. */
function climb(node: Node): Node | null {
  world.fill(0);
  world[0] = world[3] = 1;
  isTilted = false;
  for (let at = node; ;) {
    if (at.$isOffscreen) return at;
    if (at.destroyed || !at.visible) return null;
    const across = at.rotation + at.skewY;
    const down = at.rotation - at.skewX;
    world[4]! -= at.pivotX;
    world[5]! -= at.pivotY;
    for (let i = 0; i < 6; i += 2) {
      const x = world[i]! * at.scaleX;
      const y = world[i + 1]! * at.scaleY;
      world[i] = Math.cos(across) * x - Math.sin(down) * y + (i === 4 ? at.x : 0);
      world[i + 1] = Math.sin(across) * x + Math.cos(down) * y + (i === 4 ? at.y : 0);
    }
    isTilted ||= at.z !== 0 || at.rotationX !== 0 || at.rotationY !== 0;
    const parent = at.$parent ?? maskOwners.get(at);
    if (!parent) return at;
    at = parent;
  }
}

function lookThrough(camera: Camera, viewer: Viewer): void {
  const area = camera.viewport ?? camera.target ?? camera.$screen!;
  const resolution = (camera.target as Offscreen | null)?.resolution ?? viewer.resolution;
  const cos = Math.cos(camera.rotation) * camera.zoom * resolution;
  const sin = Math.sin(camera.rotation) * camera.zoom * resolution;
  size[0] = area.width * resolution;
  size[1] = area.height * resolution;
  for (let i = 0; i < 6; i += 2) {
    const x = world[i]! - (i === 4 ? camera.x + area.width / 2 : 0);
    const y = world[i + 1]! - (i === 4 ? camera.y + area.height / 2 : 0);
    toView[i] = cos * x + sin * y + (i === 4 ? size[0] / 2 : 0);
    toView[i + 1] = cos * y - sin * x + (i === 4 ? size[1] / 2 : 0);
  }
  isTilted ||= camera.z !== null;
}

/** Adds the view that `toView` and `size` describe. In perspective, all of the ink counts as seen. */
function addView(ink: Box): void {
  const a = toView[0]!;
  const b = toView[1]!;
  const c = toView[2]!;
  const d = toView[3]!;
  const area = a * d - b * c;
  const x = size[0]! / 2 - toView[4]!;
  const y = size[1]! / 2 - toView[5]!;
  const across = isTilted
    ? Infinity
    : (Math.abs(d) * size[0]! + Math.abs(c) * size[1]!) / Math.abs(2 * area);
  const down = isTilted
    ? Infinity
    : (Math.abs(b) * size[0]! + Math.abs(a) * size[1]!) / Math.abs(2 * area);
  const left = Math.max(ink.left, (d * x - c * y) / area - across);
  const right = Math.min(ink.right, (d * x - c * y) / area + across);
  const top = Math.max(ink.top, (a * y - b * x) / area - down);
  const bottom = Math.min(ink.bottom, (a * y - b * x) / area + down);
  if (!(left < right && top < bottom)) return;
  fit.left = Math.min(fit.left, left);
  fit.right = Math.max(fit.right, right);
  fit.top = Math.min(fit.top, top);
  fit.bottom = Math.max(fit.bottom, bottom);
  if (Math.abs(area) <= fit.scaleX * fit.scaleY) return;
  fit.scaleX = Math.sqrt(a * a + b * b);
  fit.scaleY = Math.sqrt(c * c + d * d);
  const isUpright = Math.abs(b) + Math.abs(c) < 1e-9 * fit.scaleX;
  fit.originX = isUpright ? toView[4]! * Math.sign(a) : 0;
  fit.originY = isUpright ? toView[5]! * Math.sign(d) : 0;
}

/** False if this renderer does not show the node. */
export function measureFit(node: Node, ink: Box, viewer: Viewer): boolean {
  const root = climb(node);
  fit.scaleX = fit.scaleY = 0;
  fit.left = fit.top = Infinity;
  fit.right = fit.bottom = -Infinity;
  if (root?.$isOffscreen) {
    const { width, height, resolution } = root as Offscreen;
    for (let i = 0; i < 6; i++) toView[i] = world[i]! * resolution;
    size[0] = width * resolution;
    size[1] = height * resolution;
    addView(ink);
  } else if (root === viewer.roots[1]) {
    lookThrough(viewer.overlayCamera, viewer);
    addView(ink);
  } else if (root === viewer.roots[0]) {
    const { cameras } = viewer;
    for (let i = 0; i < cameras.length; i++) {
      lookThrough(cameras[i]!, viewer);
      addView(ink);
    }
  }
  return fit.scaleX > 0;
}
