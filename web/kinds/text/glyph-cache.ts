// Pictures of text that the browser has drawn. Each is a small image in the shared atlas.
//
// Labels do not say which they use. When the cache outgrows its budget, every label drops its
// glyphs; those in view ask again in their next frame; and what nobody asked for is then freed. So
// nothing that is drawn can lose its picture, and memory follows what is on the screen.
import { destroyImages, setBitmap } from '../../core/textures/images.js';
import { wasm } from '../../core/wasm/runtime.js';
import type { Patch } from './glyph-sink.js';

/** The most that a picture can be on a side, which is what the atlas takes. */
export const TILE = 256;

const LEAST_BUDGET = 1_500_000;
// What an entry costs besides its own texels.
const OVERHEAD = 256;
// Frames between the two halves of a sweep, so that each of a few renderers has its turn.
const GRACE = 4;

export interface CachedGlyph extends Patch {
  /** The last in which it was asked for. */
  sweep: number;
}

const entries = new Map<string, CachedGlyph>();
let texels = 0;
let budget = LEAST_BUDGET;
let sweep = 0;
let framesLeft = 0;

/** For a glyph that the caller has kept: false if it must be found again. */
export function isCurrent(glyph: CachedGlyph): boolean {
  return glyph.sweep === sweep;
}

export function findGlyph(key: string): CachedGlyph | undefined {
  const entry = entries.get(key);
  if (entry) entry.sweep = sweep;
  return entry;
}

/** Undefined if the page has run out of images. */
export function addGlyph(key: string, pixels: ImageData): CachedGlyph | undefined {
  const { width, height } = pixels;
  const image = wasm.createImage(width, height, 0, 0, false, true, 0);
  if (image === 0) return undefined;
  setBitmap(image, pixels);
  const entry = { image, x: 0, y: 0, width, height, sweep };
  entries.set(key, entry);
  texels += width * height + OVERHEAD;
  return entry;
}

function startSweep(): void {
  sweep++;
  wasm.dropAllGlyphs();
}

function finishSweep(): void {
  const unused: number[] = [];
  for (const [key, entry] of entries) {
    if (entry.sweep === sweep) continue;
    entries.delete(key);
    texels -= entry.width * entry.height + OVERHEAD;
    unused.push(entry.image);
  }
  destroyImages(unused);
  budget = Math.max(LEAST_BUDGET, 2 * texels);
}

/** Before each frame. */
export function tendGlyphs(): void {
  if (framesLeft > 0) {
    if (--framesLeft === 0) finishSweep();
  } else if (texels > budget) {
    startSweep();
    framesLeft = GRACE;
  }
}

/** Not during a frame. */
export function forgetGlyphs(): void {
  startSweep();
  finishSweep();
}
