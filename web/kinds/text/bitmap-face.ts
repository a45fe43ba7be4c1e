// Sets a bitmap font's glyphs side by side, with its kerning.
import type { Texture } from '../../core/textures/texture.js';
import { type FontFile, type GlyphMetrics, pictureKey } from './font-file.js';
import type { FieldEdge, GlyphSink } from './glyph-sink.js';
import type { Ink, Run, Typeface } from './typeface.js';

/** `range` is negative if the field's values fall inwards. */
export interface Field {
  type: 'sdf' | 'msdf';
  range: number;
}

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/u;
// What stands for a character that the font lacks. BMFont gives its own the id -1.
const SUBSTITUTES = [-1, 0xfffd, 0x3f];
const STROKE_COPIES = 8;

export class BitmapFace implements Typeface {
  readonly size: number;
  readonly lineHeight: number;
  readonly baseline: number;
  readonly ellipsis: string;

  constructor(
    private readonly file: FontFile,
    private readonly pages: ReadonlyMap<number, Texture>,
    private readonly field: Field | null,
  ) {
    this.size = file.size;
    this.lineHeight = file.lineHeight;
    this.baseline = file.base;
    this.ellipsis = file.glyphs.has(0x2026) ? '…' : '...';
  }

  shape(text: string): Run {
    const { glyphs, kerning } = this.file;
    const placed: [GlyphMetrics, number][] = [];
    let width = 0;
    let previous = NaN;
    for (const character of text) {
      const code = character.codePointAt(0)!;
      if (!glyphs.has(code) && INVISIBLE.test(character)) continue;
      const glyph = glyphs.get(code) ?? this.#substitute(character);
      width += kerning.get(previous)?.get(code) ?? 0;
      if (glyph && glyph.width > 0 && glyph.height > 0) placed.push([glyph, width]);
      width += glyph?.xadvance ?? this.size / 4;
      previous = code;
    }
    return { width, emit: (x, y, ink, sink) => this.#emit(placed, x, y, ink, sink) };
  }

  #substitute(character: string): GlyphMetrics | undefined {
    const codes = /\s/.test(character) ? [0x20] : SUBSTITUTES;
    return codes.map((code) => this.file.glyphs.get(code)).find(Boolean);
  }

  /** Outside its range a field is flat, so an edge can go only so far. */
  #edgeFor({ type, range }: Field, ink: Ink): FieldEdge {
    const spread = Math.min(ink.strokeWidth / 2, 0.4 * Math.abs(range));
    // A ramp this long rises as steeply as a Gaussian's edge.
    return [type === 'sdf' ? 1 : 2, range, spread, 2.5 * (ink.blur ?? 0)];
  }

  #emit(placed: [GlyphMetrics, number][], x: number, y: number, ink: Ink, sink: GlyphSink): void {
    const { strokeColor, strokeWidth, blur } = ink;
    if (blur === null && strokeWidth > 0) {
      // Pictures cannot be widened, so their stroke is a ring of copies.
      const radius = this.field ? 0 : strokeWidth / 2;
      this.#emitCopies(placed, x, y, { ...ink, color: strokeColor }, radius, sink);
    }
    this.#emitCopies(placed, x, y, blur === null ? { ...ink, strokeWidth: 0 } : ink, 0, sink);
  }

  #emitCopies(
    placed: [GlyphMetrics, number][],
    x: number,
    y: number,
    ink: Ink,
    radius: number,
    sink: GlyphSink,
  ): void {
    const edge = this.field ? this.#edgeFor(this.field, ink) : undefined;
    const align = edge ? Number : Math.round;
    for (let copy = 0; copy < (radius > 0 ? STROKE_COPIES : 1); copy++) {
      const angle = (2 * Math.PI * copy) / STROKE_COPIES;
      const left = align(x + radius * Math.cos(angle));
      const top = align(y - this.baseline + radius * Math.sin(angle));
      for (const [glyph, start] of placed) {
        const patch = {
          image: this.pages.get(pictureKey(glyph))!.$image,
          x: glyph.x,
          y: glyph.y,
          width: glyph.width,
          height: glyph.height,
        };
        sink.add(patch, left + start + glyph.xoffset, top + glyph.yoffset, ink.color, edge);
      }
    }
  }
}
