// A node's children, as wrappers. Holding them keeps their identity and their own fields alive.
// They are linked, so that removing one takes the same time however many there are.
import { QuadrilleError } from '../errors.js';
import { layout } from '../wasm/runtime.js';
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

function slotOf(node: Node): number {
  return node.$id & layout.slotMask;
}

export class ChildList {
  first: Node | null = null;
  private last: Node | null = null;
  private array: Node[] | null = null;
  private bySlot: Map<number, Node> | null = null;

  append(child: Node): void {
    child.$previous = this.last;
    if (this.last) this.last.$next = child;
    else this.first = child;
    this.last = child;
    if (this.array) this.array[this.array.length] = child;
    this.bySlot?.set(slotOf(child), child);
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
    this.bySlot?.delete(slotOf(child));
  }

  /** Only picking asks, so the table is made on first use. */
  find(slot: number): Node | undefined {
    this.bySlot ??= new Map(this.toArray().map((child) => [slotOf(child), child]));
    return this.bySlot.get(slot);
  }

  toArray(): readonly Node[] {
    if (this.array) return this.array;
    const array: Node[] = [];
    for (let child = this.first; child; child = child.$next) array.push(child);
    return (this.array = Object.defineProperties(array, GUARDS));
  }
}
