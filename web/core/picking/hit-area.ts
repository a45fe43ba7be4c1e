import { HIT_SHAPE_NAMES } from '../../generated/constants.js';
import {
  checkFinite,
  checkList,
  checkOptions,
  checkRange,
  invalid,
  isList,
  isPlainObject,
} from '../checks.js';
import { wasm } from '../wasm/runtime.js';
import { putDoubles } from '../wasm/scratch.js';

/** A rectangle, a circle or a polygon, in a node's space. `x` and `y` are 0 if left out. */
export type HitArea = Readonly<
  | {
      /** The rectangle's left edge, or the circle's centre. */
      x?: number;
      /** The rectangle's top edge, or the circle's centre. */
      y?: number;
      /** The rectangle's width. */
      width: number;
      /** The rectangle's height. */
      height: number;
      /** The radius of the rectangle's corners, or of the circle. */
      radius?: number;
    }
  | {
      /** The rectangle's left edge, or the circle's centre. */
      x?: number;
      /** The rectangle's top edge, or the circle's centre. */
      y?: number;
      /** The radius of the rectangle's corners, or of the circle. */
      radius: number;
    }
  | {
      /** The polygon's corners, as x, y, x, y and so on. */
      points: ArrayLike<number>;
    }
>;

type Fields = Partial<Record<'x' | 'y' | 'width' | 'height' | 'radius', number>> & {
  points?: ArrayLike<number>;
};

const SIDES = ['x', 'y', 'width', 'height', 'radius'];
const MAX_POINTS = 10_000;

/** @internal Returns a frozen copy. */
export function checkHitArea(area: HitArea): HitArea {
  if (isList(area)) throw invalid('hitArea', 'an object, such as { points: [x0, y0, …] }', area);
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
  if (isCircle && radius === undefined)
    throw invalid('hitArea', 'an object with a width and a height, a radius, or points', area);
  const sizes = isCircle ? { radius } : { width, height, radius: radius ?? 0 };
  for (const [name, size] of Object.entries(sizes))
    checkRange(size, `hitArea's ${name}`, 0, Number.MAX_SAFE_INTEGER);
  return Object.freeze({ ...area });
}

/** @internal Gives wasm, which does the picking, an area that has been checked. */
export function sendHitArea(node: number, area: Fields | null): void {
  if (!area) return wasm.clearHitArea(node);
  const { points, x = 0, y = 0, width, height = 0, radius = 0 } = area;
  const shape = points ? 'polygon' : width === undefined ? 'circle' : 'rect';
  const numbers = points ? Array.from(points) : [x, y, width ?? 0, height];
  putDoubles(numbers);
  wasm.setHitArea(node, HIT_SHAPE_NAMES.indexOf(shape), radius, numbers.length / 2);
}
