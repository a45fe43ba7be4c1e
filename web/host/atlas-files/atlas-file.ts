// What one atlas file says, whichever tool wrote it. Images are named here and loaded elsewhere.
import { MAX_POLYGON_VERTICES } from '../../generated/constants.js';
import type { Field, Pair } from './field.js';

const MAX_FRAMES = 100_000;
const MAX_STEPS = 1_000_000;

/** A FrameLayout of src/material/frame_layout.h. */
export interface Layout {
  origin: Pair;
  size: Pair;
  rotated: boolean;
  sourceSize: Pair;
  trimOffset: Pair;
  pivot: Pair;
  scale: number;
  borders: number[];
}

export interface AtlasFrame extends Layout {
  name: string;
  aliases: string[];
  page: number;
  /** Seconds, or 0 if the file does not say. */
  duration: number;
  texels: number[];
  indices: number[];
  /** For a slice: x, y, width and height in the source of the frame that the rest describes. */
  crop?: number[];
}

export interface Animation {
  name: string;
  /** Each is a position in this file, a name that may be in a related file, or a blank frame. */
  steps: (number | string | AtlasFrame)[];
  /** How many times an Aseprite tag plays, or 0 for ever. */
  repeat?: number;
}

export interface AtlasFile {
  /** An image is relative to the file, and empty if the file does not say. */
  pages: { image: string; premultiplied: boolean }[];
  frames: AtlasFrame[];
  slices: AtlasFrame[];
  animations: Animation[];
  /** Of all the animations. */
  stepCount: number;
  relatedFiles: string[];
}

/** From the rectangle that stretches, in a source of this size. */
export function bordersAround(centre: Field, size: Pair): number[] {
  if (!centre.exists) return [0, 0, 0, 0];
  const [[x, y], [w, h]] = [centre.pair('x', 'y'), centre.pair('w', 'h')];
  return [x, y, size[0] - x - w, size[1] - y - h].map((border) => Math.max(border, 0));
}

export function addAnimation(file: AtlasFile, root: Field, animation: Animation): void {
  file.stepCount += animation.steps.length;
  if (file.stepCount > MAX_STEPS) root.fail(`has more than ${MAX_STEPS} animation steps`);
  file.animations.push(animation);
}

// `vertices` is not read: it follows from `verticesUV`, the frame's place and its trim.
function readPolygon(source: Field): Pick<AtlasFrame, 'texels' | 'indices'> {
  const points = source.get('verticesUV');
  const triangles = source.get('triangles');
  if (!points.exists && !triangles.exists) return { texels: [], indices: [] };
  const [texels, indices] = [points.numbers(), triangles.numbers()];
  if (texels.length % 2) points.fail('must hold pairs of numbers');
  if (texels.length > 2 * MAX_POLYGON_VERTICES)
    points.fail(`has more than ${MAX_POLYGON_VERTICES} points`);
  if (indices.length % 3) triangles.fail('must hold three indices for each triangle');
  if (indices.some((index) => index !== index >>> 0 || 2 * index >= texels.length)) {
    triangles.fail('names a point that the polygon does not have');
  }
  return { texels, indices };
}

function checkPair(source: Field, noun: string, pair: Pair): void {
  if (pair[0] < 0 || pair[1] < 0) source.fail(`has a negative ${noun}`);
}

/** To the last page. Its members are named one by one, since spreading is several times slower. */
export function addFrame(
  file: AtlasFile,
  source: Field,
  { origin, size, rotated, sourceSize, trimOffset, pivot, scale, borders }: Layout,
  { name, aliases, duration }: Pick<AtlasFrame, 'name' | 'aliases' | 'duration'>,
): void {
  checkPair(source, 'position', origin);
  checkPair(source, 'size', size);
  checkPair(source, 'source size', sourceSize);
  if (file.frames.length === MAX_FRAMES) source.fail(`is past the limit of ${MAX_FRAMES} frames`);
  const { texels, indices } = readPolygon(source);
  file.frames.push({
    origin,
    size,
    rotated,
    // Some exporters write zero for a frame that is untrimmed or wholly transparent.
    sourceSize: [sourceSize[0] || Math.max(size[0], 1), sourceSize[1] || Math.max(size[1], 1)],
    trimOffset,
    pivot,
    scale,
    borders,
    name,
    aliases,
    duration,
    texels,
    indices,
    page: file.pages.length - 1,
  });
}
