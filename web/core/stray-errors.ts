// Mistakes that belong to no renderer, and that must not throw: a tween library calls all of its
// tweens in one loop, and an exception from one would freeze the others.
import type { Listeners } from './listeners.js';

/** The `error` listeners of each live renderer. */
export const errorListeners = new Set<Listeners<Error>>();

/** Once the code that is running has finished, as a listener may do anything. */
export function reportSoon(error: Error): void {
  queueMicrotask(() => {
    const heard = [...errorListeners].filter((listeners) => !listeners.isEmpty);
    for (const listeners of heard) listeners.call(error);
    if (heard.length === 0) reportError(error);
  });
}
