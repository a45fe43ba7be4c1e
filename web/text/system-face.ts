// A font that the browser shapes and draws. Text is cut into pieces that look the same alone as in
// their line, and each piece is measured and drawn once:
//
//   digits, ideographs, kana and Hangul   one by one, so that a new score or name draws nothing new
//   all else                              word by word, with its ligatures, marks and joined emoji
//   a line with right-to-left text        whole, so that the browser orders it
//
// The kerning between two pieces is measured from the characters that meet.
import { formatColor } from '../color.js';
import { addGlyph, findGlyph, TILE } from './glyph-cache.js';
import type { GlyphSink, Patch } from './glyph-sink.js';
import { RIGHT_TO_LEFT } from './line-breaks.js';
import type { Ink, Run, Typeface } from './typeface.js';

const SINGLE = String.raw`[0-9\p{Ideographic}\u3041-\u3096\u30a1-\u30fa\uac00-\ud7a3](?![\p{M}\u200d\u1160-\u11ff])`;
const PIECE = new RegExp(`${SINGLE}| |(?:(?!${SINGLE})[^ ])+`, 'gu');
const HAS_OWN_COLORS = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]/u;
// Browsers place glyphs by quarters of a pixel.
const PHASES = 4;
const MOST_MEASUREMENTS = 20_000;
// In texels. A wider one would take seconds to draw.
const WIDEST_BLUR = 64;

interface Piece {
  text: string;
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
}

let shared: OffscreenCanvasRenderingContext2D | undefined;
let sharedFont = '';
let faceCount = 0;

function contextFor(font: string, rightToLeft: boolean): OffscreenCanvasRenderingContext2D {
  shared ??= new OffscreenCanvas(TILE, TILE).getContext('2d', { willReadFrequently: true })!;
  if (sharedFont !== font) shared.font = sharedFont = font;
  shared.direction = rightToLeft ? 'rtl' : 'ltr';
  shared.textAlign = 'left';
  return shared;
}

/** `x` and `y` are where its baseline starts, in texels from the picture's top left. */
function paint(context: OffscreenCanvasRenderingContext2D, piece: Piece, ink: Ink, density: number, x: number, y: number): void {
  const color = piece.hasOwnColors && ink.fills ? formatColor(ink.color | 0xff000000) : 0xffffff;
  context.fillStyle = context.strokeStyle = `#${color.toString(16).padStart(6, '0')}`;
  // For a shadow, the text itself is drawn out of sight.
  const aside = ink.blur === null ? 0 : Math.ceil((piece.right - piece.left + ink.strokeWidth + 4) * density) + 2 * TILE;
  context.shadowColor = aside > 0 ? '#fff' : '#0000';
  context.shadowOffsetX = aside;
  context.shadowBlur = 2 * Math.min((ink.blur ?? 0) * density, WIDEST_BLUR);
  context.setTransform(density, 0, 0, density, x - aside, y);
  if (ink.strokeWidth > 0) {
    context.lineWidth = ink.strokeWidth;
    context.lineJoin = 'round';
    context.strokeText(piece.text, 0, 0);
  }
  if (ink.fills) context.fillText(piece.text, 0, 0);
  context.shadowColor = '#0000';
  context.resetTransform();
}

export class SystemFace implements Typeface {
  readonly lineHeight: number;
  readonly baseline: number;
  readonly ellipsis = '…';

  readonly #id = faceCount++;
  readonly #pieces = new Map<string, Piece>();
  readonly #kerning = new Map<number, number>();

  /** `font` is as in CSS. */
  constructor(
    private readonly font: string,
    readonly size: number,
  ) {
    const metrics = contextFor(font, false).measureText(' ');
    this.baseline = metrics.fontBoundingBoxAscent;
    this.lineHeight = this.baseline + metrics.fontBoundingBoxDescent;
  }

