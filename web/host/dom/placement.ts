// Where a DomNode's element goes: a CSS transform, and the region that clips leave.
import type { Point } from '../../core/points.js';
import type { Renderer } from '../../core/renderer/renderer.js';
import { pathOf } from '../../core/scene/ancestors.js';
import { clipRegion, project, showsNode } from '../input/outlines.js';
import { cornersOf, cropBox } from '../input/polygons.js';
import type { DomNode } from './dom-node.js';

// The side of the square of the node's space whose corners decide the transform.
const SIDE = 64;

/** The projection that takes that square's corners, clockwise from its origin, to these points. */
function projectionTo([p, q, r, s]: [Point, Point, Point, Point]): string {
  const [sumX, sumY] = [p.x - q.x + r.x - s.x, p.y - q.y + r.y - s.y];
  const area = (q.x - r.x) * (s.y - r.y) - (s.x - r.x) * (q.y - r.y);
  const g = (sumX * (s.y - r.y) - sumY * (s.x - r.x)) / area || 0;
  const h = (sumY * (q.x - r.x) - sumX * (q.y - r.y)) / area || 0;
  const axis = (end: Point, w: number): number[] =>
    [end.x * (1 + w) - p.x, end.y * (1 + w) - p.y, 0, w].map((value) => value / SIDE);
  const [across, down] = [axis(q, g), axis(s, h)];
  // Browsers blur text under any 3D transform, so a flat one is given as such.
  if (Math.abs(g) + Math.abs(h) < 1e-6)
    return `matrix(${[...across.slice(0, 2), ...down.slice(0, 2), p.x, p.y].join()})`;
  return `matrix3d(${[...across, ...down, 0, 0, 1, 0, p.x, p.y, 0, 1].join()})`;
}

/** In the pixels that `toLayer` gives. Null if the canvas does not show the node. */
export function placementOf(
  node: DomNode,
  renderer: Renderer,
  toLayer: (point: Point) => Point,
): { transform: string; region: Point[] } | null {
  const views = renderer
    .$views()
    .filter(({ root, camera }) => !camera.target && showsNode([root], camera, node));
  // Not in a minimap, if it is also in the main view.
  const { camera } = views.find((view) => !view.camera.viewport) ?? views.at(-1) ?? {};
  if (!camera) return null;
  const square = [0, 1, 3, 2].map((i) => ({ x: SIDE * (i & 1), y: SIDE * (i >> 1) }));
  const corners = project(square, node, camera).map(toLayer) as [Point, Point, Point, Point];
  if (corners.some(({ x }) => Number.isNaN(x))) return null;
  const region = pathOf(node.$parent).reduce(
    (left, { $clip: clip }) => (clip ? clipRegion(left, clip, camera) : left),
    cornersOf(cropBox(camera.$area(), renderer.visibleBounds)),
  );
  const [{ x, y }] = corners;
  const transform = node.space === 'screen' ? `translate(${x}px, ${y}px)` : projectionTo(corners);
  return { transform, region: region.map(toLayer) };
}
