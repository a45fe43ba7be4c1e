// Applies a constructor's object of properties. Setters are looked up once for each class, because
// a store by a computed name costs several times as much, and programs make sprites by the
// thousand.
import { checkOptions, isPlainObject } from '../checks.js';

type Setter = (this: object, value: unknown) => void;

const settersByClass = new WeakMap<object, Map<string, Setter>>();

/** Those that only give a hint, and which a subclass's field may hide. */
export const foreignSetters = new Set<Setter | undefined>();

/** Undefined unless `key` is a property that can be both read and set. */
export function findSetter(prototype: object | null, key: string): Setter | undefined {
  for (; prototype; prototype = Object.getPrototypeOf(prototype) as object | null) {
    const descriptor: { get?: unknown; set?: Setter } | undefined = Object.getOwnPropertyDescriptor(
      prototype,
      key,
    );
    if (descriptor)
      return descriptor.get && !foreignSetters.has(descriptor.set) ? descriptor.set : undefined;
  }
  return undefined;
}

/** `known` are the keys allowed. Those in `skipped` are left to the caller. */
export function assign(
  target: object,
  values: object,
  owner: string,
  known: readonly string[],
  skipped?: readonly string[],
): void {
  const prototype = Object.getPrototypeOf(target) as object;
  let setters = settersByClass.get(prototype);
  if (!setters) settersByClass.set(prototype, (setters = new Map<string, Setter>()));
  if (!isPlainObject(values)) checkOptions(values, owner, known);

  for (const key in values) {
    const value = (values as Record<string, unknown>)[key];
    let setter = setters.get(key);
    if (!setter) {
      checkOptions(values, owner, known);
      if (skipped?.includes(key)) continue;
      setter =
        findSetter(prototype, key) ??
        function (given) {
          Reflect.set(this, key, given);
        };
      setters.set(key, setter);
    }
    if (value !== undefined) setter.call(target, value);
  }
}
