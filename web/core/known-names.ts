// Objects that refuse a property that they do not have, so that a misspelt one is not lost in
// silence. Tween libraries keep notes on their targets, under symbols or names that begin with an
// underscore, and those are let in.
import { listNames, show } from './checks.js';
import { QuadrilleError } from './errors.js';

/** Returns the error for a write to a name that the object lacks, or null to allow it. */
type Refusal = (object: object, name: string) => QuadrilleError | null;

/** A write to a name that an object lacks goes up its prototypes, and ends at this one. */
export function guardPrototype(refusal: Refusal): object {
  return new Proxy(
    {},
    {
      set(_target, name, value: unknown, object: object) {
        const isNote = typeof name === 'symbol' || name.startsWith('_');
        const error = isNote ? null : refusal(object, name);
        if (error) throw error;
        const field = { value, writable: true, configurable: true, enumerable: !isNote };
        return Reflect.defineProperty(object, name, field);
      },
    },
  );
}

export function unknownProperty(owner: string, name: string, known: string[]): QuadrilleError {
  const message = `${owner} has no property ${show(name)}. ${listNames(known, name)}`;
  return new QuadrilleError('INVALID_VALUE', message);
}
