// Boxes and polygons in the plane.
import type { Bounds, Point } from './points.js';

const CORNER_SEGMENTS = 6;

/** The part of `box` inside `limit`. With no overlap, it is empty and on the nearest edge. */
export function cropBox(box: Bounds, limit: Bounds): Bounds {
  const clampX = (x: number): number => Math.max(limit.x, Math.min(x, limit.x + limit.width));
  const clampY = (y: number): number => Math.max(limit.y, Math.min(y, limit.y + limit.height));
  const [x, y] = [clampX(box.x), clampY(box.y)];
  return { x, y, width: clampX(box.x + box.width) - x, height: clampY(box.y + box.height) - y };
}

/** Clockwise, around corners of the given radius. */
export function cornersOf({ x, y, width, height }: Bounds, radius = 0): Point[] {
  const r = Math.min(radius, width / 2, height / 2);
  const [left, top, right, bottom] = [x + r, y + r, x + width - r, y + height - r];
  const centres = [
    { x: right, y: bottom },
    { x: left, y: bottom },
    { x: left, y: top },
    { x: right, y: top },
  ];
  if (r <= 0) return centres;
  return centres.flatMap((centre, corner) =>
    Array.from({ length: CORNER_SEGMENTS + 1 }, (_, i) => {
      const angle = ((corner + i / CORNER_SEGMENTS) * Math.PI) / 2;
      return { x: centre.x + r * Math.cos(angle), y: centre.y + r * Math.sin(angle) };
    }),
  );
}

/** Empty and at the origin if a point is behind the camera. */
export function boundsOf(points: Point[]): Bounds {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) || 0, Math.min(...ys) || 0];
  return { x, y, width: Math.max(...xs) - x || 0, height: Math.max(...ys) - y || 0 };
}

/** Positive if `point` is to the right of the line from `from` to `to`, with y down. */
function sideOf(from: Point, to: Point, point: Point): number {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/** The part of a polygon inside a convex one, by Sutherland and Hodgman's method. */
export function intersect(polygon: Point[], convex: Point[]): Point[] {
  const area = convex.reduce((sum, to, i) => sum + sideOf(convex[0]!, convex.at(i - 1)!, to), 0);
  if (area === 0) return [];
  return convex.reduce((points, to, edge) => {
    const depthOf = (point: Point): number => area * sideOf(convex.at(edge - 1)!, to, point);
    return points.flatMap((point, i) => {
      const last = points.at(i - 1)!;
      const [before, now] = [depthOf(last), depthOf(point)];
      const kept = now >= 0 ? [point] : [];
      if (!(before * now < 0)) return kept;
      const share = before / (before - now);
      const [x, y] = [last.x + share * (point.x - last.x), last.y + share * (point.y - last.y)];
      return [{ x, y }, ...kept];
    });
  }, polygon);
}
