// The outlines of nodes and of clips on the canvas, as polygons.
import { inputOf } from '../../core/input/node-input.js';
import type { ClipShape } from '../../core/picking/clip-shape.js';
import type { Point } from '../../core/points.js';
import type { Camera } from '../../core/renderer/camera.js';
import type { Node } from '../../core/scene/node.js';
import { cornersOf, intersect } from './polygons.js';

/** From a node's space to the canvas. */
export function project(points: Point[], node: Node, camera: Camera): Point[] {
  return points.map((point) => camera.worldToScreen(node.toGlobal(point)));
}

/** Of its hit area, or else of its bounds. */
export function outlineOf(node: Node, camera: Camera): Point[] {
  const area = inputOf(node).hitArea;
  if (!area) return cornersOf(node.getBounds()).map((point) => camera.worldToScreen(point));
  if ('points' in area) {
    const { points } = area;
    const corner = (_: unknown, i: number): Point => ({ x: points[2 * i]!, y: points[2 * i + 1]! });
    return project(Array.from({ length: points.length / 2 }, corner), node, camera);
  }
  const { x = 0, y = 0, radius = 0 } = area;
  const circle = { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  return project(cornersOf('width' in area ? { ...area, x, y } : circle), node, camera);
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