  shape(text: string, rightToLeft: boolean): Run {
    const parts = rightToLeft || RIGHT_TO_LEFT.test(text) ? [text] : (text.match(PIECE) ?? []);
    const pieces = parts.map((part) => this.#piece(part, rightToLeft));
    let width = 0;
    const starts = pieces.map((piece, i) => {
      if (i > 0) width += this.#kern(pieces[i - 1]!.last, piece.first);
      return (width += piece.advance) - piece.advance;
    });
    return { width, emit: (x, y, ink, sink) => this.#emit(pieces, starts, x, y, ink, sink) };
  }

  #piece(text: string, rightToLeft: boolean): Piece {
    const key = rightToLeft ? `\n${text}` : text;
    let piece = this.#pieces.get(key);
    if (piece) return piece;
    const metrics = contextFor(this.font, rightToLeft).measureText(text);
    piece = {
      text,
      rightToLeft,
      hasOwnColors: HAS_OWN_COLORS.test(text),
      first: text.codePointAt(0) ?? 0,
      last: [...text.slice(-2)].pop()?.codePointAt(0) ?? 0,
      advance: metrics.width,
      left: -metrics.actualBoundingBoxLeft,
      top: -metrics.actualBoundingBoxAscent,
      right: metrics.actualBoundingBoxRight,
      bottom: metrics.actualBoundingBoxDescent,
    };
    if (this.#pieces.size === MOST_MEASUREMENTS) this.#pieces.clear();
    this.#pieces.set(key, piece);
    return piece;
  }

  #kern(first: number, second: number): number {
    const key = first * 0x110000 + second;
    let amount = this.#kerning.get(key);
    if (amount !== undefined) return amount;
    const advance = (...codes: number[]): number => this.#piece(String.fromCodePoint(...codes), false).advance;
    amount = contextFor(this.font, false).measureText(String.fromCodePoint(first, second)).width;
    amount -= advance(first) + advance(second);
    if (this.#kerning.size === MOST_MEASUREMENTS) this.#kerning.clear();
    this.#kerning.set(key, amount);
    return amount;
  }

  #emit(pieces: Piece[], starts: number[], x: number, y: number, ink: Ink, sink: GlyphSink): void {
    const { density, area } = sink;
    const prefix = `${this.#id} ${density} ${ink.strokeWidth} ${ink.blur} `;
    // Hinting may move ink by up to a pixel of the size that it was measured at.
    const margin = (1 + ink.strokeWidth / 2) * density + 3 * Math.min((ink.blur ?? 0) * density, WIDEST_BLUR) + 1;
    const baseline = Math.round(y * density);
    for (let i = 0; i < pieces.length; i++) {
      const piece = pieces[i]!;
      if (piece.right <= piece.left || piece.text === ' ') continue;
      const quarters = Math.round(x * density) * PHASES + Math.round(starts[i]! * density * PHASES);
      const start = Math.floor(quarters / PHASES);
      const phase = quarters - start * PHASES;
      const left = Math.floor(piece.left * density - margin);
      const top = Math.floor(piece.top * density - margin);
      const right = Math.ceil(piece.right * density + margin);
      const bottom = Math.ceil(piece.bottom * density + margin);
      const isColored = piece.hasOwnColors && ink.fills && ink.blur === null;
      const key = `${prefix}${phase}${piece.rightToLeft ? '<' : '>'}${isColored ? ink.color : ''} ${piece.text}`;
      const color = isColored ? ink.color | 0xffffff : ink.color;

      const firstTile = (from: number, wanted: number): number => from + Math.max(0, Math.floor((wanted - from) / TILE)) * TILE;
      for (let v = firstTile(top, area[1] - baseline); v < Math.min(bottom, area[3] - baseline); v += TILE) {
        for (let u = firstTile(left, area[0] - start); u < Math.min(right, area[2] - start); u += TILE) {
          const tileKey = u === left && v === top ? key : `${u},${v},${key}`;
          const size = [Math.min(TILE, right - u), Math.min(TILE, bottom - v)] as const;
          const patch = findGlyph(tileKey) ?? this.#draw(tileKey, piece, ink, density, phase / PHASES - u, -v, size);
          if (patch) sink.add(patch, start + u, baseline + v, color);
        }
      }
    }
  }

  #draw(key: string, piece: Piece, ink: Ink, density: number, x: number, y: number, size: readonly [number, number]): Patch | undefined {
    const context = contextFor(this.font, piece.rightToLeft);
    context.clearRect(0, 0, ...size);
    paint(context, piece, ink, density, x, y);
    return addGlyph(key, context.getImageData(0, 0, ...size));
  }
}
