// The outlines of nodes and of clips on the canvas, as polygons.
import { inputOf } from '../../core/input/node-input.js';
import type { ClipShape } from '../../core/picking/clip-shape.js';
import type { Point } from '../../core/points.js';
import { cornersOf, intersect } from '../../core/polygons.js';
import type { Camera } from '../../core/renderer/camera.js';
import type { Node } from '../../core/scene/node.js';

/** Whether a camera on one of these roots draws the node, wherever that is. */
export function showsNode(roots: readonly Node[], camera: Camera, node: Node): boolean {
  let mask: number | null = null;
  for (let step = node; step.visible && !step.$isOffscreen; step = step.$parent) {
    mask ??= step.cullingMask;
    if (!step.$parent) return roots.includes(step) && ((mask ?? 1) & camera.cullingMask) !== 0;
  }
  return false;
}

/** From a node's space to the canvas. */
export function project(points: Point[], node: Node, camera: Camera): Point[] {
  return points.map((point) => camera.worldToScreen(node.toGlobal(point)));
}

/** Of its hit area, or else of its bounds. */
export function worldOutlineOf(node: Node): Point[] {
  const area = inputOf(node).hitArea;
  if (!area) return cornersOf(node.getBounds());
  if ('points' in area) {
    const { points } = area;
    const corner = (_: unknown, i: number): Point =>
      node.toGlobal(points[2 * i]!, points[2 * i + 1]!);
    return Array.from({ length: points.length / 2 }, corner);
  }
  const { x = 0, y = 0, radius = 0 } = area;
  const circle = { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  return cornersOf('width' in area ? { ...area, x, y } : circle).map((point) =>
    node.toGlobal(point),
  );
}

/** The same, on the canvas. */
export function outlineOf(node: Node, camera: Camera): Point[] {
  return worldOutlineOf(node).map((point) => camera.worldToScreen(point));
}

/** What a clip leaves of a convex region. A stencil counts as its bounds, and a hole not at all. */
export function clipRegion(region: Point[], clip: ClipShape, camera: Camera): Point[] {
  const { rect, stencil } = clip;
  if (clip.inverted || !(rect ?? stencil)) return region;
  if (stencil?.destroyed) return [];
  const outline = project(cornersOf(rect ?? stencil!.getBounds(), rect?.radius), clip, camera);
  const isBehindCamera = outline.some(({ x }) => Number.isNaN(x));
  return isBehindCamera ? region : intersect(region, outline);
}
