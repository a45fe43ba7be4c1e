// Checks of callers' arguments. Each returns the value, or throws an error that names the argument.
import { QuadrilleError } from './errors.js';

/** What other renderers call things. */
export const OUR_NAMES = new Map([
  ['alpha', 'opacity'],
  ['zIndex', 'localZOrder'],
  ['depth', 'localZOrder'],
  ['eventMode', 'on(), which is enough, and pickable'],
  ['interactiveChildren', 'pickable'],
  ['position', 'x and y'],
  ['pivot', 'pivotX and pivotY'],
  ['skew', 'skewX and skewY'],
  ['onRender', 'node.onFrame(callback)'],
  ['renderable', 'visible'],
  ['sortableChildren', 'localZOrder, by which children are always sorted'],
  ['cacheAsBitmap', 'isolate, which keeps the picture while it is unchanged'],
  ['filterArea', 'filters alone, which find their own area'],
  ['roundPixels', 'createRenderer({ roundPixels: true })'],
  ['pointertap', 'click'],
  ['tap', 'click'],
  ['pointerupoutside', 'setPointerCapture()'],
  ['globalpointermove', 'setPointerCapture()'],
  ['origin', 'anchor'],
  ['backgroundColor', 'background'],
  ['fill', 'color'],
  ['style', 'color, fontSize and the rest'],
  ['wordWrapWidth', 'maxWidth'],
  ['width', 'maxWidth'],
  ['dropShadow', 'shadow'],
  ['size', 'sizes'],
  ['color', 'colors'],
  ['anchor', 'pivotX and pivotY'],
  ['text', 'a Label, and hide the element'],
]);

/** A short form of any value, for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  }
  if (value instanceof Promise) return 'a Promise';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value) && value.length <= 4 && value.every((one) => typeof one !== 'object')) {
    return `[${Array.from(value, show).join(', ')}]`;
  }
  if (isList(value)) return `a list of ${value.length}`;
  const kind = (value.constructor as { name?: string } | undefined)?.name;
  return kind && kind !== 'Object' ? `an instance of ${kind}` : 'an object';
}

export function invalid(name: string, expected: string, value: unknown): QuadrilleError {
  const ours = name === 'The event' && OUR_NAMES.get(value as string);
  let hint = ours ? ` Use ${ours}.` : '';
  if (value instanceof Promise && !expected.includes('function')) hint = ' Await it first.';
  if (isPlainObject(value) && /^(anchor|scale)$/.test(name)) hint = ` Use ${name}X and ${name}Y.`;
  const message = `${name} must be ${expected}, not ${show(value)}.${hint}`;
  return new QuadrilleError('INVALID_VALUE', message);
}

export function checkFinite(value: unknown, name: string): number {
  if (!Number.isFinite(value)) throw invalid(name, 'a finite number', value);
  return value as number;
}

export function checkPositive(value: unknown, name: string, max: number): number {
  if (typeof value !== 'number' || !(value > 0 && value <= max)) {
    throw invalid(name, `a number above 0 and at most ${max}`, value);
  }
  return value;
}

export function checkRange(value: unknown, name: string, min: number, max: number): number {
  if (typeof value !== 'number' || !(value >= min && value <= max)) {
    throw invalid(name, `a number from ${min} to ${max}`, value);
  }
  return value;
}

export function checkWhole(value: number, name: string, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalid(name, `a whole number from ${min} to ${max}`, value);
}

/**
 * For a number that may be tweened to either end of its range. An easing that overshoots passes that
 * end by less than half the range, and such a number is taken as the end.
 */
export function checkEased(value: unknown, name: string, min: number, max: number): number {
  const nearest = Math.min(Math.max(checkFinite(value, name), min), max);
  if (Math.abs((value as number) - nearest) <= (max - min) / 2) return nearest;
  throw invalid(name, `a number from ${min} to ${max}`, value);
}

export function checkSeconds(value: number): number {
  if (Number.isFinite(value) && value >= 0) return value;
  throw invalid('The seconds to advance', 'a finite number, 0 or more', value);
}

/** As signed bits. It may be given either way, so that `~2` and `0xffffffff` both work. */
export function checkMask(value: unknown): number {
  if (typeof value !== 'number' || (value !== (value | 0) && value !== value >>> 0)) {
    throw invalid('cullingMask', 'a whole number of at most 32 bits', value);
  }
  return value | 0;
}

export function checkBoolean(value: unknown, name: string): boolean {
  if (typeof value !== 'boolean') throw invalid(name, 'true or false', value);
  return value;
}

export function checkText(value: unknown, name: string): string {
  if (typeof value !== 'string') throw invalid(name, 'a string', value);
  return value;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function checkList<T>(list: ArrayLike<T>, name: string, max: number): ArrayLike<T> {
  if (!isList(list)) throw invalid(name, 'an array or a typed array', list);
  if (list.length > max) throw invalid(`The length of ${name}`, `at most ${max}`, list.length);
  return list;
}

export function checkIndices(indices: ArrayLike<number>, vertices: number, remedy = ''): void {
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i]!;
    if (Number.isInteger(index) && index >= 0 && index < vertices) continue;
    const problem = `indices[${i}] is ${String(index)}, and there are ${vertices} vertices.`;
    throw new QuadrilleError('INDEX_OUT_OF_RANGE', problem + remedy);
  }
}

/** The entries of an optional object whose keys are the user's own names. */
export function entriesOf<T>(record: Record<string, T> | undefined, name: string): [string, T][] {
  if (record === undefined) return [];
  if (!isPlainObject(record)) throw invalid(name, 'an object with a key for each name', record);
  return Object.entries(record);
}

/** For a message about a name that is not among these. A long list is cut to those most like it. */
export function listNames(names: readonly string[], wanted: unknown = ''): string {
  const MOST = 20;
  if (names.length <= MOST) return `It has ${names.join(', ') || 'none'}.`;
  const sought = String(wanted).slice(0, 40).toLowerCase();
  // The longest start of the wanted name that this one contains.
  const likeness = (name: string): number => {
    let length = sought.length;
    while (!name.toLowerCase().includes(sought.slice(0, length))) length--;
    return length;
  };
  const ranked = names.map((name) => ({ name, rank: likeness(name) }));
  const nearest = ranked.sort((a, b) => b.rank - a.rank).slice(0, MOST);
  return `It has ${nearest.map(({ name }) => name).join(', ')} and ${names.length - MOST} more.`;
}

export function checkFunction<T>(value: T, name: string): T {
  if (typeof value !== 'function') throw invalid(name, 'a function', value);
  return value;
}

/** The position of `value` among `choices`. */
export function checkChoice(value: unknown, name: string, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  if (index < 0) throw invalid(name, `one of '${choices.join("', '")}'`, value);
  return index;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** An optional object with no keys but `known`, so that a misspelt one is not silently ignored. */
export function checkOptions<T extends object>(
  options: T | undefined,
  owner: string,
  known: readonly string[],
): Partial<T> {
  if (options === undefined) return {};
  if (!isPlainObject(options)) {
    throw invalid(`The options of ${owner}`, `an object such as { ${known[0]}: … }`, options);
  }
  for (const key in options) {
    if (known.includes(key)) continue;
    const ours = OUR_NAMES.get(key) ?? '';
    const remedy = known.includes(ours.split(' and ')[0]!)
      ? `Use ${ours}`
      : `It takes ${known.join(', ')}`;
    throw new QuadrilleError('INVALID_VALUE', `${owner} has no option ${show(key)}. ${remedy}.`);
  }
  return options;
}
