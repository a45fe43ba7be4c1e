import { checkBoolean, checkFinite, checkOptions, invalid, show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive, isGone, readNumber } from '../../core/scene/columns.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { column as columns, heap, leaveNumber, wasm } from '../../core/wasm/runtime.js';
import type { CellRange, TileFlips } from './map-data.js';
import { checkCell, MapSpace } from './map-space.js';

/** @internal */
export const GID_BITS = 0x0fffffff;
const CHUNK = 16;
// From the top bit of a gid down.
const FLIPS = ['flipX', 'flipY', 'flipDiagonal', 'turn120'] as const;

/** One layer of a TileMap. Its children are drawn over it, and under the layers above it. */
export class TileMapLayer extends MapSpace {
  /** The type of layer that it is in Tiled. */
  declare readonly kind: 'tiles' | 'objects' | 'image' | 'group';
  /** Tiled's id for the layer. */
  declare readonly id: number;

  /** @internal The node in wasm that draws its tiles. It has no wrapper. */
  $tiles = 0;
  /** @internal The group that the file has it in. */
  $group: TileMapLayer | null = null;
  /** @internal Whether addLayer() gave it tiles, which are in no file. */
  $filled = false;
  /** @internal */
  readonly $parallax: [x: number, y: number] = [1, 1];
  /** For each chunk that setTile() has changed: its first cell, and a bit for each cell by rows. */
  readonly #edited = new Map<number, { left: number; top: number; bits: Uint16Array }>();
  #cells: Readonly<CellRange> = { column: 0, row: 0, columns: 0, rows: 0 };

  /** The layer's horizontal offset, to which parallax is added. */
  override get x(): number {
    return super.x - this.#drift(columns.anchorX);
  }
  override set x(value: number) {
    super.x = checkFinite(value, 'x') + this.#drift(columns.anchorX);
  }

  /** The layer's vertical offset, to which parallax is added. */
  override get y(): number {
    return super.y - this.#drift(columns.anchorY);
  }
  override set y(value: number) {
    super.y = checkFinite(value, 'y') + this.#drift(columns.anchorY);
  }

  /** Horizontally, 1 moves with the map and 0 stays with the camera. Its group's multiplies it. */
  get parallaxX(): number {
    return this.$parallax[0];
  }
  set parallaxX(value: number) {
    this.#setParallax(0, checkFinite(value, 'parallaxX'));
  }

  /** Vertically, 1 moves with the map and 0 stays with the camera. Its group's multiplies it. */
  get parallaxY(): number {
    return this.$parallax[1];
  }
  set parallaxY(value: number) {
    this.#setParallax(1, checkFinite(value, 'parallaxY'));
  }

