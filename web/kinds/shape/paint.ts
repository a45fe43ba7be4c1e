// Colours, gradients and patterns. A gradient's colours are a texture one texel high, so that it
// batches as a sprite would.
import {
  checkBoolean,
  checkChoice,
  checkFinite,
  checkOptions,
  invalid,
  isPlainObject,
} from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { copyData } from '../../core/copy-data.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkTexture, refusePolygon } from '../../core/scene/textured.js';
import { snapshot } from '../../core/textures/snapshot.js';
import { Texture } from '../../core/textures/texture.js';
import { PAINT_TYPE } from '../../generated/constants.js';

/** Colours that are spread evenly, or pairs of an offset from 0 to 1 and a colour. */
export type GradientStops = readonly Color[] | readonly (readonly [number, Color])[];

export type Gradient =
  | { type: 'linear'; x0: number; y0: number; x1: number; y1: number; stops: GradientStops }
  | { type: 'radial'; x: number; y: number; radius: number; stops: GradientStops };

/** Where a pattern's picture lies in the node. A `DOMMatrix` has the second form. */
export type PatternTransform =
  | { x?: number; y?: number; rotation?: number; scale?: number; scaleX?: number; scaleY?: number }
  | { a: number; b: number; c: number; d: number; e: number; f: number };

export interface Pattern {
  texture: Texture;
  transform?: PatternTransform;
  /** With `false`, the picture is there once, and all around it is clear. */
  repeat?: boolean;
}

export type FillStyle = Color | Gradient | Pattern;

/** @internal A gradient or a pattern, with the PaintSettings of src/kinds/shape/shape.h. */
export interface Paint {
  type: number;
  texture: Texture;
  isOpaque: boolean;
  repeats: boolean;
  placement: number[];
  /** As it was given. */
  source: Gradient | Pattern;
}

type Stop = [offset: number, argb: number];

// The width of the shared atlas.
const RAMP_TEXELS = 1024;
const KEPT_RAMPS = 128;

// The most recently used. Others last for as long as a shape holds them.
const ramps = new Map<string, Texture>();

/** As Canvas 2D does, it mixes colours before it premultiplies them. */
function paintRamp(stops: Stop[]): ImageData {
  const image = new ImageData(RAMP_TEXELS, 1);
  for (let x = 0, next = 0; x < image.width; x++) {
    const t = x / (RAMP_TEXELS - 1);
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

function rampFor(stops: Stop[]): Texture {
  const key = stops.join();
  const ramp =
    ramps.get(key) ?? Texture.$own(snapshot(paintRamp(stops)), [0, 0, false, true], true);
  ramps.delete(key);
  ramps.set(key, ramp);
  if (ramps.size > KEPT_RAMPS) ramps.delete(ramps.keys().next().value!);
  return ramp;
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

function parseGradient(given: Record<string, unknown>): Paint {
  const radial = checkChoice(given.type, "A gradient's type", ['linear', 'radial']) === 1;
  const keys = radial ? ['x', 'y', 'radius'] : ['x0', 'y0', 'x1', 'y1'];
  checkOptions(given, `A ${String(given.type)} gradient`, ['type', ...keys, 'stops']);
  const [x = 0, y = 0, a = 0, b = 0] = keys.map((key) =>
    checkFinite(given[key], `A gradient's ${key}`),
  );
  if (radial && a < 0) throw invalid("A gradient's radius", '0 or more', a);
  const stops = checkStops(given.stops);
  const [across, down] = radial ? [a, 0] : [a - x, b - y];
  return {
    type: radial ? PAINT_TYPE.radial : PAINT_TYPE.linear,
    texture: rampFor(stops),
    isOpaque: stops.every(([, argb]) => argb >>> 24 === 255),
    repeats: false,
    placement: [across, down, -down, across, x, y],
    source: copyData(given) as Gradient,
  };
}

function placementOf(transform: unknown): number[] {
  const number = (value: unknown, key: string): number =>
    checkFinite(value, `A transform's ${key}`);
  if (typeof transform === 'object' && transform !== null && 'a' in transform)
    return [...'abcdef'].map((key) => number(Reflect.get(transform, key), key));
  const keys = ['x', 'y', 'rotation', 'scale', 'scaleX', 'scaleY'];
  const given = checkOptions(
    transform as Record<string, number> | undefined,
    "A pattern's transform",
    keys,
  );
  for (const key in given) number(given[key] ?? 0, key);
  const { x = 0, y = 0, rotation = 0, scale = 1, scaleX = scale, scaleY = scale } = given;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y];
}

function parsePattern(given: Record<string, unknown>): Paint {
  const {
    texture,
    transform,
    repeat = true,
  } = checkOptions(given as unknown as Pattern, 'A pattern', ['texture', 'transform', 'repeat']);
  checkTexture(texture, "A pattern's texture");
  refusePolygon(texture!, 'A pattern');
  const placement = placementOf(transform);
  const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = placement;
  return {
    type: PAINT_TYPE.pattern,
    texture: texture!,
    isOpaque: false,
    repeats: checkBoolean(repeat, 'repeat'),
    placement,
    source: { texture: texture!, transform: { a, b, c, d, e, f }, repeat },
  };
}

/** @internal A plain colour is its bits, as parseColor gives them. */
export function parsePaint(given: unknown, name: string): number | Paint {
  if (typeof given !== 'object' || given === null) return parseColor(given, name);
  if (given instanceof Texture) throw invalid(name, 'a colour, a gradient or { texture }', given);
  if (!isPlainObject(given)) return parseColor(given, name);
  if ('color' in given) {
    throw new QuadrilleError(
      'INVALID_VALUE',
      `${name} needs no { color } around it. Give the colour itself, with any alpha in it as in '#f008'.`,
    );
  }
  return 'texture' in given ? parsePattern(given) : parseGradient(given);
}
