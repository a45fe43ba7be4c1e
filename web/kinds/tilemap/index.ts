export type { TileMapLayerProperties, TileMapProperties } from './coded-map.js';
export { loadTileMap, type LoadTileMapOptions } from './load.js';
export type {
  Cell,
  CellRange,
  MapObject,
  MapProperties,
  MapShape,
  TileFlips,
  TileInfo,
  Tileset,
} from './map-data.js';
export { TileMapLayer } from './tile-map-layer.js';
export { TileMap } from './tile-map.js';
