// A label's properties: what each takes, and what it starts as.
import {
  checkBoolean,
  checkChoice,
  checkEased,
  checkFinite,
  checkOptions,
  checkPositive,
  checkRange,
  invalid,
  isPlainObject,
} from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { copyData } from '../../core/copy-data.js';
import { type Gradient, parseGradient } from '../../core/gradient.js';
import {
  TEXT_ALIGN_NAMES,
  TEXT_JOIN_NAMES,
  TEXT_OVERFLOW_NAMES,
} from '../../generated/constants.js';
import { BitmapFont } from './bitmap-font.js';

/** How a label aligns its lines. `'start'` and `'end'` follow each paragraph's direction. */
export type TextAlign = 'start' | 'end' | 'left' | 'center' | 'right' | 'justify';
/**
 * What a label does with text that does not fit: grow downwards, cut it off, end it in "…", or
 * shrink it.
 */
export type Overflow = 'grow' | 'clamp' | 'ellipsis' | 'shrink';

/** An outline behind a label's letters. */
export interface TextStroke {
  /** The outline's colour. Black by default. */
  color: Color;
  /** The width in pixels, of which half shows outside the letters. 2 by default. */
  width: number;
  /** The shape of corners. `'round'` by default. */
  join: 'round' | 'miter' | 'bevel';
}

/** A shadow behind a label's letters. */
export interface TextShadow {
  /** Half-transparent black by default. */
  color: Color;
  /** The standard deviation in pixels. 0 by default. */
  blur: number;
  /** Pixels by which the shadow lies to the right. 2 by default. */
  offsetX: number;
  /** Pixels by which the shadow lies below. 2 by default. */
  offsetY: number;
}

/** The properties of a label that a span can override. */
export interface TextStyle {
  font?: BitmapFont | null;
  fontFamily?: string;
  fontSize?: number | null;
  fontWeight?: 'normal' | 'bold' | number;
  fontStyle?: 'normal' | 'italic';
  fontVariant?: 'normal' | 'small-caps';
  fontKerning?: 'normal' | 'none';
  color?: Color | Gradient;
  stroke?: Partial<TextStroke> | null;
  shadow?: Partial<TextShadow> | null;
  underline?: boolean;
  strikethrough?: boolean;
  letterSpacing?: number;
  wordSpacing?: number;
  lineHeight?: number | null;
}

/** The properties that belong to a label as a whole. */
export interface ParagraphStyle {
  align?: TextAlign;
  maxWidth?: number | null;
  maxHeight?: number | null;
  maxLines?: number | null;
  overflow?: Overflow;
  anchorX?: number;
  anchorY?: number;
}

/** @internal */
export type LabelStyle = Required<TextStyle & ParagraphStyle>;

/** @internal */
export const DEFAULT_STYLE: Readonly<LabelStyle> = {
  font: null,
  fontFamily: 'sans-serif',
  fontSize: null,
  fontWeight: 'normal',
  fontStyle: 'normal',
  fontVariant: 'normal',
  fontKerning: 'normal',
  color: 0xffffff,
  stroke: null,
  shadow: null,
  underline: false,
  strikethrough: false,
  letterSpacing: 0,
  wordSpacing: 0,
  lineHeight: null,
  align: 'start',
  maxWidth: null,
  maxHeight: null,
  maxLines: null,
  overflow: 'grow',
  anchorX: 0,
  anchorY: 0,
};

/** @internal In UTF-16 units. */
export const MAX_TEXT_LENGTH = 100_000;
const MAX_LENGTH = 1e6;
const DEFAULT_SIZE = 16;

/** @internal It returns the value to keep, or throws. */
export type Check = (value: unknown, name: string) => unknown;

const orNull =
  (check: Check): Check =>
  (value, name) =>
    value === null || value === Infinity ? null : check(value, name);
const oneOf =
  (choices: readonly string[]): Check =>
  (value, name) =>
    choices[checkChoice(value, name, choices)];
