// A node's children, as wrappers. Holding them keeps their identity and their own fields alive.
// They are linked, so that removing one takes the same time however many there are.
import { QuadrilleError } from '../errors.js';
import type { Node } from './node.js';

function refuse(): never {
  throw new QuadrilleError(
    'INVALID_VALUE',
    '`children` is read-only. Use addChild(), removeChild() and localZOrder, or copy the array.',
  );
}

// Not Object.freeze(), because a frozen array would have to be copied for every child added.
const GUARDS = Object.fromEntries(
  ['push', 'pop', 'shift', 'unshift', 'splice', 'sort', 'reverse', 'fill', 'copyWithin'].map(
    (name) => [name, { value: refuse }],
  ),
);

export const NO_CHILDREN: readonly Node[] = Object.freeze(Object.defineProperties([], GUARDS));

export class ChildList {
  first: Node | null = null;
  private last: Node | null = null;
  private array: Node[] | null = null;

  append(child: Node): void {
    child.$previous = this.last;
    if (this.last) this.last.$next = child;
    else this.first = child;
    this.last = child;
    if (this.array) this.array[this.array.length] = child;
  }

  remove(child: Node): void {
    const { $previous: previous, $next: next } = child;
    if (previous) previous.$next = next;
    else this.first = next;
    if (next) next.$previous = previous;
    else this.last = previous;
    child.$previous = child.$next = null;
    // A loop over the old array carries on undisturbed.
    this.array = null;
  }

  toArray(): readonly Node[] {
    if (this.array) return this.array;
    const array: Node[] = [];
    for (let child = this.first; child; child = child.$next) array.push(child);
    return (this.array = Object.defineProperties(array, GUARDS));
  }
}
