// Puts the tiles that a saved scene had set back into a map, which the artist may have edited since.
import { show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Texture } from '../../core/textures/texture.js';
import { warn } from '../../core/warnings.js';
import { label } from '../../host/loading/download.js';
import type { Tileset } from './map-data.js';
import type { TileMap } from './tile-map.js';
import { GID_BITS, type TileMapLayer } from './tile-map-layer.js';

export type SavedTileset = Pick<Tileset, 'name' | 'firstGid' | 'columns'>;
export type SavedTile = [column: number, row: number, gid: number];

/** Each saved tileset's present self: the next with its name, or else one renamed in its place. */
function matchTilesets(
  saved: readonly SavedTileset[],
  present: readonly Tileset[],
): (Tileset | undefined)[] {
  const unclaimed = new Set(present);
  const claim = (set: Tileset | undefined): Tileset | undefined =>
    set && unclaimed.delete(set) ? set : undefined;
  return saved
    .map(({ name }) => claim(present.find((set) => set.name === name && unclaimed.has(set))))
    .map((set, i) => set ?? (saved.length === present.length ? claim(present[i]) : undefined));
}

export class SavedTiles {
  readonly #matches: (Tileset | undefined)[];
  readonly #renumbered = new Map<number, number | undefined>([[0, 0]]);
  readonly #lost: string[] = [];

  /** With no `saved` tilesets, the gids are taken as they are. */
  constructor(
    private readonly map: TileMap,
    private readonly saved: readonly SavedTileset[] = map.tilesets,
  ) {
    this.#matches = matchTilesets(saved, map.tilesets);
  }

  restore(layer: TileMapLayer, tiles: readonly SavedTile[]): void {
    const { infinite, columns, rows } = this.map;
    for (const [column, row, flipped] of tiles) {
      const gid = this.#presentGid(flipped & GID_BITS);
      const isInside = infinite || (column >= 0 && column < columns && row >= 0 && row < rows);
      if (isInside) layer.setTile(column, row, gid ? ((flipped & ~GID_BITS) | gid) >>> 0 : 0);
      if (!isInside || gid === undefined)
        this.#lost.push(`${column}, ${row} of ${show(layer.name)}`);
    }
  }

  /** The texture of a saved tile, or of one step of its animation. */
  textureOf(gid: number, step: number | undefined): Texture {
    const info = this.map.$describe(this.#presentGid(gid) ?? 0);
    const texture = step === undefined ? info?.texture : info?.frames[step];
    if (texture) return texture;
    const then = this.saved[this.#placeOf(gid)];
    const tile = then ? `tile ${gid - then.firstGid} of ${show(then.name)}` : `the gid ${gid}`;
    const what = info ? `step ${step} of the animation of ${tile}` : tile;
    const message = `The map ${label(this.map.$origin.url ?? this.map.name)} no longer has ${what}, which the scene uses as a texture.`;
    throw new QuadrilleError('UNKNOWN_TILE', message);
  }

  /** Once, for all the layers. */
  reportLosses(): void {
    if (this.#lost.length === 0) return;
    const message =
      `The map ${label(this.map.$origin.url ?? this.map.name)} no longer has the tile or the cell for ` +
      `${this.#lost.length} of the tiles that the scene set, first at ${this.#lost[0]}. ` +
      'They are left out.';
    warn(new QuadrilleError('UNKNOWN_TILE', message));
  }

  #presentGid(gid: number): number | undefined {
    if (!this.#renumbered.has(gid)) this.#renumbered.set(gid, this.#renumber(gid));
    return this.#renumbered.get(gid);
  }

  /** Among the saved tilesets, or -1. */
  #placeOf(gid: number): number {
    let place = -1;
    this.saved.forEach(({ firstGid }, i) => {
      if (firstGid <= gid && firstGid >= (this.saved[place]?.firstGid ?? 0)) place = i;
    });
    return place;
  }

  #renumber(gid: number): number | undefined {
    const place = this.#placeOf(gid);
    const [then, now] = [this.saved[place], this.#matches[place]];
    if (!then || !now) return undefined;
    let id = gid - then.firstGid;
    // In an image that has changed its width, a tile keeps its column and its row.
    if (then.columns > 0 && now.columns > 0) {
      if (id % then.columns >= now.columns) return undefined;
      id = Math.floor(id / then.columns) * now.columns + (id % then.columns);
    }
    return this.map.$describe(now.firstGid + id)?.tileset === now ? now.firstGid + id : undefined;
  }
}
