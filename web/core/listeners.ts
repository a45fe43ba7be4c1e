interface Entry<T> {
  /** Null once it has been removed. */
  callback: ((value: T) => void) | null;
  once: boolean;
}

/** Callbacks that may be added and removed while they are being called, and may throw. */
export class Listeners<T> {
  // Looping over the map would make garbage. A call in progress keeps the array that it began with.
  private inOrder: Entry<T>[] = [];
  /** The only callback, unless it is for once. Reaching it through the array would miss the cache. */
  sole: ((value: T) => void) | null = null;
  private readonly entries = new Map<unknown, Entry<T>>();

  constructor(private readonly onError: (error: unknown) => void) {}

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  get callbacks(): ((value: T) => void)[] {
    return [...this.entries.values()].map(({ callback }) => callback!);
  }

  /** Returns a function that removes it. As with DOM listeners, adding it again does nothing. */
  add(callback: (value: T) => void, once = false): () => void {
    if (!this.entries.has(callback)) {
      const entry = { callback, once };
      this.entries.set(callback, entry);
      this.inOrder.push(entry);
      this.sole = this.entries.size === 1 && !once ? callback : null;
    }
    return () => this.remove(callback);
  }

  remove(callback: (value: T) => void): void {
    const entry = this.entries.get(callback);
    if (!entry) return;
    entry.callback = this.sole = null;
    this.entries.delete(callback);
    if (this.inOrder.length > 2 * this.entries.size) this.inOrder = [...this.entries.values()];
  }

  clear(): void {
    for (const { callback } of this.entries.values()) this.remove(callback!);
  }

  /** Those that are added meanwhile wait for the next call. */
  call(value: T): void {
    if (this.sole) return this.callOne(this.sole, value);
    const { inOrder } = this;
    for (let i = 0, count = inOrder.length; i < count; i++) {
      const { callback, once } = inOrder[i]!;
      if (!callback) continue;
      if (once) this.remove(callback);
      this.callOne(callback, value);
    }
  }

  private callOne(callback: (value: T) => void, value: T): void {
    try {
      callback(value);
    } catch (error) {
      this.onError(error);
    }
  }
}