  /** A range that takes in all of its tiles. */
  get cells(): Readonly<CellRange> {
    return Object.freeze(this.#cells);
  }

  /** The gid in a cell, or 0 if it is empty or outside the map. */
  getTile(column: number, row: number): number {
    return this.$read(column, row) & GID_BITS;
  }

  /** How the tile in a cell is flipped. */
  getFlips(column: number, row: number): TileFlips {
    const bits = this.$read(column, row);
    return Object.fromEntries(FLIPS.map((name, i) => [name, bits << i < 0])) as never;
  }

  /** Puts the tile with this gid in a cell. A gid of 0 empties the cell. */
  setTile(column: number, row: number, gid: number, flips?: Partial<TileFlips>): void {
    const before = this.$read(column, row);
    if (gid !== gid >>> 0) throw invalid('The gid', 'a whole number, 0 or more', gid);
    if (flips !== undefined) {
      checkOptions(flips, 'setTile()', FLIPS);
      for (let i = 0; i < FLIPS.length; i++) {
        if (checkBoolean(flips[FLIPS[i]!] ?? false, FLIPS[i]!)) gid = (gid | (1 << (31 - i))) >>> 0;
      }
    }
    const map = this.$map;
    if (!map.infinite && !(column >= 0 && column < map.columns && row >= 0 && row < map.rows)) {
      throw new QuadrilleError(
        'INVALID_VALUE',
        `The cell ${column}, ${row} is outside the map, which is ${map.columns} × ${map.rows}.`,
      );
    }
    if (gid === before) return;
    checkNotDrawing('set a tile');
    const at = wasm.scratchAddress(1) >> 2;
    heap.u32[at] = gid;
    if (this.$write(column, row, 1, 1) > 0) throw map.$unknownTile(gid);
    const key = (row >> 4) * 2 ** 18 + (column >> 4);
    if (!this.#edited.has(key)) {
      this.#edited.set(key, {
        left: column & -CHUNK,
        top: row & -CHUNK,
        bits: new Uint16Array(CHUNK),
      });
    }
    this.#edited.get(key)!.bits[row & (CHUNK - 1)]! |= 1 << (column & (CHUNK - 1));
  }

  /** @internal */
  override $hiddenNodes(): number[] {
    return this.$tiles ? [this.$tiles] : [];
  }

  /** @internal Each is a column, a row, and a gid with its flips. */
  $edits(): number[][] {
    const edits: number[][] = [];
    if (this.$filled) {
      const { columns, rows } = this.$map;
      for (let i = 0; i < columns * rows; i++) {
        const gid = this.$read(i % columns, Math.floor(i / columns));
        if (gid !== 0) edits.push([i % columns, Math.floor(i / columns), gid]);
      }
      return edits;
    }
    for (const { left, top, bits } of this.#edited.values()) {
      for (let i = 0; i < CHUNK * CHUNK; i++) {
        const [x, y] = [i % CHUNK, Math.floor(i / CHUNK)];
        if (bits[y]! & (1 << x)) edits.push([left + x, top + y, this.$read(left + x, top + y)]);
      }
    }
    return edits;
  }

  /** @internal With the bits for flips. */
  $read(column: number, row: number): number {
    checkAlive(this);
    if (this.kind !== 'tiles') {
      const message = `The layer ${show(this.name)} has no tiles. Its kind is '${this.kind}'.`;
      throw new QuadrilleError('INVALID_VALUE', message);
    }
    return wasm.getTile(this.$tiles, checkCell(column, 'column'), checkCell(row, 'row'));
  }

  /** @internal From the scratch memory. Returns how many gids it skipped, as the map lacks them. */
  $write(column: number, row: number, width: number, height: number): number {
    const skipped = wasm.setTiles(this.$tiles, column, row, width, height);
    const old = this.#cells.columns > 0 ? this.#cells : { column, row, columns: 0, rows: 0 };
    const left = Math.min(column, old.column);
    const top = Math.min(row, old.row);
    const across = Math.max(column + width, old.column + old.columns) - left;
    const down = Math.max(row + height, old.row + old.rows) - top;
    if (skipped < width * height && (across !== old.columns || down !== old.rows)) {
      this.#cells = { column: left, row: top, columns: across, rows: down };
    }
    return skipped;
  }

  /** @internal A layer moves by what its factor takes from that of the groups around it. */
  $sendParallax(): void {
    for (const axis of [0, 1] as const) {
      let share = this.$map.parallax ? 1 - this.$parallax[axis] : 0;
      for (let group = this.$group; group; group = group.$group) share *= group.$parallax[axis];
      leaveNumber(share, axis);
    }
    wasm.setParallax(this.$map.$id, this.$id);
  }

  /** @internal */
  override $release(): void {
    // Wasm drops the layers that are no more.
    if (this.$parallax.some((factor) => factor !== 1)) this.$sendParallax();
  }

  #setParallax(axis: 0 | 1, factor: number): void {
    if (isGone(this)) return;
    this.$parallax[axis] = factor;
    for (const layer of this.kind === 'group' ? this.$map.layers : [this]) layer.$sendParallax();
  }

  /** See TileMap::Drifter in src/kinds/tilemap/tile_map_assembler.h. */
  #drift(at: number): number {
    return readNumber(this, at) || 0;
  }
}
