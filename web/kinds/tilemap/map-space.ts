import { invalid } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Point } from '../../core/points.js';
import { checkAlive } from '../../core/scene/columns.js';
import { Node } from '../../core/scene/node.js';
import { leaveNumber, result, wasm } from '../../core/wasm/runtime.js';
import { MAX_TILE_COORDINATE } from '../../generated/constants.js';
import type { Cell, MapObject, MapProperties } from './map-data.js';
import type { TileMap } from './tile-map.js';

/** @internal What only the loader can pass. */
export const LOADER_KEY = Symbol();

/** @internal */
export function checkCell(value: number, name: string): number {
  if (Number.isInteger(value) && Math.abs(value) <= MAX_TILE_COORDINATE) return value;
  throw invalid(name, `a whole number within ${MAX_TILE_COORDINATE} of zero`, value);
}

/** What a map and its layers have in common. */
export abstract class MapSpace extends Node {
  /** The class that it was given in Tiled, or `''`. */
  declare readonly class: string;
  /** Its custom properties from Tiled, by name. */
  declare readonly properties: MapProperties;
  /** The objects in it, in file order. */
  declare readonly objects: readonly MapObject[];
  /** @internal */
  declare readonly $map: TileMap;

  protected constructor(key: symbol) {
    if (key !== LOADER_KEY) {
      throw new QuadrilleError(
        'INVALID_VALUE',
        'Make a layer with map.addLayer(), or with loadTileMap().',
      );
    }
    super();
  }

  /** The centre of a cell, in the world. */
  tileToWorld(cell: Cell): Point;
  tileToWorld(column: number, row: number): Point;
  tileToWorld(cell: Cell | number, row?: number): Point {
    const given = typeof cell === 'object' && cell !== null ? cell : { column: cell, row: row! };
    this.#convert(checkCell(given.column, 'column'), checkCell(given.row, 'row'), false);
    return this.toGlobal(result(0), result(1));
  }

  /** The cell at a point of the world. It may lie outside the map. */
  worldToTile(point: Point): Cell;
  worldToTile(x: number, y: number): Cell;
  worldToTile(point: Point | number, y?: number): Cell {
    const local = this.toLocal(point as number, y!);
    this.#convert(local.x, local.y, true);
    return { column: result(0), row: result(1) };
  }

  #convert(x: number, y: number, toCell: boolean): void {
    checkAlive(this.$map);
    leaveNumber(x);
    leaveNumber(y, 1);
    wasm.convertCell(this.$map.$id, toCell);
  }
}
