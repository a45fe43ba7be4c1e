// Reads from wasm how a label has been laid out.
import type { Bounds } from '../../core/points.js';
import { result, wasm } from '../../core/wasm/runtime.js';
import { LINE_ENDING_NAMES } from '../../generated/constants.js';

const ADDED: Record<string, string> = { hyphen: '-', ellipsis: '…', dots: '...' };

export function readLines(node: number, text: string): string[] {
  const lines = [];
  while (wasm.describeLine(node, lines.length)) {
    const shown = text.slice(result(0), result(1)).replace(/\xad$/, '').replaceAll('\t', '    ');
    lines.push(shown + (ADDED[LINE_ENDING_NAMES[result(2)]!] ?? ''));
  }
  return lines;
}

/** Of the part of some UTF-16 units that is on the line of the first. Null if that did not fit. */
export function readBounds(node: number, start: number, end: number): Bounds | null {
  if (!wasm.describeUnits(node, start, end)) return null;
  return { x: result(0), y: result(1), width: result(2), height: result(3) };
}
