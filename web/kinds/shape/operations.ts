// Checks the styles of fills, strokes and shadows, and writes them. With plain colours, none of this
// makes garbage.
import {
  checkChoice,
  checkFinite,
  checkOptions,
  invalid,
  isList,
  isPlainObject,
} from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { heap } from '../../core/wasm/runtime.js';
import {
  ALIGN_NAMES,
  CAP_NAMES,
  FILL_RULE_NAMES,
  JOIN_NAMES,
  MAX_COORDINATE,
  OPERATION,
  OPERATION_TYPE,
  STROKE,
} from '../../generated/constants.js';
import type { FillStyle } from './paint.js';
import type { ShapeWriter } from './shape-writer.js';

/** Which parts of a path that overlaps itself are inside it, as in Canvas 2D. */
export type FillRule = (typeof FILL_RULE_NAMES)[number];

/** @internal */
export const SPACES = ['local', 'screen'] as const;
/** What lengths are counted in: the node's own units, or CSS pixels. */
export type LengthSpace = 'local' | 'screen';

/** Options for `drawNode.stroke()`. */
export interface StrokeStyle {
  /** A colour, a gradient or a pattern. Black by default. */
  color?: FillStyle;
  /** The line's width. 1 by default. At 0, nothing is drawn. */
  width?: number;
  /** The shape of a line's ends. `'butt'` by default. */
  cap?: (typeof CAP_NAMES)[number];
  /** The shape of corners. `'miter'` by default. */
  join?: (typeof JOIN_NAMES)[number];
  /** A mitre longer than this many widths is bevelled instead. 10 by default. */
  miterLimit?: number;
  /** Lengths of dashes and gaps in turn. */
  dash?: readonly number[];
  /** How far into the dash pattern the line starts. 0 by default. */
  dashOffset?: number;
  /** With `'screen'`, its lengths are CSS pixels under any transform and camera. */
  space?: LengthSpace;
  /** Which side of a closed path it lies on. */
  align?: (typeof ALIGN_NAMES)[number];
  /** How wide it is for the pointer, if that is more than `width`. */
  hitWidth?: number;
}

/** Options for `drawNode.shadow()`. */
export interface ShadowStyle {
  /** Half-transparent black by default. */
  color?: Color;
  /** As Canvas 2D's `shadowBlur`, but in the node's units. 8 by default. */
  blur?: number;
  /** How far the shadow lies to the right. 0 by default. */
  offsetX?: number;
  /** How far the shadow lies below. 0 by default. */
  offsetY?: number;
}

const STROKE_KEYS = [
  'color',
  'width',
  'cap',
  'join',
  'miterLimit',
  'dash',
  'dashOffset',
  'space',
  'align',
  'hitWidth',
];
const SHADOW_KEYS = ['color', 'blur', 'offsetX', 'offsetY'];
const NO_STYLE: StrokeStyle & ShadowStyle = {};
const NO_DASHES: readonly number[] = [];
const MAX_DASH_LENGTHS = 1000;
/** @internal */
export const USUAL_MITER_LIMIT = 10;

/** @internal */
export function isLength(value: unknown): boolean {
  return typeof value === 'number' && value >= 0 && value <= MAX_COORDINATE;
}

/** @internal For what is not isLength(). */
export function badLength(value: unknown, name: string): Error {
  return invalid(
    name,
    checkFinite(value, name) < 0 ? '0 or more' : `at most ${MAX_COORDINATE}`,
    value,
  );
}

/** @internal */
export function writeFill(writer: ShapeWriter, style: unknown, rule: unknown): void {
  if (typeof rule === 'number')
    throw invalid('The fill rule', "text (alpha goes in the colour, as in '#f008')", rule);
  if (style === 'evenodd' || style === 'nonzero')
    throw invalid("fill()'s first argument", 'a colour, with the rule after it', style);
  const ruleIndex = rule === 'nonzero' ? 0 : checkChoice(rule, 'The fill rule', FILL_RULE_NAMES);
  const at = writer.paint(OPERATION_TYPE.fill, style, "fill()'s colour", 0);
  heap.u8[at + OPERATION.rule] = ruleIndex;
}

