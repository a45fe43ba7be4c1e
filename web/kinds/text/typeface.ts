// What layout needs of a font, whether the browser draws it or it comes as bitmaps. Lengths are in
// the typeface's own pixels, which a label scales to its size.
import type { GlyphSink } from './glyph-sink.js';

/** Text on one line, ready to draw. */
export interface Run {
  width: number;
  /** Adds its glyphs, starting from a point on the baseline. */
  emit(x: number, y: number, ink: Ink, sink: GlyphSink): void;
}

/** How to draw a label, or its shadow. Colours are 0xAARRGGBB. */
export interface Ink {
  color: number;
  strokeColor: number;
  strokeWidth: number;
  /** Null unless it is a shadow, and then its standard deviation. */
  blur: number | null;
}

export interface Typeface {
  readonly size: number;
  readonly lineHeight: number;
  /** From the top of a line of that height. */
  readonly baseline: number;
  readonly ellipsis: string;
  shape(text: string, rightToLeft: boolean): Run;
}
