export type { BitmapFont } from './bitmap-font.js';
export type { GlyphMetrics } from './font-file.js';
export type {
  Overflow,
  ParagraphStyle,
  TextAlign,
  TextShadow,
  TextStroke,
  TextStyle,
} from './label-style.js';
export { Label, type LabelProperties } from './label.js';
export { loadBitmapFont, type LoadBitmapFontOptions } from './load.js';
export { escapeMarkup, type TextStyles } from './markup.js';
export type { SpanStyle, TextSpan } from './spans.js';
