import { invalid } from './checks.js';
import { QuadrilleError } from './errors.js';
import { reportSoon } from './stray-errors.js';

/** `0xRRGGBB`, or any CSS colour such as `'tomato'` or `'rgb(0 0 0 / 50%)'`. */
export type Color = number | string;

const EXPECTED = 'a number from 0 to 0xFFFFFF or a CSS colour';
const CACHE_SIZE = 4096;

const cache = new Map<string, number>();
let swatch: OffscreenCanvasRenderingContext2D | null = null;

let hasMetBadTween = false;

/**
 * Asked to go from 0xRRGGBB to a CSS colour, GSAP takes that whole number for red, and starts alpha
 * from zero. Nothing could have been meant by such a colour, so it is at least kept opaque.
 */
function isBadTween(css: string, name: string): boolean {
  if (!/^rgba\(\d{4}/.test(css)) return false;
  const message = `${name} is being tweened from a number to a CSS colour. Tween liveColor(target, '${name}') instead.`;
  if (!hasMetBadTween) reportSoon(new QuadrilleError('INVALID_VALUE', message));
  return (hasMetBadTween = true);
}

// The browser knows every CSS syntax, so it paints one pixel and that is read back.
function paint(css: string, name: string): number {
  const context = (swatch ??= new OffscreenCanvas(1, 1).getContext('2d', {
    willReadFrequently: true,
  })!);
  // An invalid colour leaves the previous one in place.
  const after = (previous: string): unknown => {
    context.fillStyle = previous;
    context.fillStyle = css;
    return context.fillStyle;
  };
  if (after('#000') !== after('#fff')) throw invalid(name, EXPECTED, css);

  context.clearRect(0, 0, 1, 1);
  context.fillRect(0, 0, 1, 1);
  const bytes = context.getImageData(0, 0, 1, 1).data;
  // A pixel forgets the colour of what is transparent, and a gradient towards it needs that.
  const exact = /^rgba\((\d+), (\d+), (\d+)/.exec(context.fillStyle as string);
  if (exact) bytes.set(exact.slice(1).map(Number));
  if (isBadTween(css, name)) bytes[3] = 255;
  const rgba = new DataView(bytes.buffer).getUint32(0);
  if (cache.size === CACHE_SIZE) cache.clear();
  const argb = (rgba << 24) | (rgba >>> 8);
  cache.set(css, argb);
  return argb;
}

/** The colour as the bits 0xAARRGGBB, signed, which keeps opaque colours small integers. */
export function parseColor(color: unknown, name: string): number {
  if (typeof color === 'string') return cache.get(color) ?? paint(color, name);
  // Fractions go, for `Math.random() * 0xffffff`. One below 1 was meant as something else.
  if (typeof color !== 'number' || !(color === 0 || (color >= 1 && color <= 0xffffff))) {
    throw invalid(name, EXPECTED, color);
  }
  return color | 0xff000000;
}

/** Red, green, blue and alpha, each from 0 to 1. */
export function colorChannels(color: unknown, name: string, premultiplied: boolean): number[] {
  const argb = parseColor(color, name);
  const alpha = (argb >>> 24) / 255;
  const factor = (premultiplied ? alpha : 1) / 255;
  return [...[16, 8, 0].map((shift) => ((argb >>> shift) & 255) * factor), alpha];
}

/** 0xRRGGBB if it is opaque, and otherwise '#rrggbbaa'. */
export function formatColor(argb: number): Color {
  return argb >>> 24 === 0xff ? argb & 0xffffff : cssColor(argb);
}

export function cssColor(argb: number): string {
  return `#${(((argb << 8) | (argb >>> 24)) >>> 0).toString(16).padStart(8, '0')}`;
}
