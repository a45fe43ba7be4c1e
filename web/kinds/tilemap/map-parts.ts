// What making a map takes, whether it comes from a file or from code.
import { type BlendMode, checkBlendMode } from '../../core/materials/blend-mode.js';
import { locate, writeByte } from '../../core/scene/columns.js';
import { createNodeId, type Node } from '../../core/scene/node.js';
import type { Texture } from '../../core/textures/texture.js';
import { column, flag, wasm } from '../../core/wasm/runtime.js';
import { putDoubles, putWords } from '../../core/wasm/scratch.js';
import type { Block, MapFile } from './map-file.js';
import { catalogue } from './tile-catalogue.js';
import type { TileMap } from './tile-map.js';
import type { TileMapLayer } from './tile-map-layer.js';

// The scratch memory never shrinks, so a large layer passes through it in bands.
const CELLS_AT_ONCE = 1 << 16;

/** A change to a map's data could be neither drawn nor saved, so none is allowed. */
export function frozen<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

/** Read-only, and left out of the keys, which are for a program's own fields. */
export function define(node: object, values: object): void {
  for (const [key, value] of Object.entries(values) as [string, unknown][]) {
    const kept = key === 'properties' ? frozen(value) : value;
    Object.defineProperty(node, key, { value: kept, configurable: key === 'layers' });
  }
}

/** Ids outlast edits to the file, where places do not. Old files have none. */
export function notePart(
  map: TileMap,
  node: Node,
  name: string,
  given: object,
  keys: Set<string>,
): void {
  const key = keys.has(name) ? `${name}.${keys.size}` : name;
  keys.add(key);
  const read = Object.keys(given).map((property) => [
    property,
    Reflect.get(node, property) as unknown,
  ]);
  map.$parts.set(node, { key, given: Object.fromEntries(read) as Record<string, unknown> });
}

/** Gives a layer the node that draws its tiles, which has no wrapper. */
export function startTiles(layer: TileMapLayer, blendMode: BlendMode, gid = 0, axes = 0): void {
  wasm.makeBatch(layer.$id);
  const inner = {} as Node;
  locate(inner, (layer.$tiles = createNodeId()));
  wasm.startTileLayer(inner.$id, layer.$map.$id, gid, axes);
  writeByte(inner, column.blend, flag.structure, checkBlendMode(blendMode));
  wasm.attach(inner.$id, layer.$id);
}

/** Returns how many cells it left empty, as no tileset has their tiles. */
export function fillTiles(layer: TileMapLayer, blocks: readonly Block[]): number {
  let skipped = 0;
  for (const { x, y, width, height, gids } of blocks) {
    const band = Math.ceil(CELLS_AT_ONCE / width);
    for (let row = 0; row < height && width > 0; row += band) {
      const part = gids!.subarray(row * width, (row + band) * width);
      putWords(part);
      skipped += layer.$write(x, y + row, width, part.length / width);
    }
  }
  return skipped;
}

/** Gives a map its grid and its tiles. */
export function startMap(map: TileMap, file: MapFile, images: readonly Texture[]): void {
  wasm.makeTileMap(map.$id);
  define(map, {
    ...file.facts,
    tilesets: frozen(file.tilesets),
    $map: map,
    $cellOrigin: file.cellOrigin,
    $describe: catalogue(map, file, images),
  });
  const rows = file.tiles.flatMap((row) => row.with(1, images[row[1]]!.$frame));
  putDoubles([file.parallaxOrigin, file.grid, rows, file.steps.flat()].flat());
  wasm.setTileSet(map.$id, file.tiles.length, file.steps.length);
}
