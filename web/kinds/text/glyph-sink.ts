// Gathers one label's glyphs, as the Glyph of src/kinds/text/glyph_builder.h.
import { heap, wasm } from '../../core/wasm/runtime.js';
import { GLYPH_WORDS } from '../../generated/constants.js';

export type Edges = [left: number, top: number, right: number, bottom: number];

/** A rectangle of an image. */
export interface Patch {
  image: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A distance field's kind and range, and how far its edge is moved out and fades, in texels. */
export type FieldEdge = readonly [kind: number, range: number, spread: number, fade: number];
const NO_FIELD: FieldEdge = [0, 0, 0, 0];
const NO_CROP: Edges = [-Infinity, -Infinity, Infinity, Infinity];

let words = new Uint32Array(64 * GLYPH_WORDS);
let floats = new Float32Array(words.buffer);

function inTexels(edges: Edges, scale: number): Edges {
  const { round } = Math;
  return [
    round(edges[0] * scale),
    round(edges[1] * scale),
    round(edges[2] * scale),
    round(edges[3] * scale),
  ];
}

/** It works in texels, of which there are `density` to a pixel of the typeface. */
export class GlyphSink {
  #used = 0;

  readonly area: Edges;
  private readonly crop: Edges;

  /** Only what meets `area` is needed, and what is outside `crop` is cut away. Both are in units. */
  constructor(
    readonly density: number,
    private readonly texelsToUnit: number,
    area: Edges,
    crop: Edges | null,
  ) {
    this.area = inTexels(area, texelsToUnit);
    this.crop = crop ? inTexels(crop, texelsToUnit) : NO_CROP;
  }

  add(patch: Patch, left: number, top: number, color: number, field = NO_FIELD): void {
    const { crop, texelsToUnit } = this;
    const x0 = Math.max(left, crop[0]);
    const x1 = Math.min(left + patch.width, crop[2]);
    const y1 = Math.min(top + patch.height, crop[3]);
    if (x1 <= x0 || y1 <= top) return;
    if (this.#used === words.length) {
      const full = words;
      words = new Uint32Array(2 * full.length);
      floats = new Float32Array(words.buffer);
      words.set(full);
    }
    const at = this.#used;
    this.#used += GLYPH_WORDS;
    words[at] = patch.image;
    words[at + 1] = color;
    floats[at + 2] = x0 / texelsToUnit;
    floats[at + 3] = top / texelsToUnit;
    floats[at + 4] = x1 / texelsToUnit;
    floats[at + 5] = y1 / texelsToUnit;
    floats[at + 6] = patch.x + x0 - left;
    floats[at + 7] = patch.y;
    floats[at + 8] = patch.x + x1 - left;
    floats[at + 9] = patch.y + y1 - top;
    for (let i = 0; i < 4; i++) floats[at + 10 + i] = field[i]!;
  }

  send(node: number): void {
    const at = wasm.scratchAddress(this.#used) >> 2;
    const { u32 } = heap;
    for (let i = 0; i < this.#used; i++) u32[at + i] = words[i]!;
    wasm.setGlyphs(node, this.#used / GLYPH_WORDS);
  }
}
