import type { Point } from '../../core/points.js';
import type { Entry, LoadingScene, SavedKind, Values } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import type { Job } from '../../host/loading/load-options.js';
import { MAP_OPTIONS, type TileMapProperties } from './coded-map.js';
import { openTileMap } from './load.js';
import { type SavedTile, SavedTiles, type SavedTileset } from './saved-tiles.js';
import { TileMap } from './tile-map.js';
import { TileMapLayer } from './tile-map-layer.js';

// The artist may go on to move the map's origin and to renumber its tiles.
function readMap(map: TileMap): Values {
  if (map.$origin.url === undefined)
    return { ...map.$origin, tilesets: undefined, layerCount: map.layers.length };
  const tilesets = map.tilesets.map(({ name, firstGid, columns }) => ({ name, firstGid, columns }));
  const fromFile = Object.fromEntries(MAP_OPTIONS.map((key) => [key, undefined]));
  return { ...fromFile, ...map.$origin, cellOrigin: map.$cellOrigin, tilesets };
}

function createMap({ layerCount = 0, ...properties }: Values): TileMap {
  const map = new TileMap(properties as unknown as TileMapProperties);
  try {
    for (let i = 0; i < (layerCount as number); i++) map.addLayer();
  } catch (error) {
    map.destroy();
    throw error;
  }
  return map;
}

function loadMap(url: string, { filter, cellOrigin }: Values, job: Job): Promise<TileMap> {
  return openTileMap(url, { filter: filter as 'nearest' }, job, cellOrigin as Point);
}

// The layers of a map share one, so that all the tiles that it has lost give one warning.
const savedTilesOf = new WeakMap<TileMap, SavedTiles>();

/** For the map at this index of the scene. */
function savedTiles(index: number, scene: LoadingScene): SavedTiles {
  const map = scene.nodeAt(index) as TileMap;
  const { tilesets } = scene.entryAt(index);
  if (!savedTilesOf.has(map))
    savedTilesOf.set(map, new SavedTiles(map, tilesets as SavedTileset[]));
  return savedTilesOf.get(map)!;
}

function restoreTiles(layer: TileMapLayer, entry: Entry, scene: LoadingScene): void {
  if (entry.tiles)
    savedTiles(entry.map as number, scene).restore(layer, entry.tiles as SavedTile[]);
}

export const saved: SavedKind = {
  nodes: {
    TileMap: {
      Class: TileMap,
      defaults: {
        ...NODE_DEFAULTS,
        url: '',
        filter: 'nearest',
        parallax: true,
        cellOrigin: null,
        tilesets: null,
        ...Object.fromEntries([...MAP_OPTIONS, 'layerCount'].map((key) => [key, null])),
      },
      read: readMap,
      parts: (map: TileMap) => map.$parts,
      load: loadMap,
      create: createMap,
      resourceKeys: ['tileset'],
      otherKeys: ['filter', 'cellOrigin', 'tilesets'],
      finish: (map: TileMap) => savedTilesOf.get(map)?.reportLosses(),
    },
    TileMapLayer: {
      Class: TileMapLayer,
      defaults: { ...NODE_DEFAULTS, parallaxX: 1, parallaxY: 1, tiles: null },
      read: (layer: TileMapLayer) => ({ tiles: layer.$edits() }),
      withoutOwner: 'it is a layer, and its map is not being saved',
      otherKeys: ['tiles'],
      restore: restoreTiles,
    },
  },
  resources: {
    tile: {
      create: ({ map, gid, step }, scene) =>
        savedTiles(map as number, scene).textureOf(gid as number, step as number | undefined),
    },
  },
};
