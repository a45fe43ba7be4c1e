// A font that the browser shapes and draws. Text is cut into pieces that look the same alone as in
// their line, and each piece is measured and drawn once:
//
//   digits, ideographs, kana and Hangul   one by one, so that a new score or name draws nothing new
//   all else                              word by word, with its ligatures, marks and joined emoji
//   a line with right-to-left text        whole, so that the browser orders it
//   a line with a stroke                  whole, or the strokes of pieces would overlap as it faded
//
// The kerning between two pieces is measured from the characters that meet.
import type { GlyphSink } from './glyph-sink.js';
import { RIGHT_TO_LEFT } from './line-breaks.js';
import { contextFor, type Piece, placePiece } from './piece-painter.js';
import type { Ink, Run, Typeface } from './typeface.js';

const SINGLE = String.raw`[0-9\p{Ideographic}\u3041-\u3096\u30a1-\u30fa\uac00-\ud7a3](?![\p{M}\u200d\u1160-\u11ff])`;
const PIECE = new RegExp(`${SINGLE}| |(?:(?!${SINGLE})[^ ])+`, 'gu');
const HAS_OWN_COLORS = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]/u;
const NOT_ASCII = /[^ -~]/;
const MOST_MEASUREMENTS = 20_000;

let faceCount = 0;

function standsAlone(code: number): boolean {
  return code === 0x20 || (code >= 0x30 && code <= 0x39);
}

/** What PIECE would find, several times faster. */
function splitAscii(text: string): string[] {
  const parts = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    if (!standsAlone(text.charCodeAt(end++))) {
      while (end < text.length && !standsAlone(text.charCodeAt(end))) end++;
    }
    parts.push(text.slice(start, end));
  }
  return parts;
}

class PieceRun implements Run {
  width = 0;
  readonly pieces: Piece[] = [];
  readonly starts: number[] = [];

  emit(x: number, y: number, ink: Ink, sink: GlyphSink): void {
    const { density } = sink;
    const left = Math.round(x * density);
    const baseline = Math.round(y * density);
    for (let i = 0; i < this.pieces.length; i++) {
      placePiece(this.pieces[i]!, left + this.starts[i]! * density, baseline, ink, sink);
    }
  }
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
    private readonly keepsLinesWhole: boolean,
  ) {
    const metrics = contextFor(font, false).measureText(' ');
    this.baseline = metrics.fontBoundingBoxAscent;
    this.lineHeight = this.baseline + metrics.fontBoundingBoxDescent;
  }

  shape(text: string, rightToLeft: boolean): Run {
    let parts = [text];
    const maySplit = !rightToLeft && !this.keepsLinesWhole;
    if (maySplit && !NOT_ASCII.test(text)) parts = splitAscii(text);
    else if (maySplit && !RIGHT_TO_LEFT.test(text)) parts = text.match(PIECE) ?? [];
    const run = new PieceRun();
    let last = -1;
    for (const part of parts) {
      const piece = this.#piece(part, rightToLeft);
      if (last >= 0) run.width += this.#kern(last, piece.first);
      if (piece.right > piece.left && part !== ' ') {
        run.pieces.push(piece);
        run.starts.push(run.width);
      }
      run.width += piece.advance;
      last = piece.last;
    }
    return run;
  }

  #piece(text: string, rightToLeft: boolean): Piece {
    const key = rightToLeft ? `\n${text}` : text;
    let piece = this.#pieces.get(key);
    if (piece) return piece;
    const metrics = contextFor(this.font, rightToLeft).measureText(text);
    piece = {
      key: `${this.#id} ${key}`,
      text,
      font: this.font,
      rightToLeft,
      hasOwnColors: HAS_OWN_COLORS.test(text),
      first: text.codePointAt(0) ?? 0,
      last: [...text.slice(-2)].pop()?.codePointAt(0) ?? 0,
      advance: metrics.width,
      left: -metrics.actualBoundingBoxLeft,
      top: -metrics.actualBoundingBoxAscent,
      // Firefox measures only a part of a line that changes direction.
      right: Math.max(
        metrics.actualBoundingBoxRight,
        RIGHT_TO_LEFT.test(text) ? metrics.width : -Infinity,
      ),
      bottom: metrics.actualBoundingBoxDescent,
      density: 0,
      pictures: [],
    };
    // With one box for all digits, a number that changes keeps its vertices where they are.
    if (/^\d$/.test(text)) {
      const { top, bottom } = this.#piece('0123456789', false);
      Object.assign(piece, {
        top,
        bottom,
        left: Math.min(piece.left, 0),
        right: Math.max(piece.right, Math.ceil(piece.advance)),
      });
    }
    if (this.#pieces.size >= MOST_MEASUREMENTS) this.#pieces.clear();
    this.#pieces.set(key, piece);
    return piece;
  }

  #kern(first: number, second: number): number {
    const key = first * 0x110000 + second;
    let amount = this.#kerning.get(key);
    if (amount !== undefined) return amount;
    const advance = (...codes: number[]): number =>
      this.#piece(String.fromCodePoint(...codes), false).advance;
    amount = contextFor(this.font, false).measureText(String.fromCodePoint(first, second)).width;
    amount -= advance(first) + advance(second);
    if (this.#kerning.size === MOST_MEASUREMENTS) this.#kerning.clear();
    this.#kerning.set(key, amount);
    return amount;
  }
}
