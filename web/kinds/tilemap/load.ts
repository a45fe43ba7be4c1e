// The code that reads the file is fetched alongside it, when the loader is first called.
import type { Point } from '../../core/points.js';
import { checkSampling } from '../../core/textures/images.js';
import { init } from '../../host/init.js';
import { checkAddress, download } from '../../host/loading/download.js';
import type { FileLoader } from '../../host/loading/file-loader.js';
import { type Job, type LoadOptions, portion, runLoader } from '../../host/loading/load-options.js';
import { compileReaders } from '../../host/loading/readers.js';
import { MAX_MAP_MEGABYTES } from './map-file.js';
import type { TileMap } from './tile-map.js';

/** Options for `loadTileMap()`. */
export interface LoadTileMapOptions extends LoadOptions {
  /** `'nearest'` by default, which keeps tiles with clear corners from showing their seams. */
  filter?: 'linear' | 'nearest';
  /** True builds mipmaps at once, and not when the map is first drawn much smaller. */
  mipmaps?: boolean;
}

/** @internal `cellOrigin` is where a saved scene had the map's first cell. */
export async function openTileMap(
  url: unknown,
  { filter = 'nearest', mipmaps }: LoadTileMapOptions,
  job: Job,
  cellOrigin?: Point,
): Promise<TileMap> {
  const address = checkAddress(url);
  const sampling = { filter, ...(mipmaps !== undefined && { mipmaps }) };
  checkSampling(sampling);
  const [{ readTileMap }, file] = await Promise.all([
    import('./tile-map-file.js'),
    download(address, MAX_MAP_MEGABYTES, portion(job, 0, 0.3)),
    init(),
    compileReaders(),
  ]);
  return readTileMap(address, file, sampling, job, cellOrigin);
}

/**
 * Loads a Tiled map, as TMX or JSON, with its tilesets, templates and images.
 *
 * @example
 * const map = renderer.scene.addChild(await loadTileMap('level.tmx'));
 */
export function loadTileMap(url: string | URL, options?: LoadTileMapOptions): Promise<TileMap> {
  return runLoader('loadTileMap()', options, ['filter', 'mipmaps'], (given, job) =>
    openTileMap(url, given, job),
  );
}

declare module '../../host/loading/file-loader.js' {
  interface FileTypes {
    tmx: TileMap;
    tmj: TileMap;
  }
}

/** @internal */
export const extensions = ['tmx', 'tmj'];

/** @internal */
export const loadFile: FileLoader['loadFile'] = (url, { filter, mipmaps }, job) =>
  loadTileMap(url, { filter, mipmaps, ...job });
