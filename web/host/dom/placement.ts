// Where a DomNode's element goes: a CSS transform, and the region that clips leave.
import type { RootView } from '../../core/picking/pick.js';
import type { Bounds, Point } from '../../core/points.js';
import { cornersOf, intersect } from '../../core/polygons.js';
import type { Camera } from '../../core/renderer/camera.js';
import type { Node } from '../../core/scene/node.js';
import { result, wasm } from '../../core/wasm/runtime.js';
import { clipRegion, showsNode } from '../input/outlines.js';
import type { DomNode } from './dom-node.js';

// The side of the square of the node's space whose corners decide the transform.
const SIDE = 64;
const TINY = 1e-6;

const moveTo = ({ x, y }: Point): string => `translate(${x}px, ${y}px)`;

/** The projection that takes that square's corners, clockwise from its origin, to these points. */
function projectionTo(p: Point, q: Point, r: Point, s: Point): string {
  const sumX = p.x - q.x + r.x - s.x;
  const sumY = p.y - q.y + r.y - s.y;
  const area = (q.x - r.x) * (s.y - r.y) - (s.x - r.x) * (q.y - r.y);
  const g = (sumX * (s.y - r.y) - sumY * (s.x - r.x)) / area || 0;
  const h = (sumY * (q.x - r.x) - sumX * (q.y - r.y)) / area || 0;
  const a = (q.x * (1 + g) - p.x) / SIDE;
  const b = (q.y * (1 + g) - p.y) / SIDE;
  const c = (s.x * (1 + h) - p.x) / SIDE;
  const d = (s.y * (1 + h) - p.y) / SIDE;
  if (g * g + h * h > TINY ** 2)
    return `matrix3d(${a},${b},0,${g / SIDE},${c},${d},0,${h / SIDE},0,0,1,0,${p.x},${p.y},0,1)`;
  // Browsers blur text under any 3D transform, and parse a mere move the quickest.
  if ((a - 1) ** 2 + b * b + c * c + (d - 1) ** 2 > TINY ** 2)
    return `matrix(${a},${b},${c},${d},${p.x},${p.y})`;
  return moveTo(p);
}

export interface Placement {
  transform: string;
  /** Null if nothing cuts it short of the canvas's edges. */
  region: Point[] | null;
  opacity: number;
  isPickable: boolean;
}

interface Surface {
  /** From the scene's units to the pixels of the result. */
  toLayer: (point: Point) => Point;
  shown: Bounds;
  isFilled: boolean;
}

/** Not a minimap's, if the node is also in the main view. */
function cameraOf(node: DomNode, views: readonly RootView[]): Camera | undefined {
  let found: Camera | undefined;
  for (const { root, camera } of views) {
    if (camera.target || !showsNode([root], camera, node)) continue;
    if (!camera.viewport) return camera;
    found = camera;
  }
  return found;
}

/** Null if the canvas does not show the node. */
export function placementOf(
  node: DomNode,
  surface: Surface,
  views: readonly RootView[],
): Placement | null {
  const { toLayer, shown, isFilled } = surface;
  const camera = cameraOf(node, views);
  if (!camera) return null;
  camera.$ask(SIDE, SIDE);
  wasm.projectSquare(node.$id);
  const corner = (i: number): Point => toLayer({ x: result(2 * i), y: result(2 * i + 1) });
  const corners: [Point, Point, Point, Point] = [corner(0), corner(1), corner(2), corner(3)];
  if (corners.some(({ x }) => Number.isNaN(x))) return null;

  let region = camera.viewport && cornersOf(camera.viewport);
  let opacity = 1;
  let isPickable = true;
  for (let at: Node | null = node; at; at = at.$parent) {
    opacity *= Math.max(0, Math.min(at.opacity, 1));
    isPickable &&= at.pickable;
    if (at.$clip) region = clipRegion(region ?? cornersOf(camera.$area()), at.$clip, camera);
  }
  const cut = region && intersect(region.map(toLayer), cornersOf(shown));
  if (node.space === 'local') {
    const left = cut ?? (isFilled ? null : cornersOf(shown));
    return { transform: projectionTo(...corners), region: left, opacity, isPickable };
  }
  // A tooltip must be read whole, so it is not cut. It goes when its point does.
  const [{ x, y }] = corners;
  const dot = cornersOf({ x: x - 0.5, y: y - 0.5, width: 1, height: 1 });
  if (intersect(dot, cut ?? cornersOf(shown)).length === 0) return null;
  return { transform: moveTo(corners[0]), region: null, opacity, isPickable };
}
