/** A set that does not keep its members alive, and can be listed. */
export class WeakList<T extends object> {
  readonly #refs = new Set<WeakRef<T>>();
  readonly #members = new WeakSet<T>();
  readonly #collected = new FinalizationRegistry<WeakRef<T>>((ref) => this.#refs.delete(ref));

  add(member: T): void {
    if (this.#members.has(member)) return;
    const ref = new WeakRef(member);
    this.#members.add(member);
    this.#refs.add(ref);
    this.#collected.register(member, ref);
  }

  /** The members for which `keeps` is true. The rest are removed. */
  filter(keeps: (member: T) => boolean): T[] {
    const kept: T[] = [];
    for (const ref of this.#refs) {
      const member = ref.deref();
      if (member && keeps(member)) kept.push(member);
      else if (this.#refs.delete(ref) && member) this.#members.delete(member);
    }
    return kept;
  }
}
