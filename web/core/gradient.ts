// Gradients, as shapes and labels take them.
import { checkChoice, checkFinite, checkOptions, invalid, isPlainObject } from './checks.js';
import { type Color, parseColor } from './color.js';

/** Colours that are spread evenly, or pairs of an offset from 0 to 1 and a colour. */
export type GradientStops = readonly Color[] | readonly (readonly [number, Color])[];

/** A linear or radial gradient, in the space of the node that it paints. */
export type Gradient =
  | {
      /** Whether it runs along a line, or outwards from a centre. */
      type: 'linear';
      /** The x at which it starts. */
      x0: number;
      /** The y at which it starts. */
      y0: number;
      /** The x at which it ends. */
      x1: number;
      /** The y at which it ends. */
      y1: number;
      /** Evenly spaced colours, or `[offset, colour]` pairs with offsets from 0 to 1. */
      stops: GradientStops;
    }
  | {
      /** Whether it runs along a line, or outwards from a centre. */
      type: 'radial';
      /** The x of its centre. */
      x: number;
      /** The y of its centre. */
      y: number;
      /** The distance from the centre at which it ends. */
      radius: number;
      /** Evenly spaced colours, or `[offset, colour]` pairs with offsets from 0 to 1. */
      stops: GradientStops;
    };

/** @internal */
export type Stop = [offset: number, argb: number];

/** @internal It runs from a point along a vector, which for a radial one is its radius. */
export interface ParsedGradient {
  isRadial: boolean;
  x: number;
  y: number;
  across: number;
  down: number;
  stops: Stop[];
}

/** @internal As Canvas 2D does, it mixes colours before it premultiplies them. */
export function paintRamp(stops: Stop[], texels: number): ImageData {
  const image = new ImageData(texels, 1);
  for (let x = 0, next = 0; x < image.width; x++) {
    const t = x / (texels - 1);
    // A stop at 0 does not count as passed at the first texel, which also colours all before it.
    while (next < stops.length && stops[next]![0] <= t && x > 0) next++;
    const [from, to] = [stops[Math.max(next - 1, 0)]!, stops[Math.min(next, stops.length - 1)]!];
    const share = from === to ? 0 : (t - from[0]) / (to[0] - from[0]);
    [16, 8, 0, 24].forEach((shift, channel) => {
      image.data[x * 4 + channel] =
        ((from[1] >>> shift) & 255) * (1 - share) + ((to[1] >>> shift) & 255) * share;
    });
  }
  return image;
}

function checkStops(stops: unknown): Stop[] {
  if (!Array.isArray(stops) || stops.length === 0)
    throw invalid('stops', 'an array of colours, or of [offset, colour]', stops);
  return stops
    .map((stop: unknown, i): Stop => {
      if (isPlainObject(stop))
        throw invalid('Each of stops', 'a colour, or [offset, colour]', stop);
      const [offset, color] = Array.isArray(stop)
        ? (stop as unknown[])
        : [i / (stops.length - 1) || 0, stop];
      if (typeof offset !== 'number' || !(offset >= 0 && offset <= 1))
        throw invalid("A stop's offset", 'a number from 0 to 1', offset);
      return [offset, parseColor(color, "A stop's colour")];
    })
    .sort((a, b) => a[0] - b[0]);
}

/** @internal */
export function parseGradient(
  given: Record<string, unknown>,
  moreKeys: string[] = [],
): ParsedGradient {
  const radial = checkChoice(given.type, "A gradient's type", ['linear', 'radial']) === 1;
  const keys = radial ? ['x', 'y', 'radius'] : ['x0', 'y0', 'x1', 'y1'];
  checkOptions(given, `A ${String(given.type)} gradient`, ['type', ...keys, 'stops', ...moreKeys]);
  const [x = 0, y = 0, a = 0, b = 0] = keys.map((key) =>
    checkFinite(given[key], `A gradient's ${key}`),
  );
  if (radial && a < 0) throw invalid("A gradient's radius", '0 or more', a);
  const [across, down] = radial ? [a, 0] : [a - x, b - y];
  return { isRadial: radial, x, y, across, down, stops: checkStops(given.stops) };
}
