// Cuts text into lines that fit a box.
import { characterBreaks, isRightToLeft, lineBreaks, splitParagraphs } from './line-breaks.js';
import type { Run, Typeface } from './typeface.js';

export const OVERFLOWS = ['grow', 'clamp', 'ellipsis', 'shrink'] as const;
export type Overflow = (typeof OVERFLOWS)[number];

/** Lengths are in the typeface's pixels. What has no limit is Infinity. */
export interface TextBox {
  width: number;
  height: number;
  lines: number;
  lineHeight: number;
  overflow: Overflow;
}

export interface Line {
  text: string;
  run: Run;
  rightToLeft: boolean;
  /** It ends inside a word that is wider than the box. */
  splitsWord?: boolean;
}

// Widths are sums of fractions, so text given its own width must not miss by a rounding.
const SLACK = 1e-3;
// No line has more characters of one word than this.
const LONGEST_WORD = 1024;
const SMALLEST_SCALE = 0.01;

/** The last index from `first` on at which `fits` holds, or one before `first`. */
function lastFitting(first: number, end: number, fits: (index: number) => boolean): number {
  let [good, bad] = [first - 1, end];
  // Outwards at first, so that one line of a long text costs no more than a short text.
  for (let step = 1; good + step < bad; step *= 2) {
    if (fits(good + step)) good += step;
    else bad = good + step;
  }
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (fits(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

function shapeLine(face: Typeface, text: string, rightToLeft: boolean): Line {
  return { text, run: face.shape(text, rightToLeft), rightToLeft };
}

/** Spaces at a break hang outside the box, and a soft hyphen shows there. */
function endLine(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ' || text[end - 1] === '\u3000') end--;
  return text[end - 1] === '\xad' ? `${text.slice(0, end - 1)}-` : text.slice(0, end);
}

function wrapParagraph(
  face: Typeface,
  text: string,
  width: number,
  most: number,
  lines: Line[],
): void {
  const rightToLeft = isRightToLeft(text);
  if (width === Infinity || text.length < LONGEST_WORD) {
    const whole = shapeLine(face, text, rightToLeft);
    if (whole.run.width <= width + SLACK) return void lines.push(whole);
  }
  const breaks = lineBreaks(text);
  for (let start = 0, next = 0; start < text.length && lines.length < most;) {
    const lineTo = (end: number): Line =>
      shapeLine(face, endLine(text.slice(start, end)), rightToLeft);
    const fitsTo = (end: number): boolean => lineTo(end).run.width <= width + SLACK;
    while (breaks[next]! <= start) next++;
    const isEndless = breaks[next]! - start > LONGEST_WORD;
    const last = isEndless ? -1 : lastFitting(next, breaks.length, (i) => fitsTo(breaks[i]!));
    let end = breaks[last]!;
    if (last < next) {
      const ends = characterBreaks(
        text.slice(start, Math.min(breaks[next]!, start + LONGEST_WORD)),
      );
      end = start + ends[lastFitting(1, ends.length, (i) => fitsTo(start + ends[i]!))]!;
    }
    lines.push({ ...lineTo(end), splitsWord: last < next });
    start = end;
  }
}

/** It stops once it has `most` lines. */
function wrap(face: Typeface, text: string, width: number, most: number): Line[] {
  const lines: Line[] = [];
  for (const paragraph of splitParagraphs(text)) {
    if (lines.length < most) wrapParagraph(face, paragraph, width, most, lines);
  }
  return lines;
}

function withEllipsis(face: Typeface, { text, rightToLeft }: Line, width: number): Line {
  const ends = [0, ...characterBreaks(text.slice(0, 4 * LONGEST_WORD))];
  const lineTo = (i: number): Line =>
    shapeLine(face, endLine(text.slice(0, ends[i])) + face.ellipsis, rightToLeft);
  return lineTo(lastFitting(1, ends.length, (i) => lineTo(i).run.width <= width + SLACK));
}

/** The lines, and how much they were shrunk to fit. */
export function layOut(
  face: Typeface,
  text: string,
  box: TextBox,
): { lines: Line[]; scale: number } {
  const { overflow } = box;
  if (overflow === 'grow') return { lines: wrap(face, text, box.width, box.lines), scale: 1 };
  // With only a width to go by, text that may not grow keeps to its own lines.
  const wraps = Math.min(box.height, box.lines) < Infinity;
  const roomAt = (scale: number, round: (lines: number) => number): number =>
    Math.min(box.lines, round(box.height / scale / box.lineHeight));
  const linesAt = (scale: number, most: number): Line[] =>
    wrap(face, text, wraps ? box.width / scale : Infinity, most);
  const wholeLines = (lines: number): number => Math.floor(lines + SLACK);

  if (overflow === 'shrink') {
    const STEPS = 400;
    // No size gets rid of a line break.
    text = splitParagraphs(text).slice(0, box.lines).join('\n');
    const scaleAt = (step: number): number => SMALLEST_SCALE ** (step / STEPS);
    const isTooLarge = (step: number): boolean => {
      const scale = scaleAt(step);
      const room = roomAt(scale, wholeLines);
      const lines = linesAt(scale, room + 1);
      return (
        lines.length > room ||
        lines.some((line) => line.splitsWord || line.run.width > box.width / scale + SLACK)
      );
    };
    const scale = scaleAt(lastFitting(0, STEPS, isTooLarge) + 1);
    return { lines: linesAt(scale, box.lines), scale };
  }
  if (overflow === 'clamp') return { lines: linesAt(1, roomAt(1, Math.ceil)), scale: 1 };

  const room = Math.max(1, roomAt(1, wholeLines));
  const all = linesAt(1, room + 1);
  const lines = all.slice(0, room).map((line, i) => {
    const isCut = line.run.width > box.width + SLACK || (i === room - 1 && all.length > room);
    return isCut ? withEllipsis(face, line, box.width) : line;
  });
  return { lines, scale: 1 };
}
