import { QuadrilleError } from '../../core/errors.js';
import type { Origin, Texture } from '../../core/textures/texture.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { wasm } from '../../core/wasm/runtime.js';
import type { BitmapFace, Field } from './bitmap-face.js';
import type { FontFile, GlyphMetrics } from './font-file.js';

/** A font whose glyphs come as pictures or distance fields. `loadBitmapFont` makes one. */
export class BitmapFont {
  readonly name: string;
  /** The size that it was exported at, in pixels. */
  readonly size: number;
  readonly lineHeight: number;
  /** From the top of a line to its baseline. */
  readonly base: number;
  readonly distanceField: Readonly<Field> | null;
  /** By code point, with BMFont's names. */
  readonly glyphs: ReadonlyMap<number, Readonly<GlyphMetrics>>;
  /** By the first code point, and then the second. */
  readonly kerning: ReadonlyMap<number, ReadonlyMap<number, number>>;
  /** @internal */
  readonly $face: BitmapFace;
  /** @internal */
  readonly $origin: Origin;

  #pages: Texture[] | null;

  /** @internal */
  constructor(
    file: FontFile,
    pages: Map<number, Texture>,
    field: Field | null,
    face: BitmapFace,
    origin: Origin,
  ) {
    this.$origin = origin;
    this.name = file.name;
    this.size = file.size;
    this.lineHeight = file.lineHeight;
    this.base = file.base;
    this.distanceField = field && Object.freeze({ ...field, range: Math.abs(field.range) });
    this.glyphs = file.glyphs;
    this.kerning = file.kerning;
    this.$face = face;
    this.#pages = [...pages.values()];
  }

  get destroyed(): boolean {
    return this.#pages === null;
  }

  /** Frees its images now. Labels that still have it draw nothing. A second call does nothing. */
  destroy(): void {
    if (!this.#pages) return;
    checkNotDrawing('destroy a font');
    wasm.dropAllGlyphs();
    for (const page of this.#pages) page.destroy();
    this.#pages = null;
  }

  /** @internal */
  $checkAlive(): this {
    if (this.#pages) return this;
    throw new QuadrilleError('TEXTURE_DESTROYED', 'The font was destroyed. Load it again.');
  }
}
