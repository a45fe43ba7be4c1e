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
