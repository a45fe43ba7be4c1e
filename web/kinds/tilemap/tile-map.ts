import { checkBoolean, checkOptions, isList, listNames, show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Bounds } from '../../core/points.js';
import type { Point } from '../../core/points.js';
import type { Part } from '../../core/saving/saved-kind.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import type { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES } from '../../core/scene/node-properties.js';
import type { Texture } from '../../core/textures/texture.js';
import {
  describeMap,
  gidsOf,
  MAP_OPTIONS,
  type TileMapLayerProperties,
  type TileMapProperties,
} from './coded-map.js';
import type { MapObject, TileInfo, Tileset } from './map-data.js';
import { define, fillTiles, startMap, startTiles } from './map-parts.js';
import { LOADER_KEY, MapSpace } from './map-space.js';
import { GID_BITS, TileMapLayer } from './tile-map-layer.js';

const LAYER_OPTIONS = ['tiles', 'parallaxX', 'parallaxY', ...NODE_PROPERTIES];
const MAX_LAYERS = 1000;

/**
 * A grid of tiles, whose children are its layers. `loadTileMap` makes one from a Tiled file, and
 * destroying that also destroys the images that it loaded.
 *
 * @example
 * const map = renderer.scene.addChild(await loadTileMap('level.tmx'));
 * map.getLayer('Ground').addChild(hero);
 */
export class TileMap extends MapSpace {
  /** The layout of its grid, as in Tiled. */
  declare readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal' | 'oblique';
  /** The map's width in cells. An infinite map also has cells outside it. */
  declare readonly columns: number;
  /** The map's height in cells. An infinite map also has cells outside it. */
  declare readonly rows: number;
  /** Whether it is one of Tiled's infinite maps. */
  declare readonly infinite: boolean;
  /** A cell's width in pixels. */
  declare readonly tileWidth: number;
  /** A cell's height in pixels. */
  declare readonly tileHeight: number;
  /** The map's width in pixels. */
  declare readonly width: number;
  /** The map's height in pixels. */
  declare readonly height: number;
  /**
   * The colour set in Tiled, or `null`. The map does not draw it, so assign it to
   * `renderer.background`.
   */
  declare readonly backgroundColor: string | null;
  /** The tilesets that its gids refer to. */
  declare readonly tilesets: readonly Tileset[];
  /** Every layer from the bottom up, with each group before the layers in it. */
  declare readonly layers: readonly TileMapLayer[];

  /** @internal How to make it again: its file, or the options that it was made with. */
  declare readonly $origin: { url?: string; filter?: string };
  /** @internal */
  declare readonly $cellOrigin: Point;
  /** @internal */
  declare readonly $images: readonly Texture[];
  /** @internal */
  declare readonly $describe: (gid: number) => TileInfo | undefined;
  /** @internal */
  readonly $parts = new Map<Node, Part>();
  #parallax = true;

  /**
   * An empty map. It does not destroy its tileset.
   *
   * @example
   * const map = new TileMap({ tileset: sheet, tileWidth: 16, tileHeight: 16, columns: 3, rows: 2 });
   * map.addLayer({ tiles: [0, 0, 0, 1, 2, 3] });
   */
  constructor(properties: TileMapProperties) {
    super(LOADER_KEY);
    if ((properties as unknown) === LOADER_KEY) return;
    const known = [...MAP_OPTIONS, 'parallax', ...NODE_PROPERTIES];
    this.$assign(properties ?? {}, 'new TileMap()', known, MAP_OPTIONS, (given) => {
      const [file, images] = describeMap(given as TileMapProperties);
      const { tileset } = given as TileMapProperties;
      startMap(this, file, images);
      const $origin = { ...given, tileset: isList(tileset) ? images : tileset };
      define(this, { layers: Object.freeze([]), objects: Object.freeze([]), $images: [], $origin });
    });
  }

