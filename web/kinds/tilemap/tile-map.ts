import { checkBoolean, listNames, show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Point } from '../../core/points.js';
import type { Part } from '../../core/saving/saved-kind.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import type { Node } from '../../core/scene/node.js';
import type { Texture } from '../../core/textures/texture.js';
import type { MapObject, TileInfo, Tileset } from './map-data.js';
import { MapSpace } from './map-space.js';
import { GID_BITS, type TileMapLayer } from './tile-map-layer.js';

/**
 * A Tiled map, whose children are its layers. `loadTileMap` makes one. Destroying it also destroys
 * the images that it loaded.
 *
 * @example
 * const map = renderer.scene.addChild(await loadTileMap('level.tmx'));
 * map.getLayer('Ground').addChild(hero);
 */
export class TileMap extends MapSpace {
  declare readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal' | 'oblique';
  /** These two do not bound an infinite map. */
  declare readonly columns: number;
  declare readonly rows: number;
  declare readonly infinite: boolean;
  declare readonly tileWidth: number;
  declare readonly tileHeight: number;
  /** In pixels. */
  declare readonly width: number;
  declare readonly height: number;
  /** It is not drawn. Give it to `renderer.background`. */
  declare readonly backgroundColor: string | null;
  declare readonly tilesets: readonly Tileset[];
  /** All of them, from the bottom up, with each group before its own. */
  declare readonly layers: readonly TileMapLayer[];

  /** @internal */
  declare readonly $origin: { url: string; filter: string };
  /** @internal */
  declare readonly $cellOrigin: Point;
  /** @internal */
  declare readonly $images: readonly Texture[];
  /** @internal */
  declare readonly $describe: (gid: number) => TileInfo | undefined;
  /** @internal */
  readonly $parts = new Map<Node, Part>();
  #parallax = true;

  /** False keeps every layer in its place, as Tiled's exported pictures have them. */
  get parallax(): boolean {
    return this.#parallax;
  }
  set parallax(value: boolean) {
    if (isGone(this)) return;
    this.#parallax = checkBoolean(value, 'parallax');
    for (const layer of this.layers) layer.$sendParallax();
  }

  /** The lowest with this name. */
  getLayer(name: string): TileMapLayer {
    const found = this.layers.find((layer) => layer.name === name);
    if (found) return found;
    const names = listNames(this.layers.map((layer) => show(layer.name)));
    throw new QuadrilleError('UNKNOWN_LAYER', `The map has no layer ${show(name)}. ${names}`);
  }

  /** The first with this name, or the one with this id. */
  getObject(nameOrId: string | number): MapObject {
    const found = this.objects.find(({ name, id }) => name === nameOrId || id === nameOrId);
    if (found) return found;
    const names = listNames([...new Set(this.objects.flatMap(({ name }) => name || []))]);
    throw new QuadrilleError('UNKNOWN_OBJECT', `The map has no object ${show(nameOrId)}. ${names}`);
  }

  /** `null` for 0, the gid of an empty cell. */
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
  override $release(): void {
    for (const image of this.$images) image.destroy();
  }
}
