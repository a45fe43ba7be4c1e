import { isList, isPlainObject } from './checks.js';

/**
 * A deep copy of lists and plain objects, for a value that is kept while its owner may go on to
 * change it. Anything else, such as a texture, stands for itself.
 */
export function copyData<T>(value: T): T {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return (value as unknown[]).map(copyData) as T;
  if (isList(value)) return (value as unknown as Float64Array).slice() as T;
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, copyData(one)])) as T;
}
