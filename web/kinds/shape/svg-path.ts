// SVG path data, as src/kinds/shape/path_data.h reads it.
import { checkText, show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { heap, result, wasm } from '../../core/wasm/runtime.js';
import { badNumbers, CALLS, given, isCoordinate } from './path-calls.js';
import type { ShapeWriter } from './shape-writer.js';

const encoder = new TextEncoder();
const CALLS_BY_VERB = new Map(Object.values(CALLS).map((call) => [call.verb, call]));

/** @internal */
export interface PathData {
  numbers: Float64Array;
  /** Of each of the text's commands, among the numbers. It lasts until wasm is next called. */
  ends: Uint32Array;
  /** The index of the first mistake in the text, or -1. */
  mistake: number;
  /** Only of a plain path. */
  box: { left: number; top: number; right: number; bottom: number };
}

/** @internal A plain path has only moves, lines, cubic curves and closes. */
export function readPathData(text: string, isPlain: boolean): PathData {
  // Reading ends at the first character that is not ASCII, so three bytes more are enough for it.
  const room = text.length + 3;
  const at = wasm.scratchAddress((room >> 2) + 1);
  const { written } = encoder.encodeInto(text, heap.u8.subarray(at, at + room));
  const first = wasm.readPath(written, isPlain) >> 3;
  const end = first + result(0);
  return {
    numbers: heap.f64.slice(first, end),
    ends: heap.u32.subarray(2 * end, 2 * end + result(1)),
    mistake: result(2),
    box: { left: result(3), top: result(4), right: result(5), bottom: result(6) },
  };
}

function describeMistake(text: string, index: number): string {
  if (!/^[\s,]*m/i.test(text)) return 'It must begin with M or m.';
  if (index >= text.length) return 'It ends in the middle of a command.';
  const [word] = /^[-+.\de]+|^./isu.exec(text.slice(index, index + 40))!;
  const isFar = Math.abs(parseFloat(word)) > 1e14;
  return `${show(word)} at index ${index} ${isFar ? 'is not within 1e15 of zero' : 'does not belong there'}.`;
}

/** @internal Adds it to the current path. If it throws, nothing has been added. */
export function addSvgPath(writer: ShapeWriter, data: unknown): void {
  const text = checkText(data, 'The data of path()');
  const { numbers, ends, mistake } = readPathData(text, false);
  if (mistake >= 0) {
    const message = `path() cannot read ${show(text)} as SVG path data. ${describeMistake(text, mistake)}`;
    throw new QuadrilleError('INVALID_VALUE', message);
  }
  // An arc can swell far past its ends.
  if (!numbers.every(isCoordinate))
    throw badNumbers(
      'path',
      numbers.find((n) => !isCoordinate(n)),
    );
  writer.reserve(ends.length, numbers.length);
  for (let at = 0; at < numbers.length;) {
    const call = CALLS_BY_VERB.get(numbers[at++]!)!;
    for (let i = 0; i < call.count; i++) given[i] = numbers[at++]!;
    writer.add(call);
  }
}
