// A label's properties: what each takes, and what it starts as.
import {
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
import { BitmapFont } from './bitmap-font.js';
import { type Overflow, OVERFLOWS } from './layout.js';

const ALIGNS = ['start', 'end', 'left', 'center', 'right'] as const;
export type TextAlign = (typeof ALIGNS)[number];

export interface TextStroke {
  color: Color;
  /** As in Canvas 2D, half of it lies outside the letters. */
  width: number;
}

export interface TextShadow {
  color: Color;
  /** The standard deviation, as for a DropShadowFilter. */
  blur: number;
  offsetX: number;
  offsetY: number;
}

export interface LabelStyle {
  text: string;
  font: BitmapFont | null;
  fontFamily: string;
  fontSize: number | null;
  fontWeight: 'normal' | 'bold' | number;
  fontStyle: 'normal' | 'italic';
  color: Color;
  align: TextAlign;
  lineHeight: number | null;
  maxWidth: number | null;
  maxHeight: number | null;
  maxLines: number | null;
  overflow: Overflow;
  stroke: Readonly<TextStroke> | null;
  shadow: Readonly<TextShadow> | null;
  anchorX: number;
  anchorY: number;
}

export const DEFAULT_STYLE: Readonly<LabelStyle> = {
  text: '',
  font: null,
  fontFamily: 'sans-serif',
  fontSize: null,
  fontWeight: 'normal',
  fontStyle: 'normal',
  color: 0xffffff,
  align: 'start',
  lineHeight: null,
  maxWidth: null,
  maxHeight: null,
  maxLines: null,
  overflow: 'grow',
  stroke: null,
  shadow: null,
  anchorX: 0,
  anchorY: 0,
};

const MAX_CHARACTERS = 100_000;
const MAX_LENGTH = 1e6;

type Check = (value: unknown, name: string) => unknown;

const orNull =
  (check: Check): Check =>
  (value, name) =>
    value === null || value === Infinity ? null : check(value, name);
const oneOf =
  (choices: readonly string[]): Check =>
  (value, name) =>
    choices[checkChoice(value, name, choices)];
const length: Check = (value, name) => checkEased(value, name, 0, MAX_LENGTH);
const color: Check = (value, name) => (parseColor(value, name), value);

function fields(defaults: object, checks: Record<string, Check>): Check {
  return (value, name) => {
    const keys = Object.keys(defaults);
    if (!isPlainObject(value))
      throw invalid(name, `null or an object with ${keys.join(', ')}`, value);
    const given: Record<string, unknown> = checkOptions(value, name, keys);
    const entries = Object.entries(defaults).map(([key, usual]) => [
      key,
      checks[key]!(given[key] ?? usual, `${name}.${key}`),
    ]);
    return Object.freeze(Object.fromEntries(entries) as object);
  };
}

/** Each returns the value to keep, or throws. */
export const STYLE_CHECKS: Record<keyof LabelStyle, Check> = {
  text(value, name) {
    const text = Number.isFinite(value) ? String(value) : value;
    if (typeof text !== 'string') throw invalid(name, 'a string or a finite number', value);
    if (text.length <= MAX_CHARACTERS) return text;
    throw invalid('The length of text', `at most ${MAX_CHARACTERS}`, text.length);
  },
  font: orNull((value, name) => {
    if (value instanceof BitmapFont) return value.$checkAlive();
    throw invalid(name, 'null or a font from loadBitmapFont() (for others, use fontFamily)', value);
  }),
  fontFamily(value, name) {
    if (typeof value === 'string' && /[^\s,]/.test(value) && !/\d(px|pt|r?em)\s|[\n\r]/.test(value))
      return value;
    throw invalid(name, "names such as 'Georgia, serif', with no size", value);
  },
  fontSize: orNull((value, name) => checkPositive(value, name, MAX_LENGTH)),
  fontWeight(value, name) {
    if (value === 'normal' || value === 'bold') return value;
    if (Number(value) >= 1 && Number(value) <= 1000 && value !== true) return Number(value);
    throw invalid(name, "'normal', 'bold' or a number from 1 to 1000", value);
  },
  fontStyle: oneOf(['normal', 'italic']),
  color,
  align: oneOf(ALIGNS),
  lineHeight: orNull((value, name) => checkPositive(value, name, MAX_LENGTH)),
  maxWidth: orNull(length),
  maxHeight: orNull(length),
  maxLines: orNull((value, name) => Math.floor(checkRange(value, name, 1, MAX_CHARACTERS))),
  overflow: oneOf(OVERFLOWS),
  stroke: orNull(fields({ color: 0, width: 2 }, { color, width: length })),
  shadow: orNull(
    fields(
      { color: '#00000080', blur: 0, offsetX: 2, offsetY: 2 },
      { color, blur: length, offsetX: checkFinite, offsetY: checkFinite },
    ),
  ),
  anchorX: checkFinite,
  anchorY: checkFinite,
};
