/** Callbacks that may be added and removed while they are being called, and may throw. */
export class Listeners<T> {
  // Replaced on every change, so that a call in progress needs no copy.
  private callbacks: readonly ((value: T) => void)[] = [];
  private once: Set<unknown> | undefined;

  constructor(private readonly onError: (error: unknown) => void) {}

  get isEmpty(): boolean {
    return this.callbacks.length === 0;
  }

  /** Returns a function that removes it. As with DOM listeners, adding it again does nothing. */
  add(callback: (value: T) => void, once = false): () => void {
    if (once) (this.once ??= new Set()).add(callback);
    if (!this.callbacks.includes(callback)) this.callbacks = [...this.callbacks, callback];
    return () => this.remove(callback);
  }

  remove(callback: (value: T) => void): void {
    this.once?.delete(callback);
    this.callbacks = this.callbacks.filter((other) => other !== callback);
  }

  clear(): void {
    this.callbacks = [];
  }

  call(value: T): void {
    const callbacks = this.callbacks;
    for (let i = 0; i < callbacks.length; i++) {
      const callback = callbacks[i]!;
      if (callbacks !== this.callbacks && !this.callbacks.includes(callback)) continue;
      if (this.once?.has(callback)) this.remove(callback);
      try {
        callback(value);
      } catch (error) {
        this.onError(error);
      }
    }
  }
}