const length: Check = (value, name) => checkEased(value, name, 0, MAX_LENGTH);
const distance: Check = (value, name) => checkRange(value, name, -MAX_LENGTH, MAX_LENGTH);
const color: Check = (value, name) => (parseColor(value, name), value);
/** @internal */
export const checkSize: Check = (value, name) => checkPositive(value, name, MAX_LENGTH);

function fields(defaults: Record<string, unknown>, checks: Record<string, Check>): Check {
  const keys = Object.keys(defaults);
  return (value, name) => {
    if (!isPlainObject(value))
      throw invalid(name, `null or an object with ${keys.join(', ')}`, value);
    const given = checkOptions(value, name, keys);
    const kept = { ...defaults };
    for (const key in given) kept[key] = checks[key]!(given[key] ?? kept[key], `${name}.${key}`);
    return Object.freeze(kept);
  };
}

/** @internal */
export function checkLength(text: string, name: string): string {
  if (text.length <= MAX_TEXT_LENGTH) return text;
  throw invalid(`The length of ${name}`, `at most ${MAX_TEXT_LENGTH}`, text.length);
}

/** @internal */
export function checkLabelText(value: unknown, name: string): string | number {
  if (typeof value === 'string') return checkLength(value, name);
  if (Number.isFinite(value)) return value as number;
  throw invalid(name, 'a string or a finite number', value);
}

/** @internal */
export function sizeOf({ fontSize, font }: LabelStyle): number {
  return fontSize ?? font?.size ?? DEFAULT_SIZE;
}

/** @internal */
export const TEXT_CHECKS: Record<keyof TextStyle, Check> = {
  font: orNull((value, name) => {
    if (value instanceof BitmapFont) return value.$checkAlive();
    throw invalid(name, 'null or a font from loadBitmapFont() (for others, use fontFamily)', value);
  }),
  fontFamily(value, name) {
    if (typeof value === 'string' && /[^\s,]/.test(value) && !/\d(px|pt|r?em)\s|[\n\r]/.test(value))
      return value;
    throw invalid(name, "names such as 'Georgia, serif', with no size", value);
  },
  fontSize: orNull(checkSize),
  fontWeight(value, name) {
    if (value === 'normal' || value === 'bold') return value;
    if (Number(value) >= 1 && Number(value) <= 1000 && value !== true) return Number(value);
    throw invalid(name, "'normal', 'bold' or a number from 1 to 1000", value);
  },
  fontStyle: oneOf(['normal', 'italic']),
  fontVariant: oneOf(['normal', 'small-caps']),
  fontKerning: oneOf(['normal', 'none']),
  color(value, name) {
    if (!isPlainObject(value)) return color(value, name);
    parseGradient(value);
    return Object.freeze(copyData(value));
  },
  stroke: orNull(
    fields(
      { color: 0, width: 2, join: 'round' },
      { color, width: length, join: oneOf(TEXT_JOIN_NAMES) },
    ),
  ),
  shadow: orNull(
    fields(
      { color: '#00000080', blur: 0, offsetX: 2, offsetY: 2 },
      { color, blur: length, offsetX: distance, offsetY: distance },
    ),
  ),
  underline: checkBoolean,
  strikethrough: checkBoolean,
  letterSpacing: distance,
  wordSpacing: distance,
  lineHeight: orNull(checkSize),
};

/** @internal */
export const STYLE_CHECKS: Record<keyof LabelStyle, Check> = {
  ...TEXT_CHECKS,
  align: oneOf(TEXT_ALIGN_NAMES),
  maxWidth: orNull(length),
  maxHeight: orNull(length),
  maxLines: orNull((value, name) => Math.floor(checkRange(value, name, 1, MAX_TEXT_LENGTH))),
  overflow: oneOf(TEXT_OVERFLOW_NAMES),
  anchorX: checkFinite,
  anchorY: checkFinite,
};
