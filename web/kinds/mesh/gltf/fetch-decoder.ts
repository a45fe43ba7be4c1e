import { messageOf, QuadrilleError } from '../../../core/errors.js';

/** Awaits a decoder's `import()`, so that a network failure is not blamed on the model. */
export function fetchDecoder<T>(name: string, imported: Promise<T>): Promise<T> {
  return imported.catch((cause: unknown) => {
    const message =
      `Could not load the ${name} decoder: ${messageOf(cause)}. ` +
      "Check the network, and that all of the package's files are served.";
    throw new QuadrilleError('LOAD_FAILED', message, { cause });
  });
}
