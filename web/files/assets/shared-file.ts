// A file that any number of bundles and calls may need. It is freed when the last lets go of it.
import type { Job, LoadOptions } from '../../host/loading/load-options.js';
import { Attempt } from './attempt.js';
import type { Plan } from './plans.js';

/** @internal */
export class SharedFile {
  readonly #holders = new Set<object>();
  #attempt: Attempt | null = null;

  constructor(
    readonly plan: Plan,
    private readonly locate: LoadOptions['locate'],
  ) {}

  get isReady(): boolean {
    return this.#attempt?.isReady ?? false;
  }

  get value(): unknown {
    return this.#attempt?.value;
  }

  hold(holder: object): void {
    this.#holders.add(holder);
  }

  release(holder: object): void {
    if (this.#holders.delete(holder) && this.#holders.size === 0) this.#end();
  }

  /** Joins the attempt that is under way, or starts one. */
  load(job: Job): Promise<void> {
    if (this.#attempt?.isSpent) this.#end();
    return (this.#attempt ??= new Attempt(this.plan, this.locate)).wait(job);
  }

  #end(): void {
    const attempt = this.#attempt;
    this.#attempt = null;
    attempt?.end();
  }
}
