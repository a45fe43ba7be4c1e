import { checkOptions } from '../checks.js';
import type { QuadrilleError } from '../errors.js';
import { guardPrototype, unknownProperty } from '../known-names.js';
import { type FilterKind, MaterialValues } from '../materials/values.js';
import { requireWasm } from '../wasm/runtime.js';

/** @internal Each FilterKind of src/material/material_store.h, and how many floats it has. */
export const FILTER_KINDS = {
  blur: ['blur', 1],
  colorMatrix: ['colorMatrix', 20],
  shadow: ['shadow', 8],
} as const;

// The properties of each filter that takes no others, so that one from another renderer's filters is
// not ignored. A subclass may add its own.
const propertiesOf = new WeakMap<object, string[]>();

/** What the built-in filters have in common. Any number of nodes can share one. */
export abstract class BuiltInFilter {
  /** @internal */
  readonly $values: MaterialValues;

  static {
    const refusal = (filter: object, name: string): QuadrilleError | null => {
      const known = propertiesOf.get(filter);
      return known ? unknownProperty(`A ${filter.constructor.name}`, name, known) : null;
    };
    Object.setPrototypeOf(this.prototype, guardPrototype(refusal));
  }

  /** @internal */
  constructor(source: readonly [kind: FilterKind, floats: number] | MaterialValues) {
    requireWasm('A filter constructor');
    this.$values = source instanceof MaterialValues ? source : new MaterialValues(0, ...source);
  }

  /** @internal `defaults` has every property. */
  $assign<T extends object>(properties: T | undefined, owner: string, defaults: Required<T>): void {
    const given = Object.entries(checkOptions(properties, owner, Object.keys(defaults)));
    Object.assign(this, defaults, Object.fromEntries(given.filter(([, one]) => one !== undefined)));
    if (owner === `new ${this.constructor.name}()`) propertiesOf.set(this, Object.keys(defaults));
  }
}
