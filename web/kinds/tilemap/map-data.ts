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
  /** The class that it was given in Tiled, or `''`. */
  class: string;
  /** Its custom properties from Tiled, by name. */
  properties: MapProperties;
}

/** A shape from Tiled: an object, or one of a tile's collision shapes. */
export interface MapShape extends Classed {
  /** Tiled's id for the object. */
  id: number;
  /** Its name in Tiled, or `''`. */
  name: string;
  /** The kind of object that it is in Tiled. */
  shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text' | 'tile';
  /** Its x in pixels, in the space of its layer or tile. */
  x: number;
  /** Its y in pixels, in the space of its layer or tile. */
  y: number;
  /** Its width in pixels, before any rotation. */
  width: number;
  /** Its height in pixels, before any rotation. */
  height: number;
  /** Radians, clockwise about `x, y`. */
  rotation: number;
  /** Its opacity in Tiled, from 0 to 1. */
  opacity: number;
  /** Whether it is visible in Tiled. */
  visible: boolean;
  /** The corners of a polygon, polyline or rectangle, from `x, y` and before the rotation. */
  points: Point[];
  /** The text of a text object, and otherwise `''`. */
  text: string;
  /** The tile of a tile object, and otherwise 0. */
  gid: number;
}

/** An object in a Tiled map, with `x, y` in its layer's space. It is frozen. */
export interface MapObject extends MapShape {
  /** The layer that holds it. */
  layer: TileMapLayer;
  /** The node that draws a tile or text object. `null` for other shapes, and for a missing tile. */
  node: Node | null;
}

/** One of a map's tilesets. */
export interface Tileset extends Classed {
  /** Its name in Tiled. */
  name: string;
  /** The gid of its first tile. */
  firstGid: number;
  /** How many tiles it has. */
  tileCount: number;
  /** The number of tiles across its image. 0 for a collection of images. */
  columns: number;
}

/** One tile of a tileset, as `map.getTileInfo()` describes it. */
export interface TileInfo extends Classed {
  /** Its id in the whole map: its `id` plus its tileset's `firstGid`. */
  gid: number;
  /** Its id within its tileset. */
  id: number;
  /** The tileset that it belongs to. */
  tileset: Tileset;
  /** Its collision shapes, from its own top left. */
  objects: MapShape[];
  /** Its image, for use on a sprite. */
  texture: Texture;
  /** Its animation's frames, for an AnimatedSprite. Empty if it is not animated. */
  frames: readonly Texture[];
}

/** A position in a tile map's grid. */
export interface Cell {
  /** Counted from 0 at the left. It can be negative in an infinite map. */
  column: number;
  /** Counted from 0 at the top. It can be negative in an infinite map. */
  row: number;
}

/** A rectangle of cells, whose `column, row` is its top left. */
export interface CellRange extends Cell {
  /** The width in cells. */
  columns: number;
  /** The height in cells. */
  rows: number;
}

/** How a tile is flipped in its cell. The diagonal flip is applied first. */
export interface TileFlips {
  /** Mirrors it from left to right. */
  flipX: boolean;
  /** Mirrors it from top to bottom. */
  flipY: boolean;
  /** Swaps its x and y axes. On a hexagonal map, it rotates it by 60 degrees instead. */
  flipDiagonal: boolean;
  /** On a hexagonal map, rotates it by 120 degrees. */
  turn120: boolean;
}
