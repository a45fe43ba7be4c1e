import { FILE_LOADERS } from '#build/file-loaders.js';
import { invalid, isPlainObject, show } from '../core/checks.js';
import type { Texture } from '../core/textures/texture.js';
import type { FileTypes } from '../host/loading/file-loader.js';
import { loadAtlas } from '../host/loading/load-atlas.js';
import { type Job, type LoadOptions, runLoader, together } from '../host/loading/load-options.js';
import {
  IMAGE_OPTIONS,
  imageOptions,
  loadTexture,
  type LoadTextureOptions,
} from '../host/loading/load-texture.js';
import { notInLite } from './not-in-lite.js';

/** An address, or a function that passes its options on to a loader. */
export type Loadable = string | URL | ((options: LoadOptions) => Promise<unknown>);

/** `never` for an address with none of the known extensions. */
type TypeOfFile<Address> = {
  [Extension in keyof FileTypes]: Address extends `${string}.${Extension}${'' | `?${string}`}`
    ? FileTypes[Extension]
    : never;
}[keyof FileTypes];

/** What a Loadable becomes. */
export type Loaded<T> = T extends (options: LoadOptions) => Promise<infer Result>
  ? Result
  : [TypeOfFile<T>] extends [never]
    ? T extends `${string}.${string}`
      ? Texture
      : FileTypes[keyof FileTypes] | Texture
    : TypeOfFile<T>;

function taskFor(
  key: string,
  item: unknown,
  given: LoadTextureOptions,
): (job: Job) => Promise<unknown> {
  if (typeof item === 'function') return item as (job: Job) => Promise<unknown>;
  if (typeof item !== 'string' && !(item instanceof URL)) {
    const expected = 'an address, or a function such as (options) => loadTexture(url, options)';
    throw invalid(`The item ${show(key)}`, expected, item);
  }
  const [path] = String(item).toLowerCase().split(/[?#]/) as [string];
  const hasExtension = (extension: string): boolean => path.endsWith(`.${extension}`);
  const loader = FILE_LOADERS.find(({ extensions }) => extensions.some(hasExtension));
  if (loader) {
    const { extensions, loadFile } = loader;
    if (loadFile) return (job) => loadFile(item, given, job);
    throw notInLite(
      `The item ${show(key)} needs the loader of .${extensions.find(hasExtension)} files`,
    );
  }
  const isAtlas =
    ['json', 'plist', 'xml', 'atlas'].some(hasExtension) ||
    path.startsWith('data:application/json');
  return (job) => (isAtlas ? loadAtlas : loadTexture)(item, { ...imageOptions(given), ...job });
}

/**
 * Loads an object or array of things side by side, with one progress figure, and gives the results
 * in the same shape. An address that ends in `.json` or `.plist` is an atlas, one in `.fnt` a font,
 * one in `.tmx` or `.tmj` a map, one in `.gltf` or `.glb` a model, one in `.svg` an Svg, and any
 * other an image. If one fails, the rest are aborted and destroyed.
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
