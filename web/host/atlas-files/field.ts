// A value in an atlas file, with the path that leads to it. Reading the wrong type throws a
// SyntaxError that names the path.
import { messageOf } from '../../core/errors.js';

export type Pair = [number, number];

const MAX_DEPTH = 256;
// Far past any real coordinate, and small enough that sums and products stay finite in floats.
const MAX_MAGNITUDE = 1e9;
const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[[\]{}]/g;

/** Whether Field.parse has numbered its keys. */
function isNumbered(object: object): boolean {
  for (const key in object) return key.startsWith('\0');
  return false;
}

function parseNumbered(numbered: string, json: string): unknown {
  try {
    return JSON.parse(numbered);
  } catch {
    // This fails too, with a message that quotes the file as it is.
    return JSON.parse(json);
  }
}

const numbersIn = (text: string): number[] => (text.match(/[^{},\s]+/g) ?? []).map(Number);

type Members = Record<string, unknown>;

export class Field {
  #members: Members | undefined;

  constructor(
    readonly value: unknown,
    readonly parent: Field | null = null,
    /** By which its parent holds it. */
    readonly key = '',
  ) {}

  /**
   * Tags count frames by position, and JSON.parse would sort names that are numbers and drop those
   * that repeat. So the keys at that depth are numbered first.
   */
  static parse(json: string): Field {
    let [depth, count] = [0, 0];
    const numbered = json.replace(TOKENS, (token, colon?: string) => {
      if (token.length === 1) depth += '[{'.includes(token) ? 1 : -1;
      if (depth > MAX_DEPTH)
        throw new SyntaxError(`it is nested more than ${MAX_DEPTH} levels deep`);
      return colon && depth === 2 ? `"\\u0000${count++} ${token.slice(1)}` : token;
    });
    try {
      return new Field(parseNumbered(numbered, json));
    } catch (cause) {
      throw new SyntaxError(`it is not valid JSON: ${messageOf(cause)}`, { cause });
    }
  }

  get path(): string {
    const above = this.parent?.path;
    return `${above ? `${above} > ` : ''}${this.key.slice(0, 120)}`;
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get isObject(): boolean {
    return this.exists && typeof this.value === 'object' && !Array.isArray(this.value);
  }

  /** The first of these members that exists. Of repeated keys the last counts. */
  get(key: string, other?: string): Field {
    const member = new Field(this.#member(key), this, key);
    return member.exists || other === undefined ? member : this.get(other);
  }

  /** The members of an object or the items of an array, in file order. */
  items(): Field[] {
    if (this.exists && typeof this.value !== 'object') this.#refuse('a list');
    return this.#entries().map(([key, value]) => new Field(value, this, key));
  }

  /** Exporters write numbers as text too, such as "0.5". */
  number(missing?: number): number {
    if (!this.exists && missing !== undefined) return missing;
    const written = typeof this.value === 'string' ? numbersIn(this.value) : null;
    const value = written?.length === 1 ? written[0] : this.value;
    if (typeof value !== 'number' || Number.isNaN(value)) this.#refuse('a number');
    return Math.abs(value) <= MAX_MAGNITUDE ? value : this.#refuse('within a billion of zero');
  }

  pair(x: string, y: string, missing?: Pair): Pair {
    if (!this.exists) return missing ?? this.#refuse('an object');
    return [this.#numberAt(x), this.#numberAt(y)];
  }

  /** Those in text such as "{{1,2},{3,4}}" or "1 2 3", or in an array of arrays. */
  numbers(count?: number): number[] {
    const numbers = Array.isArray(this.value)
      ? this.items()
          .flatMap((item) => (Array.isArray(item.value) ? item.items() : item))
          .map((item) => item.number())
      : numbersIn(this.text());
    if (!numbers.every((value) => Math.abs(value) <= MAX_MAGNITUDE))
      this.fail('must hold only numbers');
    if (count && numbers.length !== count) this.fail(`must hold ${count} numbers`);
    return numbers;
  }

  flag(): boolean {
    const value = this.value ?? false;
    if (typeof value === 'number' || typeof value === 'boolean') return Boolean(value);
    const place = ['0', 'false', '1', 'true'].indexOf(value as string);
    return place < 0 ? this.#refuse('true or false') : place > 1;
  }

  text(missing?: string): string {
    const value = this.value ?? missing;
    return typeof value === 'string' ? value : this.#refuse('text');
  }

  fail(problem: string): never {
    throw new SyntaxError(`${this.path ? `"${this.path}"` : 'it'} ${problem}`);
  }

  #member(key: string): unknown {
    const { value } = this;
    if (value === undefined || value === null) return undefined;
    if (!this.#members) {
      if (!this.isObject) this.#refuse('an object');
      this.#members = isNumbered(value) ? Object.fromEntries(this.#entries()) : (value as Members);
    }
    return Object.hasOwn(this.#members, key) ? this.#members[key] : undefined;
  }

  #numberAt(key: string): number {
    const value = this.#member(key);
    const isPlain = typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE;
    return isPlain ? value : this.get(key).number();
  }

  #refuse(expected: string): never {
    this.fail(this.exists ? `must be ${expected}` : 'is missing');
  }

  #entries(): [string, unknown][] {
    return Object.entries(this.value ?? {}).map(([key, value]) => [
      key.startsWith('\0') ? key.slice(key.indexOf(' ') + 1) : key,
      value,
    ]);
  }
}
