// A node's children, as wrappers. Holding them keeps their identity and their own fields alive.
// They are linked, so that removing one takes the same time however many there are.
import { SLOT_MASK } from '../../generated/constants.js';
import { QuadrilleError } from '../errors.js';
import { ChildHistory } from './child-history.js';
import type { Node } from './node.js';

function refuse(): never {
  throw new QuadrilleError(
    'INVALID_VALUE',
    '`children` is read-only. Use addChild(), addChildAt() and removeChild(), or copy the array.',
  );
}

// Not Object.freeze(), because a frozen array would have to be copied for every child added.
const GUARDS = Object.fromEntries(
  ['push', 'pop', 'shift', 'unshift', 'splice', 'sort', 'reverse', 'fill', 'copyWithin'].map(
    (name) => [name, { value: refuse }],
  ),
);

const guarded = (array: Node[]): Node[] => Object.defineProperties(array, GUARDS);

export const NO_CHILDREN: readonly Node[] = Object.freeze(guarded([]));

// A plain array is the quickest to read. A long list gives views instead only once it has been
// copied several times in one task.
const LONG = 128;
const COPIES_IN_A_TASK = 4;
// From here on children are listed by slot as they come, or the first pick would stall on that.
const VERY_LONG = 4096;

function slotOf(node: Node): number {
  return node.$id & SLOT_MASK;
}

export class ChildList {
  first: Node | null = null;
  count = 0;
  private last: Node | null = null;
  /** What `children` last gave, for as long as it holds. */
  private array: Node[] | null = null;
  private view: readonly Node[] | null = null;
  private copies = 0;
  private history: ChildHistory | null = null;
  /** It may be sparse. A Map is far slower to fill. */
  private bySlot: (Node | undefined)[] | null = null;

  append(child: Node): void {
    child.$previous = this.last;
    if (this.last) this.last.$next = child;
    else this.first = child;
    this.last = child;
    this.count++;
    if (this.array) this.array[this.array.length] = child;
    this.view = null;
    this.history?.append(child);
    if (this.bySlot) this.bySlot[slotOf(child)] = child;
    else if (this.count === VERY_LONG) this.listBySlot();
  }

  /** The index is below the last one's own. */
  moveLastTo(index: number): void {
    const child = this.last!;
    const next = this.at(index);
    (this.last = child.$previous!).$next = null;
    child.$previous = next.$previous;
    child.$next = next;
    if (next.$previous) next.$previous.$next = child;
    else this.first = child;
    next.$previous = child;
    // A loop over the old array must not meet the child that append() has just put on its end.
    if (this.array) this.array.length--;
    this.array = this.view = this.history = null;
  }

  remove(child: Node): void {
    const { $previous: previous, $next: next } = child;
    if (previous) previous.$next = next;
    else this.first = next;
    if (next) next.$previous = previous;
    else this.last = previous;
    child.$previous = child.$next = null;
    this.count--;
    // A loop over the old array carries on undisturbed.
    this.array = this.view = null;
    this.history?.remove(child);
    if (this.history?.isMostlyGone) this.history = null;
    if (this.bySlot) this.bySlot[slotOf(child)] = undefined;
  }

  /** Only picking asks. */
  find(slot: number): Node | undefined {
    return (this.bySlot ?? this.listBySlot())[slot];
  }

  toArray(): readonly Node[] {
    return this.array ?? this.view ?? this.renew();
  }

  private at(index: number): Node {
    const isEarly = index < this.count / 2;
    let child = (isEarly ? this.first : this.last)!;
    for (let steps = isEarly ? index : this.count - 1 - index; steps > 0; steps--)
      child = (isEarly ? child.$next : child.$previous)!;
    return child;
  }

  private listBySlot(): (Node | undefined)[] {
    const bySlot: Node[] = [];
    for (let child = this.first; child; child = child.$next) bySlot[slotOf(child)] = child;
    return (this.bySlot = bySlot);
  }

  private renew(): readonly Node[] {
    if (this.count >= LONG) {
      if (this.copies === 0) setTimeout(() => this.forgetCopies());
      if (this.copies++ >= COPIES_IN_A_TASK) {
        this.history ??= new ChildHistory(this.first);
        return (this.view = this.history.view(guarded([])));
      }
    }
    return (this.array = guarded(this.copy()));
  }

  private forgetCopies(): void {
    this.copies = 0;
    this.history = this.view = null;
  }

  private copy(): Node[] {
    const array: Node[] = [];
    for (let child = this.first; child; child = child.$next) array.push(child);
    return array;
  }
}
