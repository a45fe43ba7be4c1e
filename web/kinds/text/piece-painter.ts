// Draws pieces of text through Canvas 2D into the glyph cache, and places them in a label. They are
// kept in white and tinted, so two pictures serve every colour, except for emoji and stroked text.
import { cssColor } from '../../core/color.js';
import { addGlyph, type CachedGlyph, findGlyph, isCurrent, TILE } from './glyph-cache.js';
import type { GlyphSink } from './glyph-sink.js';
import type { Ink } from './typeface.js';

// Browsers place glyphs by quarters of a pixel.
const PHASES = 4;
// In texels. A wider one would take seconds to draw.
const WIDEST_BLUR = 64;

/** Text that looks the same alone as in its line. */
export interface Piece {
  /** The same for equal pieces of one face, and for no others. */
  key: string;
  text: string;
  font: string;
  rightToLeft: boolean;
  hasOwnColors: boolean;
  first: number;
  last: number;
  advance: number;
  /** Its ink, from the start of its baseline. */
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** Its last plain pictures, by shade and phase. Making their keys again would be most of the cost. */
  density: number;
  pictures: (CachedGlyph | undefined)[];
}

let shared: OffscreenCanvasRenderingContext2D | undefined;
let sharedFont = '';

export function contextFor(font: string, rightToLeft: boolean): OffscreenCanvasRenderingContext2D {
  shared ??= new OffscreenCanvas(TILE, TILE).getContext('2d', { willReadFrequently: true })!;
  // eslint-disable-next-line tscompat/tscompat -- old Safari only reads it back without its weight
  if (sharedFont !== font) shared.font = sharedFont = font;
  shared.direction = rightToLeft ? 'rtl' : 'ltr';
  shared.textAlign = 'left';
  return shared;
}

function isColored(piece: Piece, ink: Ink): boolean {
  return ink.blur === null && (piece.hasOwnColors || ink.strokeWidth > 0);
}

/** Browsers give dark letters thinner edges than light ones. Green is most of a colour's light. */
function isDark(ink: Ink): boolean {
  return (ink.color & 0x8000) === 0;
}

function blurOf(ink: Ink, density: number): number {
  return Math.min((ink.blur ?? 0) * density, WIDEST_BLUR);
}

/** `x` and `y` are where its baseline starts, in texels from the picture's top left. */
function paint(
  piece: Piece,
  ink: Ink,
  density: number,
  x: number,
  y: number,
  width: number,
  height: number,
): ImageData {
  const context = contextFor(piece.font, piece.rightToLeft);
  context.clearRect(0, 0, width, height);
  context.save();
  const shade = isDark(ink) ? '#000' : '#fff';
  const styleOf = (color: number): string => (isColored(piece, ink) ? cssColor(color) : shade);
  context.fillStyle = styleOf(ink.color);
  context.strokeStyle = styleOf(ink.strokeColor);
  if (ink.blur !== null) {
    // The text itself is drawn out of sight.
    context.shadowOffsetX =
      Math.ceil((piece.right - piece.left + ink.strokeWidth + 4) * density) + 2 * TILE;
    context.shadowColor = '#fff';
    context.shadowBlur = 2 * blurOf(ink, density);
  }
  context.setTransform(density, 0, 0, density, x - context.shadowOffsetX, y);
  if (ink.strokeWidth > 0) {
    context.lineWidth = ink.strokeWidth;
    context.lineJoin = 'round';
    context.strokeText(piece.text, 0, 0);
  }
  context.fillText(piece.text, 0, 0);
  context.restore();
  const image = context.getImageData(0, 0, width, height);
  if (isDark(ink) && !isColored(piece, ink)) {
    const texels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < texels.length; i++) texels[i]! |= 0xffffff;
  }
  return image;
}

/** The start of the first tile that reaches `wanted`. */
function firstTile(from: number, wanted: number): number {
  return from + Math.max(0, Math.floor((wanted - from) / TILE)) * TILE;
}

/** `x` and `baseline` are in texels, and the second is whole. */
export function placePiece(
  piece: Piece,
  x: number,
  baseline: number,
  ink: Ink,
  sink: GlyphSink,
): void {
  const { density, area } = sink;
  const quarters = Math.round(x * PHASES);
  const start = Math.floor(quarters / PHASES);
  const phase = quarters - start * PHASES;
  // Hinting may move ink by up to a pixel of the size that it was measured at.
  const margin = (1 + ink.strokeWidth / 2) * density + 3 * blurOf(ink, density) + 1;
  const left = Math.floor(piece.left * density - margin);
  const top = Math.floor(piece.top * density - margin);
  const isPlain = ink.blur === null && ink.strokeWidth === 0 && !piece.hasOwnColors;
  const variant = phase + (isDark(ink) ? PHASES : 0);
  const known = isPlain && piece.density === density ? piece.pictures[variant] : undefined;
  if (known && isCurrent(known)) return sink.add(known, start + left, baseline + top, ink.color);

  const right = Math.ceil(piece.right * density + margin);
  const bottom = Math.ceil(piece.bottom * density + margin);
  const colors = isColored(piece, ink) ? `${ink.color},${ink.strokeColor}` : '';
  const style = `${density} ${ink.strokeWidth} ${ink.blur} ${variant} ${colors} ${piece.key}`;
  for (
    let v = firstTile(top, area[1] - baseline);
    v < Math.min(bottom, area[3] - baseline);
    v += TILE
  ) {
    for (
      let u = firstTile(left, area[0] - start);
      u < Math.min(right, area[2] - start);
      u += TILE
    ) {
      const key = `${u} ${v} ${style}`;
      const [width, height] = [Math.min(TILE, right - u), Math.min(TILE, bottom - v)];
      const glyph =
        findGlyph(key) ??
        addGlyph(key, paint(piece, ink, density, phase / PHASES - u, -v, width, height));
      if (!glyph) continue;
      sink.add(glyph, start + u, baseline + v, colors ? -1 : ink.color);
      if (!isPlain || width < right - left || height < bottom - top) continue;
      if (piece.density !== density) Object.assign(piece, { density, pictures: [] });
      piece.pictures[variant] = glyph;
    }
  }
}
