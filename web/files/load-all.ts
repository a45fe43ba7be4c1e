import { invalid, isPlainObject, show } from '../core/checks.js';
import { checkAddress } from '../host/loading/download.js';
import { type Job, runLoader, together } from '../host/loading/load-options.js';
import { IMAGE_OPTIONS, type LoadTextureOptions } from '../host/loading/load-texture.js';
import { checkType, extensionOf, loaderOf, typeOfExtension } from './file-types.js';
import type { Loadable, Loaded } from './loadable.js';

function taskFor(
  key: string,
  item: unknown,
  given: LoadTextureOptions,
): (job: Job) => Promise<unknown> {
  if (typeof item === 'function') return item as (job: Job) => Promise<unknown>;
  const subject = `The item ${show(key)}`;
  const { src, type, ...own } = isPlainObject(item) ? item : { src: item, type: undefined };
  if (typeof src !== 'string' && !(src instanceof URL)) {
    const expected =
      'an address, or a function such as (options) => loadTexture(url, options), or { src, type }';
    throw invalid(subject, expected, item);
  }
  const url = checkAddress(src);
  const load = loaderOf(checkType(type, subject) ?? typeOfExtension(extensionOf(url)), subject);
  return (job) => load(url, given, { ...own, ...job });
}

/**
 * Loads an object or array of files in parallel, and returns the results in the same shape. `.json`
 * and `.plist` load as atlases, `.fnt` as a font, `.tmx` and `.tmj` as maps, `.gltf` and `.glb` as
 * models, `.svg` as an Svg, and anything else as an image. Write `{ src, type }` to override that,
 * or to give one file options. If one fails, the rest are aborted and destroyed.
 *
 * @example
 * const { heroes, sky } = await loadAll({ heroes: 'heroes.json', sky: 'sky.png' }, { onProgress });
 */
export function loadAll<const T extends Record<string, Loadable> | readonly Loadable[]>(
  items: T,
  options?: LoadTextureOptions,
): Promise<{ -readonly [Key in keyof T]: Loaded<T[Key]> }>;
export function loadAll(items: object, options?: LoadTextureOptions): Promise<unknown> {
  return runLoader('loadAll()', options, IMAGE_OPTIONS, async (given, job) => {
    if (!Array.isArray(items) && !isPlainObject(items)) {
      throw invalid('The things to load', 'an object or an array of addresses', items);
    }
    const tasks = Object.entries(items).map(([key, item]) => taskFor(key, item, given));
    const values = await together(tasks, job);
    if (Array.isArray(items)) return values;
    return Object.fromEntries(Object.keys(items).map((key, i) => [key, values[i]]));
  });
}
