// What a map's file says, as plain data.
import type { Point } from '../../core/points.js';
import type { Node } from '../../core/scene/node.js';
import type { Texture } from '../../core/textures/texture.js';
import type { TileMapLayer } from './tile-map-layer.js';

/** Numbers, booleans, text, CSS colours, and for Tiled's classes and lists, objects and arrays. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- their types are in the user's file
export type MapProperties = Record<string, any>;

/** Any part of a map can have these. */
export interface Classed {
  class: string;
  properties: MapProperties;
}

export interface MapShape extends Classed {
  id: number;
  name: string;
  shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text' | 'tile';
  x: number;
  y: number;
  width: number;
  height: number;
  /** Radians, clockwise about `x, y`. */
  rotation: number;
  opacity: number;
  visible: boolean;
  /** The corners of a polygon, polyline or rectangle, from `x, y` and before the rotation. */
  points: Point[];
  text: string;
  /** Of a tile object, and otherwise 0. */
  gid: number;
}

/** Its `x, y` are in its layer's space. It is frozen. */
export interface MapObject extends MapShape {
  layer: TileMapLayer;
  /** What draws a tile or a text object. `null` too if no tileset has its tile. */
  node: Node | null;
}

export interface Tileset extends Classed {
  name: string;
  firstGid: number;
  tileCount: number;
  /** Of tiles in its image. 0 for a collection of images. */
  columns: number;
}

export interface TileInfo extends Classed {
  gid: number;
  /** In its tileset. */
  id: number;
  tileset: Tileset;
  /** Its collision shapes, from its own top left. */
  objects: MapShape[];
  texture: Texture;
  /** For an AnimatedSprite. Empty if it is not animated. */
  frames: readonly Texture[];
}

export interface Cell {
  column: number;
  row: number;
}

export interface CellRange extends Cell {
  columns: number;
  rows: number;
}

/** The diagonal flip comes first. On a hexagonal map it is a turn of 60 degrees instead. */
export interface TileFlips {
  flipX: boolean;
  flipY: boolean;
  flipDiagonal: boolean;
  turn120: boolean;
}