  /** Adds a layer of tiles over the others, and under the map's other children. Only for a map made in code. */
  addLayer(properties?: string | TileMapLayerProperties): TileMapLayer {
    checkAlive(this);
    const given = typeof properties === 'string' ? { name: properties } : properties;
    const { tiles, ...rest } = checkOptions(given, 'addLayer()', LAYER_OPTIONS);
    if (this.$origin.url !== undefined || this.layers.length === MAX_LAYERS) {
      const message =
        this.$origin.url === undefined
          ? `A map can have ${MAX_LAYERS} layers.`
          : 'A loaded map has the layers of its file. Add an empty one in Tiled.';
      throw new QuadrilleError('INVALID_VALUE', message);
    }
    const gids = tiles === undefined ? null : gidsOf(tiles, this);
    const layer = Reflect.construct(TileMapLayer, [LOADER_KEY]) as TileMapLayer;
    const id = this.layers.length + 1;
    define(layer, {
      kind: 'tiles',
      id,
      class: '',
      properties: {},
      objects: Object.freeze([]),
      $map: this,
    });
    startTiles(layer, 'normal');
    const blocks = gids ? [{ x: 0, y: 0, width: this.columns, height: this.rows, gids }] : [];
    if (fillTiles(layer, blocks) > 0) {
      layer.destroy();
      throw this.$unknownTile(gids!.find((gid) => gid !== 0 && !this.$describe(gid & GID_BITS))!);
    }
    layer.$filled = gids !== null;
    const usual = { localZOrder: id - 1 - MAX_LAYERS };
    layer.$assign({ ...usual, ...rest }, 'addLayer()', LAYER_OPTIONS);
    define(this, { layers: Object.freeze([...this.layers, layer]) });
    this.$parts.set(layer, { key: `layer ${id}`, given: usual });
    return this.addChild(layer);
  }

  /** False keeps every layer in its place, as Tiled's exported pictures have them. */
  get parallax(): boolean {
    return this.#parallax;
  }
  set parallax(value: boolean) {
    if (isGone(this)) return;
    this.#parallax = checkBoolean(value, 'parallax');
    for (const layer of this.layers) layer.$sendParallax();
  }

  /** The lowest layer with this name. Throws `UNKNOWN_LAYER` if there is none. */
  getLayer(name: string): TileMapLayer {
    const found = this.layers.find((layer) => layer.name === name);
    if (found) return found;
    const names = listNames(
      this.layers.map((layer) => show(layer.name)),
      name,
    );
    throw new QuadrilleError('UNKNOWN_LAYER', `The map has no layer ${show(name)}. ${names}`);
  }

  /** The first object with this name, or the one with this id. Throws `UNKNOWN_OBJECT`. */
  getObject(nameOrId: string | number): MapObject {
    const found = this.objects.find(({ name, id }) => name === nameOrId || id === nameOrId);
    if (found) return found;
    const names = listNames([...new Set(this.objects.flatMap(({ name }) => name || []))], nameOrId);
    throw new QuadrilleError('UNKNOWN_OBJECT', `The map has no object ${show(nameOrId)}. ${names}`);
  }

  /** Describes the tile with this gid. Returns `null` for 0, the gid of an empty cell. */
  getTileInfo(gid: number): TileInfo | null {
    checkAlive(this);
    if (gid === 0) return null;
    const info = gid === gid >>> 0 && this.$describe(gid & GID_BITS);
    if (!info) throw this.$unknownTile(gid);
    return info;
  }

  /** @internal */
  $unknownTile(gid: number): QuadrilleError {
    const sets = this.tilesets.map((set) => `${show(set.name)} from ${set.firstGid}`);
    const message = `None of the map's tilesets has the gid ${show(gid)}. ${listNames(sets)}`;
    return new QuadrilleError('UNKNOWN_TILE', message);
  }

  /** @internal */
  override $area(): Bounds {
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  /** @internal */
  override $release(): void {
    for (const image of this.$images ?? []) image.destroy();
  }
}
