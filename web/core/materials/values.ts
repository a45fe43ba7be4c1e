// The floats and textures of one material or filter, which wasm frees when this is collected.
import { FILTER_KIND_NAMES } from '../../generated/constants.js';
import { invalid, isList } from '../checks.js';
import { whenCollected } from '../collector.js';
import { colorChannels } from '../color.js';
import { checkNotDrawing } from '../wasm/drawing.js';
import { heap, wasm } from '../wasm/runtime.js';

export type FilterKind = (typeof FILTER_KIND_NAMES)[number];

const free = (id: number): void => wasm.destroyMaterial(id);

export class MaterialValues {
  readonly id: number;
  /** As they were given. Wasm has them as floats. */
  readonly numbers: Float64Array;

  /** A filter has zero as its `effect`, and an effect's material has `'none'` as its `filter`. */
  constructor(effect: number, filter: FilterKind, count: number) {
    checkNotDrawing('make a material or a filter');
    this.id = wasm.createMaterial(effect, FILTER_KIND_NAMES.indexOf(filter));
    this.numbers = new Float64Array(count);
    whenCollected(this, free, this.id);
  }

  /** An equal value changes nothing, so a still scene stays undrawn. */
  write(index: number, value: number): void {
    if (this.numbers[index] === value) return;
    this.numbers[index] = value;
    heap.f32[(wasm.editMaterial(this.id) >> 2) + index] = value;
  }

  writeAll(first: number, values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) this.write(first + i, values[i]!);
  }
}

/** A list of `size` numbers, or a colour if that is 3 or 4. */
export function checkVector(
  value: unknown,
  size: number,
  name: string,
  premultiplied = true,
): ArrayLike<number> {
  const takesColor = size === 3 || size === 4;
  if (takesColor && (typeof value === 'string' || Number.isInteger(value))) {
    return colorChannels(value, name, premultiplied).slice(0, size);
  }
  let valid = isList(value) && value.length === size;
  for (let i = 0; valid && i < size; i++) valid = Number.isFinite((value as number[])[i]);
  if (valid) return value as ArrayLike<number>;
  const expected = size === 1 ? 'a finite number' : `${size} finite numbers`;
  throw invalid(name, takesColor ? `${expected} or a colour` : expected, value);
}

/** For a call that takes its components one by one, or else one list or colour. */
export function gatherVector(
  parts: unknown[],
  size: number,
  name: string,
  premultiplied = true,
): ArrayLike<number> {
  while (parts.length > 1 && parts.at(-1) === undefined) parts.pop();
  const isWhole = parts.length === 1 && !(size === 1 && Number.isFinite(parts[0]));
  return checkVector(isWhole ? parts[0] : parts, size, name, premultiplied);
}
