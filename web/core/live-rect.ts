import { checkEased, checkFinite, checkOptions, invalid } from './checks.js';
import { guardPrototype, unknownProperty } from './known-names.js';

type Numbers = Record<string, number>;

const refuser = guardPrototype((rect, key) =>
  unknownProperty('A rectangle', key, Object.keys(rect)),
);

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
  if (typeof given !== 'object' || given === null) {
    throw invalid(name, 'null or an object such as { x, y, width, height }', given);
  }
  checkOptions({ ...given }, name, keys);

  const values: Numbers = {};
  const live = Object.create(refuser) as Rect;
  for (const key of keys) {
    const field = `${name}.${key}`;
    const least = key === 'x' || key === 'y' ? -Infinity : 0;
    const first = checkFinite((given as Numbers)[key] ?? defaults[key], field);
    if (first < least) throw invalid(field, '0 or more', first);
    values[key] = first;
    Object.defineProperty(live, key, {
      enumerable: true,
      get: () => values[key],
      set(value: unknown) {
        values[key] = checkEased(value, field, least, Infinity);
        apply(values as Rect, live);
      },
    });
  }
  return live;
}
