// One fill or stroke of a path. It is kept, so that its curves can be cut finer after a zoom.
import {
  checkChoice,
  checkFinite,
  checkOptions,
  invalid,
  isPlainObject,
} from '../../core/checks.js';
import type { Color } from '../../core/color.js';
import { copyData } from '../../core/copy-data.js';
import { dash } from './dash.js';
import { flatten } from './flatten.js';
import { type Gradient, type Paint, parsePaint } from './paint.js';
import type { Subpath } from './path.js';
import { type Pen, strokeRings } from './stroke.js';
import { type FillRule, findRegions } from './sweep.js';
import { type Triangles, triangulate } from './triangulate.js';

export interface StrokeStyle extends Partial<Pen> {
  /** Black by default. */
  color?: Color | Gradient;
  /** Lengths of dashes and gaps in turn. */
  dash?: readonly number[];
  dashOffset?: number;
}

/** @internal All that an operation is made from, as a scene file has it. */
export interface Recipe {
  path: readonly Subpath[];
  color: unknown;
  rule?: FillRule;
  stroke?: StrokeStyle;
}

/** @internal */
export interface Operation {
  recipe: Recipe;
  paint: Paint;
  hasCurves: boolean;
  /** Smooth at this many pixels to a unit. */
  triangles(scale: number): Triangles;
}

// In pixels, how far a chord may stray from its curve.
const TOLERANCE = 0.1;
const CAPS = ['butt', 'round', 'square'];
const JOINS = ['miter', 'round', 'bevel'];

function hasCurves(subpaths: readonly Subpath[]): boolean {
  return subpaths.some(({ segments }) => segments.some(({ arc, controls }) => arc ?? controls));
}

/** @internal */
export function checkLength(value: unknown, name: string): number {
  if (checkFinite(value, name) < 0) throw invalid(name, '0 or more', value);
  return value as number;
}

/** @internal */
export function fillOperation(
  subpaths: readonly Subpath[],
  paint: unknown,
  rule: FillRule,
): Operation {
  if (typeof rule === 'number')
    throw invalid('The fill rule', "text (alpha goes in the colour, as in '#f008')", rule);
  checkChoice(rule, 'The fill rule', ['nonzero', 'evenodd']);
  return {
    paint: parsePaint(paint, "fill()'s colour"),
    recipe: { path: subpaths, color: copyData(paint), rule },
    hasCurves: hasCurves(subpaths),
    triangles(scale) {
      const rings = flatten(subpaths, TOLERANCE / scale).map((contour) => contour.vertices);
      return triangulate(findRegions(rings, rule));
    },
  };
}

/** @internal */
export function strokeOperation(subpaths: readonly Subpath[], given: unknown): Operation {
  const isStyle = isPlainObject(given) && !('stops' in given);
  const keys = ['color', 'width', 'cap', 'join', 'miterLimit', 'dash', 'dashOffset'];
  const style = checkOptions((isStyle ? given : { color: given }) as StrokeStyle, 'stroke()', keys);
  const { color = 0, width = 1, cap = 'butt', join = 'miter', miterLimit = 10 } = style;
  checkChoice(cap, 'cap', CAPS);
  checkChoice(join, 'join', JOINS);
  const pen = {
    width: checkLength(width, 'width'),
    cap,
    join,
    miterLimit: checkLength(miterLimit, 'miterLimit'),
  };
  if (style.dash !== undefined && !Array.isArray(style.dash))
    throw invalid('dash', 'an array of lengths', style.dash);
  const pattern = (style.dash ?? []).map((length: unknown) => checkLength(length, 'Each of dash'));
  const offset = checkFinite(style.dashOffset ?? 0, 'dashOffset');

  return {
    paint: parsePaint(color, 'color'),
    recipe: {
      path: subpaths,
      color: copyData(color),
      stroke: { ...pen, dash: pattern, dashOffset: offset },
    },
    hasCurves: hasCurves(subpaths) || cap === 'round' || join === 'round',
    triangles(scale) {
      const tolerance = TOLERANCE / scale;
      // A wide stroke magnifies any error in a curve's direction, most of all at its ends.
      const contours =
        width > 0 ? flatten(subpaths, tolerance / Math.min(1 + (width * scale) / 4, 16)) : [];
      const rings = strokeRings(dash(contours, pattern, offset), pen, tolerance);
      return triangulate(findRegions(rings, 'nonzero'), width);
    },
  };
}

/** @internal */
export function operationFrom({ path, color, rule = 'nonzero', stroke }: Recipe): Operation {
  return stroke ? strokeOperation(path, { ...stroke, color }) : fillOperation(path, color, rule);
}
