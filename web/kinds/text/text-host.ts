// The browser's part in text, which wasm calls. src/kinds/text/text_host.h says what each does.
import { cssColor } from '../../core/color.js';
import { QuadrilleError } from '../../core/errors.js';
import { describe } from '../../core/scene/columns.js';
import { wrapperAt } from '../../core/scene/wrappers.js';
import { drawing } from '../../core/wasm/drawing.js';
import { heap, leaveNumber, result } from '../../core/wasm/runtime.js';
import {
  TEXT_CANVAS_HEIGHT,
  TEXT_CANVAS_WIDTH,
  TEXT_JOIN_NAMES,
} from '../../generated/constants.js';
import { findLevels, segmentWord } from './segment.js';
import { systemFonts } from './system-fonts.js';

// A pair of letters is drawn at this size, in a cell of twice that in height and thrice in width.
const PROBE_SIZE = 24;
// Out of 255. Placing a letter by quarters of a pixel can change an edge by 64.
const SAME_ALPHA = 80;

// Marks give a piece its direction, since not every canvas mirrors brackets for its own `direction`.
const RIGHT_TO_LEFT_MARK = '\u200f';
// Firefox and WebKit take a joiner at the start of a text from the first font, and so part it from
// Arabic in a fallback font. So such a piece is drawn after a letter and two tatweels, which are cut off.
const JOINED_ARABIC = /^\u200d(?=\p{scx=Arabic})/u;
// Its own joiners keep the tatweels in the letter's font.
const LEAD_IN = '\u0628\u200d\u0640\u200d\u0640';

/** A canvas that remembers its font, since setting one is slow. */
class Pen {
  #context: OffscreenCanvasRenderingContext2D | undefined;
  #font = -1;
  #size = 0;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  with(font: number, size: number): OffscreenCanvasRenderingContext2D {
    const context = (this.#context ??= this.#create());
    if (font !== this.#font || size !== this.#size) {
      const { style, families, kerning } = systemFonts[font]!;
      Object.assign(context, { font: `${style} ${size}px ${families}`, fontKerning: kerning });
      [this.#font, this.#size] = [font, size];
    }
    return context;
  }

  /** Clears what it reads. */
  take(width: number, height: number): Uint8ClampedArray {
    const { data } = this.#context!.getImageData(0, 0, width, height);
    this.#context!.clearRect(0, 0, width, height);
    return data;
  }

  #create(): OffscreenCanvasRenderingContext2D {
    const canvas = new OffscreenCanvas(this.width, this.height);
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    return Object.assign(context, { textAlign: 'left', direction: 'ltr' });
  }
}

const pen = /* @__PURE__ */ new Pen(TEXT_CANVAS_WIDTH, TEXT_CANVAS_HEIGHT);
const probe = /* @__PURE__ */ new Pen(3 * PROBE_SIZE, 4 * PROBE_SIZE);
const decoder = /* @__PURE__ */ new TextDecoder('utf-16le', { ignoreBOM: true });

const bytesAt = (address: number, count: number): Uint8Array =>
  heap.u8.subarray(address, address + count);
const textAt = (address: number, length: number): string =>
  decoder.decode(bytesAt(address, 2 * length));

function measureFont(font: number, size: number): void {
  const metrics = pen.with(font, size).measureText(' ');
  leaveNumber(metrics.fontBoundingBoxAscent, 0);
  leaveNumber(metrics.fontBoundingBoxDescent, 1);
}

/** A piece as the canvas is to take it. Only one that has a lead-in has an `end`, where that starts. */
function spell(
  context: OffscreenCanvasRenderingContext2D,
  piece: string,
  isRightToLeft: boolean,
): { text: string; end?: number } {
  if (!isRightToLeft) return { text: piece };
  if (!JOINED_ARABIC.test(piece)) return { text: RIGHT_TO_LEFT_MARK + piece + RIGHT_TO_LEFT_MARK };
  const text = LEAD_IN + piece + RIGHT_TO_LEFT_MARK;
  return { text, end: context.measureText(text).width - context.measureText(LEAD_IN).width };
}

function measureText(font: number, size: number, at: number, length: number, rtl: number): void {
  const context = pen.with(font, size);
  const { text, end } = spell(context, textAt(at, length), rtl !== 0);
  const metrics = context.measureText(text);
  leaveNumber(end ?? metrics.width, 0);
  leaveNumber(-metrics.actualBoundingBoxLeft, 1);
  leaveNumber(-metrics.actualBoundingBoxAscent, 2);
  leaveNumber(end ?? metrics.actualBoundingBoxRight, 3);
  leaveNumber(metrics.actualBoundingBoxDescent, 4);
}

/** Only pixels can tell: a ligature often has the very width and bounds of its letters. */
function drawsApart(font: number, firstUnit: number, secondUnit: number): boolean {
  const context = probe.with(font, PROBE_SIZE);
  const [first, second] = [String.fromCharCode(firstUnit), String.fromCharCode(secondUnit)];
  const step = context.measureText(first + second).width - context.measureText(second).width;
  const [x, y] = [PROBE_SIZE / 3, (4 * PROBE_SIZE) / 3];
  context.fillText(first + second, x, y);
  context.fillText(first, x, y + 2 * PROBE_SIZE);
  context.fillText(second, x + step, y + 2 * PROBE_SIZE);
  const bytes = probe.take(3 * PROBE_SIZE, 4 * PROBE_SIZE);
  const half = bytes.length / 2;
  for (let i = 3; i < half; i += 4) {
    if (Math.abs(bytes[i]! - bytes[half + i]!) > SAME_ALPHA) return false;
  }
  return true;
}

/** The results hold its cell, its origin in that, and its density. */
function paintText(
  font: number,
  size: number,
  at: number,
  length: number,
  rtl: number,
  color: number,
  strokeWidth: number,
  join: number,
): void {
  const context = pen.with(font, size);
  const { text, end = Infinity } = spell(context, textAt(at, length), rtl !== 0);
  const width = Math.min(result(2), Math.ceil(result(4) + end * result(6)));
  context.save();
  context.beginPath();
  context.rect(result(0), result(1), Math.max(width, 0), result(3));
  context.clip();
  context.setTransform(result(6), 0, 0, result(6), result(0) + result(4), result(1) + result(5));
  if (strokeWidth > 0) {
    context.strokeStyle = cssColor(color);
    context.lineWidth = strokeWidth;
    context.lineJoin = TEXT_JOIN_NAMES[join]!;
    context.strokeText(text, 0, 0);
  } else {
    context.fillStyle = cssColor(color);
    context.fillText(text, 0, 0);
  }
  context.restore();
}

function reportTextLoss(slot: number, isFont: number): void {
  const label = describe(wrapperAt(slot));
  const message = isFont
    ? `The font of ${label} was destroyed, so it draws nothing. Give it another.`
    : `The texture of a span of ${label} was destroyed, so it leaves a gap. Give it another.`;
  drawing.errors.push(new QuadrilleError('TEXTURE_DESTROYED', message));
}

export const textHost = {
  segmentWord: (at: number, length: number, out: number): void =>
    segmentWord(textAt(at, length), bytesAt(out, length + 1)),
  findLevels: (at: number, length: number, out: number): void =>
    findLevels(textAt(at, length), bytesAt(out, length + 1)),
  measureFont,
  measureText,
  drawsApart,
  paintText,
  takeTextPixels: (width: number, height: number, out: number): void =>
    heap.u8.set(pen.take(width, height), out),
  reportTextLoss,
};
