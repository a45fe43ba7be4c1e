import { checkFinite, checkOptions, invalid } from './checks.js';

type Numbers = Record<string, number>;

/**
 * Checks a rectangle, passes it to `apply`, and returns an object whose fields do the same when
 * they are set. So `clip.rect.width = 9` works, and tweens do. Fields in `defaults` may be left
 * out, and only `x` and `y` may be negative.
 */
export function liveRect<Rect>(
  given: unknown,
  name: string,
  defaults: Numbers,
  apply: (rect: Rect, live: Rect) => void,
): Rect {
  const keys = [...new Set(['x', 'y', 'width', 'height', ...Object.keys(defaults)])];
  const check = (key: string, value: unknown): number => {
    const number = checkFinite(value, `${name}.${key}`);
    if (number < 0 && key !== 'x' && key !== 'y')
      throw invalid(`${name}.${key}`, '0 or more', value);
    return number;
  };
  if (typeof given !== 'object' || given === null) {
    throw invalid(name, 'null or an object such as { x, y, width, height }', given);
  }
  checkOptions({ ...given }, name, keys);

  const values: Numbers = {};
  const live = {} as Rect;
  for (const key of keys) {
    values[key] = check(key, (given as Numbers)[key] ?? defaults[key]);
    Object.defineProperty(live, key, {
      enumerable: true,
      get: () => values[key],
      set(value: unknown) {
        values[key] = check(key, value);
        apply(values as Rect, live);
      },
    });
  }
  return Object.preventExtensions(live);
}
