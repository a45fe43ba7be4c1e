import { whenCollected } from '../../core/collector.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Origin, Texture } from '../../core/textures/texture.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { wasm } from '../../core/wasm/runtime.js';
import { putDoubles } from '../../core/wasm/scratch.js';
import type { FontFile, GlyphMetrics } from './font-file.js';

export interface Field {
  /** `'sdf'` has one channel, and `'msdf'` has three. */
  type: 'sdf' | 'msdf';
  /** Within Quadrille, it is negative if the field's values fall inwards. */
  range: number;
}

/** @internal The picture that a glyph is drawn from. */
export type PageOf = (glyph: GlyphMetrics) => Texture | undefined;

function sendFont(file: FontFile, pages: Texture[], pageOf: PageOf, field: Field | null): number {
  const numbers: number[] = [];
  for (const [code, glyph] of file.glyphs) {
    const { x, y, width, height, xoffset, yoffset, xadvance } = glyph;
    numbers.push(code, pageOf(glyph)?.$image ?? 0, x, y, width, height, xoffset, yoffset, xadvance);
  }
  let pairs = 0;
  for (const [first, amounts] of file.kerning) {
    for (const [second, amount] of amounts) numbers.push(first, second, amount);
    pairs += amounts.size;
  }
  putDoubles(numbers);
  const kind = !field ? 0 : field.type === 'sdf' ? 1 : 2;
  const { size, lineHeight, base, glyphs } = file;
  const page = pages[0]?.$image ?? 0;
  return wasm.createBitmapFont(
    size,
    lineHeight,
    base,
    kind,
    field?.range ?? 0,
    page,
    glyphs.size,
    pairs,
  );
}

// Its metrics outlast destroy(), since labels that still have it keep their size.
const free = (font: number): void => wasm.destroyBitmapFont(font);

/** A font whose glyphs are images or distance fields. `loadBitmapFont` creates one. */
export class BitmapFont {
  /** The face name in the file. */
  readonly name: string;
  /** The size that it was exported at, in pixels, divided by any `resolution`. */
  readonly size: number;
  /** The distance between lines in pixels, at the font's `size`. */
  readonly lineHeight: number;
  /** Pixels from the top of a line to its baseline, at the font's `size`. */
  readonly base: number;
  /** The type and range of its distance field, or `null` for an ordinary bitmap font. */
  readonly distanceField: Readonly<Field> | null;
  /** Each glyph's metrics, by code point. */
  readonly glyphs: ReadonlyMap<number, Readonly<GlyphMetrics>>;
  /** Pixels added between two glyphs, by the first code point and then the second. */
  readonly kerning: ReadonlyMap<number, ReadonlyMap<number, number>>;
  /** @internal */
  readonly $id: number;
  /** @internal */
  readonly $origin: Origin;

  #pages: Texture[] | null;

  /** @internal */
  constructor(
    file: FontFile,
    pages: Texture[],
    pageOf: PageOf,
    field: Field | null,
    origin: Origin,
    resolution = 1,
  ) {
    this.$origin = origin;
    this.name = file.name;
    this.size = file.size / resolution;
    this.lineHeight = file.lineHeight / resolution;
    this.base = file.base / resolution;
    this.distanceField = field && Object.freeze({ ...field, range: Math.abs(field.range) });
    this.glyphs = file.glyphs;
    this.kerning = file.kerning;
    this.#pages = pages;
    this.$id = sendFont(file, pages, pageOf, field);
    whenCollected(this, free, this.$id);
  }

  /** Whether `destroy()` has been called. */
  get destroyed(): boolean {
    return this.#pages === null;
  }

  /** Frees its images now. Labels that still have it draw nothing. A second call does nothing. */
  destroy(): void {
    if (!this.#pages) return;
    checkNotDrawing('destroy a font');
    for (const page of this.#pages) page.destroy();
    this.#pages = null;
  }

  /** @internal */
  $checkAlive(): this {
    if (this.#pages) return this;
    throw new QuadrilleError('TEXTURE_DESTROYED', 'The font was destroyed. Load it again.');
  }
}
