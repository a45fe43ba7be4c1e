// Mistakes that JavaScript would let pass in silence, leaving a picture that ignores the program.
import { OUR_NAMES } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { findSetter, foreignSetters } from './assign.js';

function refuse(prototype: object, name: string): never {
  const message = `A ${prototype.constructor.name} has no ${name}. Use ${OUR_NAMES.get(name)}.`;
  throw new QuadrilleError('INVALID_VALUE', message);
}

/**
 * Makes another library's name for a property, such as `alpha`, throw when it is set. Pass only the
 * commonest names, since others, such as `depth`, are likely to be a game's own fields.
 */
export function refuseForeignNames(prototype: object, names: readonly string[]): void {
  for (const name of names)
    Object.defineProperty(prototype, name, { set: () => refuse(prototype, name) });
}

/** The same for a point, which is mostly set by `position.set(x, y)` or `position.x = x`. */
export function refuseForeignPoints(prototype: object, names: readonly string[]): void {
  for (const name of names) {
    const fail = (): never => refuse(prototype, name);
    const trap = { get: fail, set: fail };
    const point = Object.defineProperties({}, { x: trap, y: trap, set: trap, copyFrom: trap });
    Object.defineProperty(prototype, name, { get: () => point, set: fail });
    foreignSetters.add(fail);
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
