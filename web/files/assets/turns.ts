import { FILES_AT_ONCE } from '../../host/loading/download.js';

/** @internal Runs only so many loads at a time, in the order that they were asked for. */
export class Turns {
  #running = 0;
  readonly #waiting: (() => void)[] = [];

  async take<T>(load: () => Promise<T>): Promise<T> {
    if (this.#running < FILES_AT_ONCE) this.#running++;
    else await new Promise<void>((start) => this.#waiting.push(start));
    try {
      return await load();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }
}
