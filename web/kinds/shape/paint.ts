// Colours and gradients. A gradient's colours are a texture one texel high, so that it batches as a
// sprite would; a plain colour uses one white texel.
import {
  checkChoice,
  checkFinite,
  checkOptions,
  invalid,
  isPlainObject,
} from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import type { Node } from '../../core/scene/node.js';
import { snapshot } from '../../core/textures/snapshot.js';
import { Texture } from '../../core/textures/texture.js';
import { whiteTexture } from '../../core/textures/white.js';
import { wasm } from '../../core/wasm/runtime.js';
import { putMesh } from '../../core/wasm/scratch.js';
import { FLOATS_PER_VERTEX, type Triangles } from './triangulate.js';

/** Colours that are spread evenly, or pairs of an offset from 0 to 1 and a colour. */
export type GradientStops = readonly Color[] | readonly (readonly [number, Color])[];

export type Gradient =
  | { type: 'linear'; x0: number; y0: number; x1: number; y1: number; stops: GradientStops }
  | { type: 'radial'; x: number; y: number; radius: number; stops: GradientStops };

/** @internal What wasm needs to paint with. */
export interface Paint {
  /** Solid, linear or radial. */
  type: number;
  color: number;
  ramp: Texture;
  line: [x0: number, y0: number, x1: number, y1: number];
}

type Stop = [offset: number, argb: number];

// The shader needs a ramp to span its image, and this is also the width of the shared atlas.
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
export function parsePaint(given: unknown, name: string): Paint {
  if (!isPlainObject(given)) {
    return { type: 0, color: parseColor(given, name), ramp: whiteTexture(), line: [0, 0, 0, 0] };
  }
  if ('color' in given)
    throw invalid(name, "a colour, with any alpha in it as in '#f008', or a gradient", given);
  const radial = checkChoice(given.type, "A gradient's type", ['linear', 'radial']) === 1;
  const keys = radial ? ['x', 'y', 'radius'] : ['x0', 'y0', 'x1', 'y1'];
  checkOptions(given, `A ${String(given.type)} gradient`, ['type', ...keys, 'stops']);
  const [x = 0, y = 0, a = 0, b = 0] = keys.map((key) =>
    checkFinite(given[key], `A gradient's ${key}`),
  );
  if (radial && a < 0) throw invalid("A gradient's radius", '0 or more', a);
  const stops = checkStops(given.stops);
  const line: Paint['line'] = radial ? [x, y, x + a, y] : [x, y, a, b];
  // As in Canvas 2D, a gradient of no length paints nothing.
  if (line[2] === x && line[3] === y) return parsePaint('transparent', name);
  return { type: radial ? 2 : 1, color: -1, ramp: rampFor(stops), line };
}

/** @internal The caller must keep `paint` for as long as the node shows it. */
export function addTriangles(
  node: Node,
  { vertices, indices, thickness }: Triangles,
  paint: Paint,
): void {
  putMesh(vertices, indices);
  const count = vertices.length / FLOATS_PER_VERTEX;
  wasm.addShapeTriangles(
    node.$id,
    count,
    indices.length,
    thickness,
    paint.type,
    paint.color >>> 0,
    paint.ramp.$frame,
    ...paint.line,
  );
}
