// Numbers, lengths, colours and transforms. As in a browser, one that is not valid counts as absent.
import { parseColor } from '../../../core/color.js';
import { MAX_COORDINATE } from '../../../generated/constants.js';
import type { Viewport } from './drawing.js';
import {
  type Box,
  boxAt,
  heightOf,
  IDENTITY,
  type Matrix,
  multiply,
  rotation,
  scaling,
  translation,
  widthOf,
} from './geometry.js';

export const DEGREE = Math.PI / 180;

const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/gi;
const LENGTH = new RegExp(`^\\s*(${NUMBER.source})([a-z]*|%)\\s*$`, 'i');
const DIMENSION = new RegExp(`(?<![\\w.])${NUMBER.source}(?:[a-z]+|%)`, 'gi');
const CALCULATION = /^\s*(calc|min|max|clamp)\(/i;
const PIXELS = new Map(
  Object.entries({
    '': 1,
    px: 1,
    pt: 4 / 3,
    pc: 16,
    in: 96,
    cm: 96 / 2.54,
    mm: 96 / 25.4,
    q: 96 / 101.6,
    rem: 16,
  }),
);
const FONT_SHARES = new Map(Object.entries({ em: 1, ex: 0.5, ch: 0.5 }));

type Given = string | null | undefined;

export const isInRange = (value: number): boolean => Math.abs(value) <= MAX_COORDINATE;

export const readNumbers = (text: Given): number[] => text?.match(NUMBER)?.map(Number) ?? [];

/** With each length in it as pixels, for the browser, which does not know what they refer to. */
export function inPixels(text: string, whole: number, fontSize: number): string {
  return text.replace(DIMENSION, (given) => {
    const length = readLength(given, whole, fontSize);
    return length === undefined ? given : `${length}px`;
  });
}

/** The browser works out a `calc()` or the like, as the argument of a transform. */
function calculate(text: string, whole: number, fontSize: number): number | undefined {
  const sum = inPixels(text, whole, fontSize);
  const matrix = parseMatrix(
    sum.includes('px') ? `translateX(${sum})` : `matrix(1,0,0,1,${sum},0)`,
  );
  return matrix && isInRange(matrix[4]) ? matrix[4] : undefined;
}

/** In user units. A percentage is of `whole`. */
export function readLength(text: Given, whole: number, fontSize: number): number | undefined {
  const match = text && LENGTH.exec(text);
  if (!match) return text && CALCULATION.test(text) ? calculate(text, whole, fontSize) : undefined;
  const unit = match[2]!.toLowerCase();
  const size = unit === '%' ? whole / 100 : (PIXELS.get(unit) ?? fontSize * FONT_SHARES.get(unit)!);
  const length = Number(match[1]) * size;
  return isInRange(length) ? length : undefined;
}

/** An opacity or an offset, from 0 to 1. */
export function readShare(text: Given, usual = 1): number {
  return Math.min(Math.max(readLength(text, 1, NaN) ?? usual, 0), 1);
}

/** As 0xAARRGGBB. */
export function readColor(text: string): number | undefined {
  // The commonest forms spare the browser's parser, which paints a pixel for each new colour.
  if (/^#[\da-f]{6}$/i.test(text)) return parseInt(text.slice(1), 16) | 0xff000000;
  const channels = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(text)?.slice(1);
  if (channels)
    return channels.reduce((bits, each) => (bits << 8) | Math.min(Number(each), 255), 0xff);
  try {
    return parseColor(text.replace(/\s+icc-color\(.*/, ''), 'A colour');
  } catch {
    return undefined;
  }
}

export const isPaint = (text: string): boolean =>
  /^(none$|url\(|currentcolor$|context-)/i.test(text) || readColor(text) !== undefined;

function stepOf(name: string, numbers: number[]): Matrix | undefined {
  const [a = 0, b, c = 0] = numbers;
  switch (`${name} ${numbers.length}`) {
    case 'matrix 6':
      return numbers as unknown as Matrix;
    case 'translate 1':
    case 'translate 2':
      return translation(a, b ?? 0);
    case 'scale 1':
    case 'scale 2':
      return scaling(a, b);
    case 'rotate 1':
    case 'rotate 3':
      return multiply(translation(b ?? 0, c), rotation(a * DEGREE), translation(-(b ?? 0), -c));
    case 'skewX 1':
      return [1, 0, Math.tan(a * DEGREE), 1, 0, 0];
    case 'skewY 1':
      return [1, Math.tan(a * DEGREE), 0, 1, 0, 0];
    default:
      return undefined;
  }
}

/** The syntax of attributes, which has no units. */
export function readTransform(text: Given): Matrix {
  let matrix = IDENTITY;
  for (const part of text?.split(')') ?? []) {
    const [name, numbers] = part.split('(');
    if (numbers === undefined) break;
    const step = stepOf(name!.replace(',', '').trim(), readNumbers(numbers));
    if (!step) return IDENTITY;
    matrix = multiply(matrix, step);
  }
  return matrix;
}

function parseMatrix(css: string): Matrix | undefined {
  try {
    const { a, b, c, d, e, f } = new DOMMatrix(css);
    return [a, b, c, d, e, f];
  } catch {
    return undefined;
  }
}

// One argument of a function, or one value of a list, with any `calc()` in it.
const ARGUMENT = /(?:[^\s,()]|\((?:[^()]|\([^()]*\))*\))+/g;

/** The syntax of CSS. Percentages in a translation are of `box`. */
export function readCssTransform(text: string, box: Box, fontSize: number): Matrix {
  const resolved = text.replace(ARGUMENT, (call) => {
    const [, name, list] = /^(translate\w*)\((.*)\)$/s.exec(call) ?? [];
    const parts = list
      ?.match(ARGUMENT)
      ?.map((part, i) =>
        inPixels(part, name === 'translateY' || i > 0 ? heightOf(box) : widthOf(box), fontSize),
      );
    return parts ? `${name}(${parts.join()})` : call;
  });
  return parseMatrix(resolved) ?? IDENTITY;
}

/** The properties `translate`, `rotate` and `scale`, as the start of a `transform`. */
export function joinTransforms(own: Record<string, string | undefined>): string {
  const calls = ['translate', 'rotate', 'scale'].map((name) => {
    const values = own[name] === 'none' ? null : own[name]?.match(ARGUMENT);
    if (!values) return '';
    if (name !== 'rotate') return `${name}(${values.slice(0, 2).join()})`;
    if (values.length === 2) return `rotate${values[0].toUpperCase()}(${values[1]})`;
    return `rotate${values.length > 2 ? '3d' : ''}(${values.join()})`;
  });
  return calls.join(' ').trim();
}

/** The move to a `transform-origin`. */
export function readOrigin(text: string, box: Box, fontSize: number): Matrix {
  const parts = text.split(/\s+/);
  const isSwapped = /top|bottom/.test(parts[0]!) || /left|right/.test(parts[1] ?? '');
  const along = (part = 'center', whole: number): number =>
    readLength(part, whole, fontSize) ??
    whole * (part === 'center' ? 0.5 : Number(/right|bottom/.test(part)));
  return translation(
    box.left + along(parts[isSwapped ? 1 : 0], widthOf(box)),
    box.top + along(parts[isSwapped ? 0 : 1], heightOf(box)),
  );
}

export function readViewBox(element: Element): Box | undefined {
  const numbers = readNumbers(element.getAttribute('viewBox'));
  const isValid =
    numbers.length === 4 && numbers.every(isInRange) && numbers[2]! > 0 && numbers[3]! > 0;
  return isValid ? boxAt(...(numbers as [number, number, number, number])) : undefined;
}

/** From an element's viewBox to a viewport at the origin, by its `preserveAspectRatio`. */
export function fitViewBox(
  element: Element,
  box: Box | undefined,
  { width, height }: Viewport,
): Matrix {
  if (!box) return IDENTITY;
  const rule = element.getAttribute('preserveAspectRatio') ?? '';
  let [x, y] = [width / widthOf(box), height / heightOf(box)];
  if (!rule.includes('none')) x = y = rule.includes('slice') ? Math.max(x, y) : Math.min(x, y);
  const share = (axis: string): number =>
    rule.includes(`${axis}Min`) ? 0 : rule.includes(`${axis}Max`) ? 1 : 0.5;
  const left = share('x') * (width - x * widthOf(box)) - x * box.left;
  const top = share('Y') * (height - y * heightOf(box)) - y * box.top;
  return [x, 0, 0, y, left, top];
}
