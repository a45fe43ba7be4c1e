// The code that reads the file is fetched when the loader is first called.
import type { FileLoader } from '../../host/loading/file-loader.js';
import { type LoadOptions, runLoader } from '../../host/loading/load-options.js';
import type { TileMap } from './tile-map.js';

/** Options for `loadTileMap()`. */
export interface LoadTileMapOptions extends LoadOptions {
  /** `'nearest'` by default, which keeps tiles with clear corners from showing their seams. */
  filter?: 'linear' | 'nearest';
  /** True builds mipmaps at once, and not when the map is first drawn much smaller. */
  mipmaps?: boolean;
}

/**
 * Loads a Tiled map, as TMX or JSON, with its tilesets, templates and images.
 *
 * @example
 * const map = renderer.scene.addChild(await loadTileMap('level.tmx'));
 */
export function loadTileMap(url: string | URL, options?: LoadTileMapOptions): Promise<TileMap> {
  return runLoader(
    'loadTileMap()',
    options,
    ['filter', 'mipmaps'],
    async ({ filter, mipmaps }, job) =>
      (await import('./tile-map-file.js')).readTileMap(url, { filter, mipmaps }, job),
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
