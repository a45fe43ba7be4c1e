export type { BitmapFont } from './bitmap-font.js';
export type { GlyphMetrics } from './font-file.js';
export type { TextAlign, TextShadow, TextStroke } from './label-style.js';
export { Label, type LabelProperties } from './label.js';
export type { Overflow } from './layout.js';
export { loadBitmapFont, type LoadBitmapFontOptions } from './load.js';
