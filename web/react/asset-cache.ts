// The loads that components wait for. Suspense needs the same promise on every render, and a
// component that has never mounted has no state to keep one in.

/** React reads `status` and `value`, and does not suspend for a load that has ended. */
type Load = Promise<unknown> & { status?: string; value?: unknown };

export type Loads = Map<string, Load>;

let failures: [Loads, string, Load][] = [];

/** Starts it, unless it is under way, or has given a value that `isStale` does not refuse. */
export function loadOnce(
  loads: Loads,
  key: string,
  start: () => Promise<unknown>,
  isStale: (value: unknown) => boolean,
): Load {
  const known = loads.get(key);
  if (known && !(known.status === 'fulfilled' && isStale(known.value))) return known;
  const load: Load = start();
  loads.set(key, load);
  load.then(
    (value) => Object.assign(load, { status: 'fulfilled', value }),
    () => failures.push([loads, key, load]),
  );
  return load;
}

/** A failure is kept for React to throw. Once an error has been told, it may be tried again. */
export function forgetFailures(): void {
  for (const [loads, key, load] of failures) if (loads.get(key) === load) loads.delete(key);
  failures = [];
}
