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
import { type Gradient, paintRamp, parseGradient, type Stop } from '../../core/gradient.js';
import { checkTexture, refusePolygon } from '../../core/scene/textured.js';
import { snapshot } from '../../core/textures/snapshot.js';
import { Texture } from '../../core/textures/texture.js';
import { PAINT_TYPE, SPREAD_NAMES } from '../../generated/constants.js';

/** Where a pattern's picture or a gradient lies in the node. A `DOMMatrix` has the second form. */
export type PatternTransform =
  | {
      /** Moves it to the right. */
      x?: number;
      /** Moves it down. */
      y?: number;
      /** Radians, clockwise. */
      rotation?: number;
      /** Scales both axes. */
      scale?: number;
      /** The horizontal scale. */
      scaleX?: number;
      /** The vertical scale. */
      scaleY?: number;
    }
  | {
      /** The x of the transformed x axis. */
      a: number;
      /** The y of the transformed x axis. */
      b: number;
      /** The x of the transformed y axis. */
      c: number;
      /** The y of the transformed y axis. */
      d: number;
      /** The translation in x. */
      e: number;
      /** The translation in y. */
      f: number;
    };

/** A texture to paint a shape with. */
export interface Pattern {
  /** The image, which can be an atlas frame. Its top left is at the node's origin. */
  texture: Texture;
  /** Moves, rotates or scales the image. */
  transform?: PatternTransform;
  /** True by default. False paints the image once, and leaves the rest transparent. */
  repeat?: boolean;
}

/** A gradient, with the options that shapes take and labels do not. */
export type ShapeGradient = Gradient & {
  /** Moves, rotates or stretches the gradient. */
  transform?: PatternTransform;
  /** What is painted beyond the gradient's ends. `'pad'`, the default, extends the end colours. */
  spread?: (typeof SPREAD_NAMES)[number];
  /** The x at which a radial gradient starts, inside its circle. By default, the centre's. */
  focusX?: number;
  /** The y at which a radial gradient starts, inside its circle. By default, the centre's. */
  focusY?: number;
};

/** What a shape is painted with: a colour, a gradient or a pattern. */
export type FillStyle = Color | ShapeGradient | Pattern;

/** @internal A gradient or a pattern, with the PaintSettings of src/kinds/shape/shape.h. */
export interface Paint {
  type: number;
  texture: Texture;
  isOpaque: boolean;
  repeats: boolean;
  placement: number[];
  spread: number;
  focus: number;
  /** As it was given. */
  source: ShapeGradient | Pattern;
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
  const ownKeys = ['transform', 'spread', ...(given.type === 'radial' ? ['focusX', 'focusY'] : [])];
  const { isRadial, x, y, stops, ...vector } = parseGradient(given, ownKeys);
  const { transform, spread = 'pad', focusX = x, focusY = y } = given;
  const toFocusX = checkFinite(focusX, "A gradient's focusX") - x;
  const toFocusY = checkFinite(focusY, "A gradient's focusY") - y;
  const away = Math.hypot(toFocusX, toFocusY);
  // The shader takes the focus to be on the x axis, so that axis is turned towards it.
  const focus = away > 0 && vector.across > 0 ? away / vector.across : 0;
  const [across, down] = focus
    ? [toFocusX / focus, toFocusY / focus]
    : [vector.across, vector.down];
  const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = placementOf(transform, 'A gradient');
  const turned = (u: number, v: number): number[] => [a * u + c * v, b * u + d * v];
  return {
    type: isRadial ? PAINT_TYPE.radial : PAINT_TYPE.linear,
    texture: rampFor(stops),
    isOpaque: stops.every(([, argb]) => argb >>> 24 === 255),
    repeats: false,
    placement: [
      ...turned(across, down),
      ...turned(-down, across),
      a * x + c * y + e,
      b * x + d * y + f,
    ],
    spread: checkChoice(spread, "A gradient's spread", SPREAD_NAMES),
    focus: Math.min(focus, 1),
    source: copyData(transform ? { ...given, transform: { a, b, c, d, e, f } } : given) as Gradient,
  };
}

function placementOf(transform: unknown, owner: string): number[] {
  const number = (value: unknown, key: string): number =>
    checkFinite(value, `A transform's ${key}`);
  if (typeof transform === 'object' && transform !== null && 'a' in transform)
    return [...'abcdef'].map((key) => number(Reflect.get(transform, key), key));
  const keys = ['x', 'y', 'rotation', 'scale', 'scaleX', 'scaleY'];
  const given = checkOptions(
    transform as Record<string, number> | undefined,
    `${owner}'s transform`,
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
  const placement = placementOf(transform, 'A pattern');
  const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = placement;
  return {
    type: PAINT_TYPE.pattern,
    texture: texture!,
    isOpaque: false,
    repeats: checkBoolean(repeat, 'repeat'),
    placement,
    spread: 0,
    focus: 0,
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
