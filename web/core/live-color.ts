// A colour property in the forms that tween libraries can mix. The property itself reads as one
// number, 0xRRGGBB, and the numbers between two of those are not the colours between them.
import { checkEased, invalid, isList } from './checks.js';
import { colorChannels, cssColor, formatColor } from './color.js';
import { QuadrilleError } from './errors.js';

/** One colour property of one object. Setting a field sets that property. */
export interface LiveColor {
  /** Red, from 0 to 255. */
  r: number;
  /** Green, from 0 to 255. */
  g: number;
  /** Blue, from 0 to 255. */
  b: number;
  /** Alpha, from 0 to 1. */
  a: number;
  /** It reads as `'#rrggbbaa'`, and takes any CSS colour. */
  value: string;
}

const FULL = [255, 255, 255, 1];

/** A uniform reads back as a list, which for a vec4 is premultiplied. */
function channelsOf(value: unknown, name: string): number[] {
  if (!isList(value)) return colorChannels(value ?? 'transparent', name, false);
  const [red = 0, green = 0, blue = 0, alpha = 1] = Array.from(value as ArrayLike<number>);
  return [...[red, green, blue].map((level) => level / (alpha || 1)), alpha];
}

function pack(channels: number[]): number {
  const [red = 0, green = 0, blue = 0, alpha = 0] = channels.map((one) => Math.round(255 * one));
  return (alpha << 24) | (red << 16) | (green << 8) | blue;
}

class Channels implements LiveColor {
  declare r: number;
  declare g: number;
  declare b: number;
  declare a: number;

  readonly #target: object;
  readonly #name: string;
  /** From 0 to 1. They hold what the property would round away, for as long as it reads as `#seen`. */
  #channels: number[] = [];
  #seen: string | undefined;

  static {
    ['r', 'g', 'b', 'a'].forEach((key, i) =>
      Object.defineProperty(this.prototype, key, {
        get(this: Channels) {
          return this.#read()[i]! * FULL[i]!;
        },
        set(this: Channels, value: unknown) {
          this.#write(this.#read().with(i, checkEased(value, key, 0, FULL[i]!) / FULL[i]!));
        },
      }),
    );
  }

  constructor(target: object, name: string) {
    [this.#target, this.#name] = [target, name];
    this.#read();
  }

  get value(): string {
    return cssColor(pack(this.#read()));
  }
  set value(value: string) {
    this.#write(colorChannels(value, this.#name, false));
  }

  #read(): number[] {
    const value: unknown = Reflect.get(this.#target, this.#name);
    if (String(value) !== this.#seen) this.#channels = channelsOf(value, this.#name);
    this.#seen = String(value);
    return this.#channels;
  }

  #write(channels: number[]): void {
    Object.assign(this.#target, { [this.#name]: formatColor(pack(channels)) });
    this.#channels = channels;
    this.#seen = String(Reflect.get(this.#target, this.#name));
  }
}

const known = new WeakMap<object, Map<string, LiveColor>>();

/**
 * The colour property `name` of `target`, as an object to tween. Each call for the same property
 * gives the same object, so a tween library can find its tweens again.
 *
 * @example
 * gsap.to(liveColor(hero, 'tint'), { value: 'red' });
 */
export function liveColor<T extends object>(target: T, name: keyof T & string): LiveColor {
  if (Object(target) !== target) throw invalid('The target', 'an object, such as a node', target);
  if (!(name in target)) throw invalid('The name', "that of a colour, such as 'tint'", name);
  if (Object.getOwnPropertyDescriptor(target, name)?.writable === false) {
    const message = `"${name}" is in a frozen object. Tween an object of your own, and assign a new one in onUpdate.`;
    throw new QuadrilleError('INVALID_VALUE', message);
  }
  const colors = known.get(target) ?? new Map<string, LiveColor>();
  if (!colors.has(name)) known.set(target, colors.set(name, new Channels(target, name)));
  return colors.get(name)!;
}
