import {
  checkFinite,
  checkList,
  checkOptions,
  checkRange,
  invalid,
  isPlainObject,
} from '../checks.js';

/** A rectangle, a circle or a polygon, in a node's space. `x` and `y` are 0 if left out. */
export type HitArea = Readonly<
  | { x?: number; y?: number; width: number; height: number; radius?: number }
  | { x?: number; y?: number; radius: number }
  | { points: ArrayLike<number> }
>;

type Fields = Partial<Record<'x' | 'y' | 'width' | 'height' | 'radius', number>> & {
  points?: ArrayLike<number>;
};

const SIDES = ['x', 'y', 'width', 'height', 'radius'];
const MAX_POINTS = 10_000;

/** @internal Returns a frozen copy. */
export function checkHitArea(area: HitArea): HitArea {
  // Such as a DOMRect, or another library's Circle.
  if (area instanceof Object && !isPlainObject(area)) {
    const fields = (area as Fields).points ? ['points'] : SIDES;
    const known = fields.filter((key) => key in area);
    return checkHitArea(
      Object.fromEntries(known.map((key) => [key, Reflect.get(area, key) as unknown])) as HitArea,
    );
  }
  const given: Fields = area;
  if (given?.points) {
    checkOptions(given, 'A polygon hitArea', ['points']);
    const points = Array.from(checkList(given.points, 'points', 2 * MAX_POINTS), (value) =>
      checkFinite(value, 'Each of points [x0, y0, x1, …]'),
    );
    if (points.length % 2 || points.length < 6)
      throw invalid('points', 'an x and a y for each of at least 3 corners', points);
    return Object.freeze({ points: Object.freeze(points) });
  }
  checkOptions(given, 'hitArea', SIDES);
  const { x = 0, y = 0, width, height, radius } = given;
  checkFinite(x, "hitArea's x");
  checkFinite(y, "hitArea's y");
  const isCircle = width === undefined && height === undefined;
  const sizes = isCircle ? [radius] : [width, height, radius ?? 0];
  for (const size of sizes) checkRange(size, 'The size of a hitArea', 0, Number.MAX_SAFE_INTEGER);
  return Object.freeze({ ...area });
}

/** @internal A rectangle with a radius has rounded corners. */
export function contains(area: Fields, x: number, y: number): boolean {
  const { points, width, height = 0, radius = 0 } = area;
  if (points) {
    let isInside = false;
    for (let i = 0, j = points.length - 2; i < points.length; j = i, i += 2) {
      const share = (y - points[i + 1]!) / (points[j + 1]! - points[i + 1]!);
      const crosses = points[i + 1]! > y !== points[j + 1]! > y;
      if (crosses && x < points[i]! + share * (points[j]! - points[i]!)) isInside = !isInside;
    }
    return isInside;
  }
  x -= area.x ?? 0;
  y -= area.y ?? 0;
  if (width === undefined) return Math.hypot(x, y) <= radius;
  const corner = Math.min(radius, width / 2, height / 2);
  const past = (at: number, size: number): number => Math.max(corner - at, at - size + corner, 0);
  return x < width && y < height && Math.hypot(past(x, width), past(y, height)) <= corner;
}
