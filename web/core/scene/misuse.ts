// Mistakes that JavaScript would let pass in silence, leaving a picture that ignores the program.
import { OUR_NAMES } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { findSetter } from './assign.js';

/**
 * Makes another library's name for a property, such as `alpha`, throw when it is set. Pass only the
 * commonest names, since others, such as `depth`, are likely to be a game's own fields.
 */
export function refuseForeignNames(prototype: object, names: readonly string[]): void {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      set() {
        throw new QuadrilleError(
          'INVALID_VALUE',
          `A ${prototype.constructor.name} has no ${name}. Use ${OUR_NAMES.get(name)}.`,
        );
      },
    });
  }
}

const checkedClasses = new WeakSet<object>();

/** A class field such as `x = 50` hides the property, so that writes never reach the renderer. */
export function checkFields(node: object): void {
  const prototype = Object.getPrototypeOf(node) as object;
  if (checkedClasses.has(prototype)) return;
  const hidden = Object.keys(node).find((key) => key !== 'name' && findSetter(prototype, key));
  if (hidden !== undefined) {
    throw new QuadrilleError(
      'INVALID_VALUE',
      `The field \`${hidden}\` of ${node.constructor.name} hides the property of that name. ` +
        `Remove the field, and set this.${hidden} in the constructor.`,
    );
  }
  checkedClasses.add(prototype);
}
