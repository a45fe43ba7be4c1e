// One try at loading a file. It owns all that the try makes, even what arrives after it has ended.
import {
  type Job,
  keepUnder,
  type LoadOptions,
  type Owner,
  runLoader,
} from '../../host/loading/load-options.js';
import type { Plan } from './plans.js';

// How many attempts own each thing. A program's loaders may give two of them the same one.
const ownerCounts = new WeakMap<Owner, number>();

function disown(made: Owner): void {
  const count = ownerCounts.get(made)! - 1;
  ownerCounts.set(made, count);
  try {
    if (count === 0) made.destroy!();
  } catch (error) {
    reportError(error);
  }
}

/** @internal */
export class Attempt {
  value: unknown;

  readonly #controller = new AbortController();
  readonly #made = new Set<Owner>();
  readonly #watchers = new Set<Job>();
  readonly #finished: Promise<void>;
  #progress = 0;
  #isDone = false;

  constructor({ load }: Plan, locate: LoadOptions['locate']) {
    const { signal } = this.#controller;
    keepUnder(signal, (made) => this.#keep(made));
    const onProgress = (progress: number): void => {
      this.#progress = progress;
      for (const watcher of this.#watchers) watcher.onProgress(progress);
    };
    const options = { signal, onProgress, locate };
    this.#finished = runLoader('An asset', options, [], (_, job) => load(job)).then(
      (value) => {
        this.#keep(value as Owner);
        this.value = value;
        this.#isDone = true;
      },
      (error: unknown) => {
        this.end();
        throw error;
      },
    );
  }

  /** It failed or was ended, or the program has destroyed its value. */
  get isSpent(): boolean {
    const value = this.value as { destroyed?: unknown; destroy?: unknown } | null | undefined;
    return this.#controller.signal.aborted || (value?.destroyed === true && 'destroy' in value);
  }

  get isReady(): boolean {
    return this.#isDone && !this.isSpent;
  }

  /** Aborting the job stops the wait at once, and leaves the attempt to go on for others. */
  async wait(job: Job): Promise<void> {
    let stop!: () => void;
    const stopped = new Promise<void>((resolve) => (stop = resolve));
    const outcome = Promise.race([this.#finished, stopped]);
    job.signal?.addEventListener('abort', stop);
    if (job.signal?.aborted) stop();
    this.#watchers.add(job);
    job.onProgress(this.#progress);
    try {
      await outcome;
      job.signal?.throwIfAborted();
    } finally {
      this.#watchers.delete(job);
      job.signal?.removeEventListener('abort', stop);
    }
  }

  /** Stops its downloads and frees what it made, the last first. */
  end(): void {
    if (this.#controller.signal.aborted) return;
    this.#controller.abort();
    [...this.#made].reverse().forEach(disown);
  }

  #keep(made: Owner | null | undefined): void {
    if (typeof made?.destroy !== 'function' || this.#made.has(made)) return;
    this.#made.add(made);
    ownerCounts.set(made, (ownerCounts.get(made) ?? 0) + 1);
    if (this.#controller.signal.aborted) disown(made);
  }
}
