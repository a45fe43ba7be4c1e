// Describes a map that is made in code, as the reader would describe a file.
import { checkList, checkWhole, invalid, isList } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Point } from '../../core/points.js';
import type { NodeProperties } from '../../core/scene/node-properties.js';
import { cutGrid, type GridOptions } from '../../core/textures/grid.js';
import type { Size } from '../../core/textures/images.js';
import { Texture } from '../../core/textures/texture.js';
import { wasm } from '../../core/wasm/runtime.js';
import { MAX_TILE_COORDINATE } from '../../generated/constants.js';
import type { MapFile, TileRow } from './map-file.js';

/** Options for `new TileMap()`. Each sets the property of the same name. */
export interface TileMapProperties extends NodeProperties, GridOptions {
  /** A sheet to cut into tiles, or a texture for each tile. The first tile has the gid 1. */
  tileset: Texture | readonly Texture[];
  tileWidth: number;
  tileHeight: number;
  /** The map's width in cells. */
  columns: number;
  /** The map's height in cells. */
  rows: number;
}

/** Options for `map.addLayer()`. */
export interface TileMapLayerProperties extends NodeProperties {
  /** A gid for each cell, row by row, flat or as an array for each row. 0 is empty. */
  tiles?: ArrayLike<number> | readonly ArrayLike<number>[];
  parallaxX?: number;
  parallaxY?: number;
}

/** @internal */
export const MAP_OPTIONS = [
  'tileset',
  'tileWidth',
  'tileHeight',
  'columns',
  'rows',
  'margin',
  'spacing',
];

const MAX_TILES = 65_536;
const MAX_TILE_SIDE = 2 ** 20;

function checkImage(texture: Texture): Texture {
  if (!(texture instanceof Texture))
    throw invalid('tileset', 'a Texture, or an array of them', texture);
  texture.$checkAlive();
  if (wasm.isWholeRectangle(texture.$frame)) return texture;
  throw new QuadrilleError(
    'INVALID_VALUE',
    'Tiles cannot come from a frame that is trimmed, rotated or a polygon. Export the atlas without those.',
  );
}

/** @internal */
export function describeMap(given: TileMapProperties): [MapFile, Texture[]] {
  const { tileset } = given;
  const tileWidth = checkWhole(given.tileWidth, 'tileWidth', 1, MAX_TILE_SIDE);
  const tileHeight = checkWhole(given.tileHeight, 'tileHeight', 1, MAX_TILE_SIDE);
  const columns = checkWhole(given.columns, 'columns', 1, MAX_TILE_COORDINATE);
  const rows = checkWhole(given.rows, 'rows', 1, MAX_TILE_COORDINATE);
  const isSheet = !isList(tileset);
  const images = (isSheet ? [tileset] : Array.from(checkList(tileset, 'tileset', MAX_TILES))).map(
    checkImage,
  );
  const cell = { width: tileWidth, height: tileHeight };
  const rowOf = (i: number, image: number, { x, y }: Point, part: Size, shown = part): TileRow => [
    ...([i + 1, image, x, y, x + part.width, y + part.height] as const),
    ...([shown.width, shown.height, 0, 0, 0, 0] as const),
  ];
  const grid = isSheet ? cutGrid(images[0]!, tileWidth, tileHeight, given) : null;
  const tiles =
    grid?.corners.map((corner, i) => rowOf(i, 0, corner, cell)) ??
    images.map((image, i) =>
      rowOf(i, i, { x: 0, y: 0 }, image, image.$origin?.type === 'white' ? cell : image),
    );
  const plain = { class: '', properties: {} };
  const facts = {
    ...{ orientation: 'orthogonal', columns, rows, tileWidth, tileHeight, infinite: false },
    ...{ width: columns * tileWidth, height: rows * tileHeight, backgroundColor: null, ...plain },
  };
  const file: MapFile = {
    facts,
    // A TileGrid of src/kinds/tilemap/tile_grid.h.
    grid: [0, tileWidth, tileHeight, 0, 0, rows, 1, 1, 1, 0, 0, 0, 0],
    origin: [0, 0],
    cellOrigin: { x: 0, y: 0 },
    parallaxOrigin: [0, 0],
    tilesets: [
      {
        name: 'tileset',
        firstGid: 1,
        tileCount: tiles.length,
        columns: grid?.columns ?? 0,
        ...plain,
      },
    ],
    tiles,
    ...{ layers: [], steps: [], brokenAnimations: [], details: {} },
  };
  return [file, images];
}

/** @internal Row by row. */
export function gidsOf(
  tiles: NonNullable<TileMapLayerProperties['tiles']>,
  { columns, rows }: { columns: number; rows: number },
): Uint32Array {
  const checkLength = (list: unknown, name: string, length: number): void => {
    if (!isList(list)) throw invalid(name, 'an array of gids', list);
    if (list.length !== length)
      throw invalid(
        `The length of ${name}`,
        `${length}, as the map is ${columns} × ${rows}`,
        list.length,
      );
  };
  const isNested = isList(tiles) && isList(tiles[0]);
  checkLength(tiles, 'tiles', isNested ? rows : columns * rows);
  const gids = new Uint32Array(columns * rows);
  const lists = (
    isNested ? Array.from(tiles as readonly ArrayLike<number>[]) : [tiles]
  ) as ArrayLike<number>[];
  lists.forEach((list, row) => {
    if (isNested) checkLength(list, `tiles[${row}]`, columns);
    for (let i = 0; i < list.length; i++) {
      gids[row * columns + i] = list[i]!;
      if (gids[row * columns + i] !== list[i])
        throw invalid(
          'Each of tiles',
          'a gid: 0 for an empty cell, and 1 for the first tile',
          list[i],
        );
    }
  });
  return gids;
}
