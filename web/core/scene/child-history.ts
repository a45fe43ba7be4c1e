// `children` for a loop that removes a child and asks again, such as
// `while (node.children.length) node.children[0].destroy()`. A new array for each turn would be
// quadratic, so the loop gets views, which find a length or one child without building an array.
import type { Node } from './node.js';

const lowestBit = (index: number): number => index & -index;

/** A list of children, and the order in which some have since been removed. */
export class ChildHistory {
  readonly #added: Node[] = [];
  /** For each of those, how many had been removed before it. Infinity while it stays. */
  readonly #removedAt: number[] = [];
  readonly #places = new Map<Node, number>();
  /** A Fenwick tree, from index 1, that counts the children that stay. */
  readonly #counts = [0];
  #removals = 0;

  constructor(first: Node | null) {
    for (let child = first; child; child = child.$next) this.append(child);
  }

  /** Whether it holds more that has gone than stays, and is better made afresh. */
  get isMostlyGone(): boolean {
    return this.#removals > this.#places.size;
  }

  append(child: Node): void {
    this.#places.set(child, this.#added.length);
    this.#removedAt.push(Infinity);
    const index = this.#added.push(child);
    let count = 1;
    for (let step = 1; step < lowestBit(index); step *= 2) count += this.#counts[index - step]!;
    this.#counts.push(count);
  }

  remove(child: Node): void {
    const place = this.#places.get(child)!;
    this.#places.delete(child);
    this.#removedAt[place] = this.#removals++;
    for (let i = place + 1; i < this.#counts.length; i += lowestBit(i)) this.#counts[i]!--;
  }

  /**
   * The children as they are now, whatever happens later. `array` is empty, and stands behind the
   * view. It is filled for any other use than a length or an index.
   */
  view(array: Node[]): readonly Node[] {
    const [length, added, removals] = [this.#places.size, this.#added.length, this.#removals];
    const fill = (): Node[] => {
      for (let i = 0; i < added && array.length < length; i++) {
        if (this.#removedAt[i]! >= removals) array[array.length] = this.#added[i]!;
      }
      return array;
    };
    return new Proxy(array, {
      get: (_, key): unknown => {
        if (key === 'length') return length;
        // It needs only the length and an index.
        if (key === 'at') return Array.prototype.at;
        if (key === Symbol.iterator) return () => this.#iterate(added, removals);
        const index = typeof key === 'string' && /^\d/.test(key) ? Number(key) : NaN;
        const isCurrent = removals === this.#removals && array.length === 0;
        return isCurrent && index < length
          ? this.#added[this.#placeOf(index)]
          : Reflect.get(fill(), key);
      },
      has: (_, key) => key in fill(),
      ownKeys: () => Reflect.ownKeys(fill()),
      getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(fill(), key),
    });
  }

  /** It starts at the first that stays if it can, so `const [first] = children` is quick too. */
  *#iterate(added: number, removals: number): Generator<Node> {
    for (let i = removals === this.#removals ? this.#placeOf(0) : 0; i < added; i++) {
      if (this.#removedAt[i]! >= removals) yield this.#added[i]!;
    }
  }

  /** Where the child at this index is among all that were added. */
  #placeOf(index: number): number {
    let place = 0;
    for (let step = 2 ** (31 - Math.clz32(this.#counts.length)); step > 0; step >>= 1) {
      const count = this.#counts[place + step] ?? Infinity;
      if (count > index) continue;
      index -= count;
      place += step;
    }
    return place;
  }
}
