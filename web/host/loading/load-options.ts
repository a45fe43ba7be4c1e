import { checkFunction, checkOptions, invalid } from '../../core/checks.js';

/** The options that every loader takes. */
export interface LoadOptions {
  /** Aborting rejects with the signal's reason, as `fetch` does, and frees what had loaded. */
  signal?: AbortSignal;
  /** Called with a fraction that rises from 0, and is 1 when everything is ready. */
  onProgress?: (progress: number) => void;
  /** Called with each file's absolute URL. It can return another URL to fetch instead. */
  locate?: (address: string) => string | URL | null | undefined;
}

/** @internal What one step of a load is given. */
export interface Job {
  signal: AbortSignal | undefined;
  onProgress: (progress: number) => void;
  locate: LoadOptions['locate'];
}

/** @internal What frees a thing that was loaded. */
export interface Owner {
  destroy?(): void;
}

// The signal under which each thing was loaded, and what frees it. A failed load frees only what
// bears its own.
const loadedUnder = new WeakMap<object, [AbortSignal | undefined, Owner | null]>();

const keepers = new WeakMap<AbortSignal, (owner: Owner) => void>();

/** @internal Calls `keep` with what frees the result of each loader that is given this signal. */
export function keepUnder(signal: AbortSignal, keep: (owner: Owner) => void): void {
  keepers.set(signal, keep);
}

function ownerUnder(signal: AbortSignal, value: unknown): Owner | null | undefined {
  const [under, owner] = loadedUnder.get(value as object) ?? [];
  return under === signal ? owner : null;
}

/** @internal */
export function madeBy<T extends object>(job: Job, made: T, owner: object | null = made): T {
  loadedUnder.set(made, [job.signal, owner]);
  return made;
}

/** @internal Runs a public loader: checks what all have in common, and reports its progress. */
export async function runLoader<Options extends LoadOptions, T>(
  name: string,
  given: Options | undefined,
  ownKeys: readonly string[],
  load: (options: Partial<Options>, job: Job) => Promise<T>,
): Promise<T> {
  const options = checkOptions(given, name, ['signal', 'onProgress', 'locate', ...ownKeys]);
  const { signal, onProgress, locate } = options;
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw invalid('signal', 'an AbortSignal', signal);
  }
  if (onProgress !== undefined) checkFunction(onProgress, 'onProgress');
  if (locate !== undefined) checkFunction(locate, 'locate');
  signal?.throwIfAborted();

  let reported = 0;
  const report = (progress: number): void => {
    if (!(progress > reported) || signal?.aborted) return;
    reported = progress;
    try {
      onProgress?.(progress);
    } catch (error) {
      reportError(error);
    }
  };
  // The last hundredth is for decoding, which follows the last byte.
  const loaded = await load(options, {
    signal,
    locate,
    onProgress: (p) => report(Math.min(p, 0.99)),
  });
  const owner = signal && ownerUnder(signal, loaded);
  if (owner) keepers.get(signal)?.(owner);
  report(1);
  return loaded;
}

/** @internal The part of a job that spans `from` to `to` of its progress. */
export function portion(job: Job, from: number, to: number): Job {
  return { ...job, onProgress: (p) => job.onProgress(from + p * (to - from)) };
}

/**
 * @internal Runs tasks side by side. If one fails, the others are aborted and their results freed.
 * `shares` weighs their progress.
 */
export async function together<T>(
  tasks: ((job: Job) => Promise<T>)[],
  job: Job,
  shares = tasks.map(() => 1),
): Promise<T[]> {
  const failure = new AbortController();
  const { signal } = failure;
  const passOnAbort = (): void => failure.abort(job.signal!.reason);
  job.signal?.throwIfAborted();
  job.signal?.addEventListener('abort', passOnAbort);
  const keep = job.signal && keepers.get(job.signal);
  if (keep) keepUnder(signal, keep);
  const whole = shares.reduce((sum, share) => sum + share, 0);
  let total = 0;
  const outcomes = await Promise.allSettled(
    tasks.map(async (task, i) => {
      let own = 0;
      const onProgress = (progress: number): void => {
        total += (progress - own) * shares[i]!;
        own = progress;
        job.onProgress(total / whole);
      };
      try {
        const value = await task({ ...job, signal, onProgress });
        onProgress(1);
        return value;
      } catch (error) {
        failure.abort(error);
        throw error;
      }
    }),
  );
  job.signal?.removeEventListener('abort', passOnAbort);

  const values = outcomes.flatMap((o) => (o.status === 'fulfilled' ? [o.value] : []));
  if (!signal.aborted) return values;
  for (const value of values) ownerUnder(signal, value)?.destroy?.();
  throw signal.reason;
}
