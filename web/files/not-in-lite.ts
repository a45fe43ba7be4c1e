import { QuadrilleError } from '../core/errors.js';

/** `subject` ends with the name of what is lacking. */
export function notInLite(subject: string): QuadrilleError {
  const message = `${subject}, which quadrille/lite lacks. Import from 'quadrille' to load it.`;
  return new QuadrilleError('NOT_IN_LITE', message);
}
