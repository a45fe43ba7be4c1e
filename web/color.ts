import { invalid } from './checks.js';

/** `0xRRGGBB`, or any CSS colour such as `'tomato'` or `'rgb(0 0 0 / 50%)'`. */
export type Color = number | string;

const EXPECTED = 'a whole number from 0 to 0xFFFFFF or a CSS colour';
const CACHE_SIZE = 4096;

const cache = new Map<string, number>();
let swatch: OffscreenCanvasRenderingContext2D | null = null;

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
  const rgba = new DataView(context.getImageData(0, 0, 1, 1).data.buffer).getUint32(0);
  if (cache.size === CACHE_SIZE) cache.clear();
  const argb = (rgba << 24) | (rgba >>> 8);
  cache.set(css, argb);
  return argb;
}

/** The colour as the bits 0xAARRGGBB, signed, which keeps opaque colours small integers. */
export function parseColor(color: unknown, name: string): number {
  if (typeof color === 'string') return cache.get(color) ?? paint(color, name);
  if (typeof color !== 'number' || color !== (color & 0xffffff))
    throw invalid(name, EXPECTED, color);
  return color | 0xff000000;
}
