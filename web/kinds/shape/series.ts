import {
  checkBoolean,
  checkChoice,
  checkFinite,
  checkList,
  checkWhole,
} from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { Drawable, type DrawableProperties } from '../../core/scene/drawable.js';
import { NODE_PROPERTIES } from '../../core/scene/node-properties.js';
import { tooManyNodes } from '../../core/scene/node.js';
import type { Texture } from '../../core/textures/texture.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { leaveNumber, wasm } from '../../core/wasm/runtime.js';
import { MAX_SERIES_POINTS, SERIES_MODE_NAMES } from '../../generated/constants.js';
import { badLength, isLength, type LengthSpace, SPACES } from './operations.js';
import { countColors, countPositions, type SeriesArrays, stage } from './series-arrays.js';

export interface SeriesProperties extends DrawableProperties {
  /** x, y, x, y and so on. NaN leaves a point out. */
  positions?: ArrayLike<number>;
  space?: LengthSpace;
  smooth?: boolean;
  hitWidth?: number;
}

/** @internal */
export const SERIES_PROPERTIES = [
  'positions',
  'colors',
  'space',
  'smooth',
  'hitWidth',
  ...NODE_PROPERTIES,
];

/** @internal What all of its points share. */
export interface SeriesStyle {
  mode: (typeof SERIES_MODE_NAMES)[number];
  picture: Texture | null;
  color: Color;
  size: number;
  hitWidth: number;
  space: LengthSpace;
  smooth: boolean;
}

/** What a Polyline and Points have in common. */
export abstract class Series extends Drawable {
  /** @internal The caller's own. */
  readonly $arrays: SeriesArrays = { positions: [], colors: null, sizes: null };
  /** @internal */
  readonly $style: SeriesStyle;
  #count = 0;
  readonly #sizesName: string;

  /** @internal */
  constructor(mode: SeriesStyle['mode'], size: number, sizesName: string) {
    super();
    wasm.makeSeries(this.$id);
    this.#sizesName = sizesName;
    this.$style = {
      mode,
      picture: null,
      color: 0xffffff,
      size,
      hitWidth: 0,
      space: 'local',
      smooth: true,
    };
    this.$restyle();
  }

  /** x, y, x, y and so on. The array is copied, so call `update` after you change it in place. */
  get positions(): ArrayLike<number> {
    return this.$arrays.positions;
  }
  set positions(positions: ArrayLike<number>) {
    countPositions(positions);
    this.$replace({ positions });
  }

  /** How many points it has. */
  get count(): number {
    return this.#count;
  }

  /** With `'screen'`, its widths or sizes are CSS pixels under any transform and camera. */
  get space(): LengthSpace {
    return this.$style.space;
  }
  set space(value: LengthSpace) {
    this.$style.space = SPACES[checkChoice(value, 'space', SPACES)]!;
    this.$restyle();
  }

  /** `false` gives hard edges. */
  get smooth(): boolean {
    return this.$style.smooth;
  }
  set smooth(value: boolean) {
    this.$style.smooth = checkBoolean(value, 'smooth');
    this.$restyle();
  }

  /** How wide it is for the pointer and for `indexAt`, where that is more than what is drawn. */
  get hitWidth(): number {
    return this.$style.hitWidth;
  }
  set hitWidth(value: number) {
    if (!isLength(value)) throw badLength(value, 'hitWidth');
    this.$style.hitWidth = value;
    this.$restyle();
  }

  /** @internal */
  override $reblend(): void {
    this.$restyle();
  }

  /** Copies `count` points from the arrays again, starting at `first`. By default, all of them. */
  update(first = 0, count: number = this.#count - first): void {
    checkAlive(this);
    checkWhole(first, 'first', 0, this.#count);
    checkWhole(count, 'count', 0, this.#count - first);
    this.#checkLengths(this.$arrays, this.#count);
    if (count === 0) return;
    stage(this.$arrays, first, first + count, this.#sizesName);
    wasm.updateSeries(this.$id, first);
  }

  /** The index of the point or segment at a place in the node's own space, or -1. */
  indexAt(x: number, y: number): number {
    checkAlive(this);
    leaveNumber(checkFinite(x, 'x'), 0);
    leaveNumber(checkFinite(y, 'y'), 1);
    return wasm.seriesIndexAt(this.$id);
  }

  /** @internal */
  $restyle(): void {
    if (isGone(this)) return;
    const { mode, picture, color, size, hitWidth, space, smooth } = this.$style;
    leaveNumber(size, 0);
    leaveNumber(hitWidth, 1);
    leaveNumber(picture ? picture.height / picture.width : 1, 2);
    const frame = picture ? picture.$frame : 0;
    wasm.styleSeries(
      this.$id,
      SERIES_MODE_NAMES.indexOf(mode),
      parseColor(color, 'color'),
      frame,
      space === 'screen',
      smooth,
    );
  }

  /** @internal Arrays that are not given stay as they were last copied. */
  $replace(changes: Partial<SeriesArrays>): void {
    if (isGone(this)) return;
    checkNotDrawing('set the arrays of a node');
    const { positions, colors, sizes } = changes;
    const count = positions === undefined ? this.#count : countPositions(positions);
    const arrays = this.$arrays;
    const next = {
      positions: positions ?? arrays.positions,
      colors: colors === undefined ? arrays.colors : colors,
      sizes: sizes === undefined ? arrays.sizes : sizes,
    };
    const staged = count === this.#count ? changes : next;
    this.#checkLengths(staged, count);
    stage(staged, 0, count, this.#sizesName);
    if (
      !wasm.replaceSeries(
        this.$id,
        positions !== undefined,
        staged.colors !== undefined,
        staged.sizes !== undefined,
      )
    )
      throw tooManyNodes();
    Object.assign(arrays, next);
    this.#count = count;
  }

  /** @internal */
  override $hiddenNodes(): number[] {
    const ids: number[] = [];
    for (let id; (id = wasm.seriesBlock(this.$id, ids.length)) !== 0;) ids.push(id);
    return ids;
  }

  #checkLengths({ positions, colors, sizes }: Partial<SeriesArrays>, count: number): void {
    const colorCount = colors === null || colors === undefined ? count : countColors(colors);
    const sizeCount =
      sizes === null || sizes === undefined
        ? count
        : checkList(sizes, this.#sizesName, MAX_SERIES_POINTS).length;
    if (positions && positions.length !== 2 * count) {
      throw new QuadrilleError(
        'INVALID_VALUE',
        'The length of positions has changed. Set `positions` again.',
      );
    }
    if (colorCount === count && sizeCount === count) return;
    const found = colorCount === count ? `${sizeCount} ${this.#sizesName}` : `${colorCount} colors`;
    const remedy =
      colorCount === 4 * count
        ? 'Give red, green, blue and alpha as a Uint8Array'
        : 'To change several arrays at once, use setGeometry()';
    throw new QuadrilleError('INVALID_VALUE', `There are ${found} for ${count} points. ${remedy}.`);
  }
}
