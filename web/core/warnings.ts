import type { QuadrilleError } from './errors.js';

/** Reports a fault that stops nothing, where there is no renderer to give an `error` event. */
export function warn(error: QuadrilleError): void {
  console.warn(error);
}
