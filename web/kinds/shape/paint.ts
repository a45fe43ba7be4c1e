// Colours, gradients and patterns. A gradient's colours are a texture one texel high, so that it
// batches as a sprite would.
import {
  checkBoolean,
  checkFinite,
  checkOptions,
  invalid,
  isPlainObject,
} from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { copyData } from '../../core/copy-data.js';
import { QuadrilleError } from '../../core/errors.js';
import { type Gradient, paintRamp, parseGradient, type Stop } from '../../core/gradient.js';
import { checkTexture, refusePolygon } from '../../core/scene/textured.js';
import { snapshot } from '../../core/textures/snapshot.js';
import { Texture } from '../../core/textures/texture.js';
import { PAINT_TYPE } from '../../generated/constants.js';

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

// The width of the shared atlas.
const RAMP_TEXELS = 1024;
const KEPT_RAMPS = 128;

// The most recently used. Others last for as long as a shape holds them.
const ramps = new Map<string, Texture>();

function rampFor(stops: Stop[]): Texture {
  const key = stops.join();
  const ramp =
    ramps.get(key) ??
    Texture.$own(snapshot(paintRamp(stops, RAMP_TEXELS)), [0, 0, false, true], true);
  ramps.delete(key);
  ramps.set(key, ramp);
  if (ramps.size > KEPT_RAMPS) ramps.delete(ramps.keys().next().value!);
  return ramp;
}

function gradientPaint(given: Record<string, unknown>): Paint {
  const { isRadial, x, y, across, down, stops } = parseGradient(given);
  return {
    type: isRadial ? PAINT_TYPE.radial : PAINT_TYPE.linear,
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
  return 'texture' in given ? parsePattern(given) : gradientPaint(given);
}
