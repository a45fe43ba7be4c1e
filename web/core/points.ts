import { checkFinite, invalid } from './checks.js';

export interface Point {
  x: number;
  y: number;
}

export interface Point3D extends Point {
  z?: number;
}

export interface Bounds extends Point {
  width: number;
  height: number;
}

/** @internal */
export function checkPoint(point: Point | number, y: number | undefined): Point {
  if (typeof y === 'object') throw invalid('The second argument', 'a number, or left out', y);
  const given = typeof point === 'object' && point !== null ? point : { x: point, y };
  return { x: checkFinite(given.x, "The point's x"), y: checkFinite(given.y, "The point's y") };
}

/** @internal `x` and `y` may be left out. A negative width or height runs the other way. */
export function checkBounds(given: Partial<Bounds>, name: string): Bounds {
  if (typeof given !== 'object' || given?.width === undefined)
    throw invalid(name, "{ x, y, width, height }, as a node's getBounds() gives", given);
  const [x, y, width, height] = (['x', 'y', 'width', 'height'] as const).map((key, i) =>
    checkFinite(given[key] ?? (i < 2 ? 0 : undefined), `${name}'s ${key}`),
  ) as [number, number, number, number];
  return {
    x: Math.min(x, x + width),
    y: Math.min(y, y + height),
    width: Math.abs(width),
    height: Math.abs(height),
  };
}