/** Returns how many numbers they take. */
function checkExtras({
  miterLimit = USUAL_MITER_LIMIT,
  hitWidth = 0,
  dashOffset = 0,
  dash = NO_DASHES,
}: StrokeStyle): number {
  if (!isLength(miterLimit)) throw badLength(miterLimit, 'miterLimit');
  if (!isLength(hitWidth)) throw badLength(hitWidth, 'hitWidth');
  if (!Number.isFinite(dashOffset)) checkFinite(dashOffset, 'dashOffset');
  if (!isList(dash) || dash.length > MAX_DASH_LENGTHS)
    throw invalid('dash', `an array of up to ${MAX_DASH_LENGTHS} lengths`, dash);
  for (let i = 0; i < dash.length; i++)
    if (!isLength(dash[i])) throw badLength(dash[i], 'Each of dash');
  // As in Canvas 2D, an odd number of lengths is used twice.
  return STROKE.dashes + dash.length * (1 + (dash.length % 2));
}

function writeExtras(at: number, count: number, style: StrokeStyle): void {
  const { f64 } = heap;
  const { dash = NO_DASHES } = style;
  const dashCount = count - STROKE.dashes;
  f64[at + STROKE.miterLimit] = style.miterLimit ?? USUAL_MITER_LIMIT;
  f64[at + STROKE.hitWidth] = style.hitWidth ?? 0;
  f64[at + STROKE.dashOffset] = style.dashOffset ?? 0;
  f64[at + STROKE.dashCount] = dashCount;
  for (let i = 0; i < dashCount; i++) f64[at + STROKE.dashes + i] = dash[i % dash.length]!;
}

/** Whether it is a plain object with no more than a colour and a width, as most styles are. */
function isSimple(style: unknown): style is StrokeStyle {
  if (typeof style !== 'object' || style?.constructor !== Object) return false;
  for (const key in style) if (key !== 'color' && key !== 'width') return false;
  return true;
}

/** @internal One long function, for the same reason as ShapeWriter's `add`. */
export function writeStroke(writer: ShapeWriter, given: unknown): void {
  if (isSimple(given)) {
    const { color = 0, width = 1 } = given;
    if (!isLength(width)) throw badLength(width, 'width');
    const at = writer.paint(OPERATION_TYPE.stroke, color, 'color', 0);
    heap.f64[(at >> 3) + OPERATION.width] = width;
    return;
  }
  const isStyle = isPlainObject(given) && given.stops === undefined && given.texture === undefined;
  const style = isStyle ? checkOptions(given as StrokeStyle, 'stroke()', STROKE_KEYS) : NO_STYLE;
  const { width = 1, cap, join, align, space } = style;
  const color = isStyle ? style.color : given;
  if (!isLength(width)) throw badLength(width, 'width');
  const capIndex = cap === undefined ? 0 : checkChoice(cap, 'cap', CAP_NAMES);
  const joinIndex = join === undefined ? 0 : checkChoice(join, 'join', JOIN_NAMES);
  const alignIndex = align === undefined ? 0 : checkChoice(align, 'align', ALIGN_NAMES);
  const spaceIndex = space === undefined ? 0 : checkChoice(space, 'space', SPACES);
  const isPlain =
    style.dash === undefined &&
    style.miterLimit === undefined &&
    style.hitWidth === undefined &&
    style.dashOffset === undefined;
  const extras = isPlain ? 0 : checkExtras(style);

  const at = writer.paint(OPERATION_TYPE.stroke, color === undefined ? 0 : color, 'color', extras);
  const { u8, f64 } = heap;
  f64[(at >> 3) + OPERATION.width] = width;
  u8[at + OPERATION.cap] = capIndex;
  u8[at + OPERATION.join] = joinIndex;
  u8[at + OPERATION.align] = alignIndex;
  u8[at + OPERATION.isOnScreen] = spaceIndex;
  if (extras > 0) writeExtras(writer.extrasOf(at), extras, style);
}

/** @internal */
export function writeShadow(writer: ShapeWriter, given: ShadowStyle = NO_STYLE): void {
  const {
    color = '#0008',
    blur = 8,
    offsetX = 0,
    offsetY = 0,
  } = checkOptions(given, 'shadow()', SHADOW_KEYS);
  if (!isLength(blur)) throw badLength(blur, 'blur');
  if (typeof offsetX !== 'number' || !isLength(Math.abs(offsetX)))
    throw invalid('offsetX', 'a finite number', offsetX);
  if (typeof offsetY !== 'number' || !isLength(Math.abs(offsetY)))
    throw invalid('offsetY', 'a finite number', offsetY);
  parseColor(color, 'color');
  const at = writer.paint(OPERATION_TYPE.shadow, color, 'color', 2);
  const { f64 } = heap;
  f64[(at >> 3) + OPERATION.width] = blur;
  f64[writer.extrasOf(at)] = offsetX;
  f64[writer.extrasOf(at) + 1] = offsetY;
}
