import { invalid, isPlainObject, show } from '../core/checks.js';
import type { Model3D } from '../kinds/mesh/model-3d.js';
import type { BitmapFont } from '../kinds/text/bitmap-font.js';
import type { Atlas } from '../core/textures/atlas.js';
import { samplingOptions } from '../core/textures/images.js';
import type { Texture } from '../core/textures/texture.js';
import type { TileMap } from '../kinds/tilemap/tile-map.js';
import { loadAtlas } from '../host/loading/load-atlas.js';
import { loadBitmapFont, loadModel, loadTileMap } from './load-files.js';
import { type Job, type LoadOptions, runLoader, together } from '../host/loading/load-options.js';
import {
  IMAGE_OPTIONS,
  imageOptions,
  loadTexture,
  type LoadTextureOptions,
} from '../host/loading/load-texture.js';

/** An address, or a function that passes its options on to a loader. */
export type Loadable = string | URL | ((options: LoadOptions) => Promise<unknown>);

/** What a Loadable becomes. */
export type Loaded<T> = T extends (options: LoadOptions) => Promise<infer Result>
  ? Result
  : T extends `${string}.${'json' | 'plist'}${'' | `?${string}`}`
    ? Atlas
    : T extends `${string}.fnt${'' | `?${string}`}`
      ? BitmapFont
      : T extends `${string}.${'tmx' | 'tmj'}${'' | `?${string}`}`
        ? TileMap
        : T extends `${string}.${'gltf' | 'glb'}${'' | `?${string}`}`
          ? Model3D
          : T extends `${string}.${string}`
            ? Texture
            : Atlas | BitmapFont | TileMap | Model3D | Texture;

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
  if (/^[^?#]*\.tm[xj]($|[?#])/i.test(String(item))) {
    return (job) => loadTileMap(item, { filter: given.filter, ...job });
  }
  if (/^[^?#]*\.(gltf|glb)($|[?#])/i.test(String(item))) return (job) => loadModel(item, job);
  const isAtlas = /^[^?#]*\.(json|plist|xml|atlas)($|[?#])|^data:application\/json/i.test(
    String(item),
  );
  if (/^[^?#]*\.fnt($|[?#])/i.test(String(item))) {
    return (job) => loadBitmapFont(item, { ...samplingOptions(given), ...job });
  }
  return (job) => (isAtlas ? loadAtlas : loadTexture)(item, { ...imageOptions(given), ...job });
}

/**
 * Loads an object or array of things side by side, with one progress figure, and gives the results
 * in the same shape. An address that ends in `.json` or `.plist` is an atlas, one in `.fnt` a font,
 * one in `.tmx` or `.tmj` a map, one in `.gltf` or `.glb` a model, and any other an image.
 * If one fails, the rest are aborted and destroyed.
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
