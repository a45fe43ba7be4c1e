// The calls that make up a path. A path method leaves its numbers in `given`, and then names its
// call. So the methods stay small enough to be inlined, and pass no fraction to anything that is
// not. Otherwise each would be boxed, and drawing would make garbage.
import { invalid } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { MAX_COORDINATE, VERB } from '../../generated/constants.js';

/** @internal */
export interface PathCall {
  method: string;
  verb: number;
  /** Of its numbers. */
  count: number;
  /** A bit for each that is a radius. */
  radii: number;
}

const call = (method: string, verb: number, count: number, radii = 0): PathCall => ({
  method,
  verb,
  count,
  radii,
});

/** @internal As the Verbs of src/kinds/shape/path.h take their numbers. */
export const CALLS = {
  moveTo: call('moveTo', VERB.move, 2),
  lineTo: call('lineTo', VERB.line, 2),
  quadraticCurveTo: call('quadraticCurveTo', VERB.quadratic, 4),
  bezierCurveTo: call('bezierCurveTo', VERB.cubic, 6),
  arc: call('arc', VERB.arc, 7, 0b1100),
  arcTo: call('arcTo', VERB.arcTo, 5, 0b10000),
  ellipse: call('ellipse', VERB.arc, 7, 0b1100),
  wholeEllipse: call('ellipse', VERB.ellipse, 6, 0b1100),
  circle: call('circle', VERB.ellipse, 6, 0b1100),
  rect: call('rect', VERB.box, 8),
  roundRect: call('roundRect', VERB.box, 8, 0b11110000),
  closePath: call('closePath', VERB.close, 0),
};

/** @internal */
export const given = new Float64Array(8);

/** @internal */
export function isCoordinate(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
}

/** @internal For numbers of which one is no coordinate. */
export function badNumbers(method: string, ...values: unknown[]): Error {
  const value = values.find((each) => !isCoordinate(each));
  return value === undefined
    ? new QuadrilleError('INVALID_VALUE', `${method}() needs ${values.length} numbers.`)
    : invalid(`Each number given to ${method}()`, 'finite, and within 1e15 of zero', value);
}
