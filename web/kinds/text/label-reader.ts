// Reads from wasm how a label has been laid out.
import { checkRange } from '../../core/checks.js';
import type { LinkPart } from '../../core/input/node-input.js';
import type { Bounds, Point } from '../../core/points.js';
import { result, wasm } from '../../core/wasm/runtime.js';
import { LINE_ENDING_NAMES } from '../../generated/constants.js';
import type { Link } from './spans.js';

const ADDED: Record<string, string> = { hyphen: '-', ellipsis: '…', dots: '...' };

export function readLines(node: number, text: string): string[] {
  const lines = [];
  while (wasm.describeLine(node, lines.length)) {
    const shown = text.slice(result(0), result(1)).replace(/\xad$/, '').replaceAll('\t', '    ');
    lines.push(shown + (ADDED[LINE_ENDING_NAMES[result(2)]!] ?? ''));
  }
  return lines;
}

const resultBox = (): Bounds => ({
  x: result(0),
  y: result(1),
  width: result(2),
  height: result(3),
});

/** The first UTF-16 unit of the character at a program's index, which must have so many after it. */
export function unitOfCharacter(node: number, index: number, following: number): number {
  checkRange(index, 'The index of a character', 0, wasm.countCharacters(node) - following);
  return wasm.unitOfCharacter(node, Math.floor(index));
}

/** Of the part of some units that is on the line of the first. Null if that did not fit. */
export function readBounds(node: number, start: number, end: number): Bounds | null {
  return wasm.describeUnits(node, start, end) ? resultBox() : null;
}

export function readCaret(node: number, unit: number): Bounds {
  wasm.describeCaret(node, unit);
  return resultBox();
}

/** The middle of the first character that is shown among some units. */
function findShown(node: number, start: number, end: number): Point | undefined {
  for (let unit = start; unit < end; unit++) {
    const box = readBounds(node, unit, unit + 1);
    if (!box) return undefined;
    const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    if (box.width > 0 && wasm.characterAt(node, point.x, point.y) >= 0) return point;
  }
  return undefined;
}

/** One for each line that shows some of a link. */
export function readParts(node: number, { start, end }: Link): LinkPart[] {
  const parts: LinkPart[] = [];
  for (let from = start, to; from < end; from = to) {
    to = Math.min(wasm.endOfLine(node, from), end);
    const point = findShown(node, from, to);
    if (point) parts.push({ box: readBounds(node, from, to)!, point });
  }
  return parts;
}
