// How a map is asked for, and what src/formats/tiled_map.h gives.
import type { BlendMode } from '../../core/materials/blend-mode.js';
import type { Point } from '../../core/points.js';
import type { SpriteProperties } from '../sprite/sprite.js';
import type { LabelProperties } from '../text/label.js';
import type { Classed, MapShape, TileInfo, Tileset } from './map-data.js';
import type { TileMapLayer } from './tile-map-layer.js';

/** For each of its files. */
export const MAX_MAP_MEGABYTES = 64;

export interface MapSampling {
  filter: 'linear' | 'nearest';
  mipmaps?: boolean;
}

export interface MapReferences {
  /** The number by which the reader knows the file. */
  document: number;
  files: string[];
  images: { path: string; colorKey: string }[];
}

/** Cells whose gids are among the reader's from `first` on, or else are `packed` in base64. */
export interface Block {
  x: number;
  y: number;
  width: number;
  height: number;
  first?: number;
  packed?: string;
  compression?: string;
  gids?: Uint32Array;
}

export interface ObjectEntry extends MapShape {
  sprite?: SpriteProperties;
  label?: LabelProperties;
}

export interface LayerEntry extends Classed {
  kind: TileMapLayer['kind'];
  /** The place of its group among the layers, or -1. */
  parent: number;
  id: number;
  blendMode: BlendMode;
  node: { name: string };
  blocks?: Block[];
  objects?: ObjectEntry[];
  drawsTopDown?: boolean;
  image?: { gid: number; repeatX: boolean; repeatY: boolean };
}

/** A TileRow of src/kinds/tilemap/tile_set.h. */
export type TileRow = [
  gid: number,
  image: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
  width: number,
  height: number,
  offsetX: number,
  offsetY: number,
  firstStep: number,
  endStep: number,
];

export interface MapFile {
  /** TileMap's own read-only properties. */
  facts: { infinite: boolean };
  grid: number[];
  origin: [x: number, y: number];
  /** The corner of cell 0, 0, in the map's space. */
  cellOrigin: Point;
  parallaxOrigin: [x: number, y: number];
  layers: LayerEntry[];
  tilesets: Tileset[];
  tiles: TileRow[];
  steps: [gid: number, seconds: number][];
  /** The gids of the tiles that have lost a frame, as their tilesets lack it. */
  brokenAnimations: number[];
  /** By gid, for the tiles that have any. */
  details: Record<number, Partial<TileInfo> | undefined>;
}
