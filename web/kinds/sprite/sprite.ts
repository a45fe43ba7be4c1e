import { checkChoice, checkFinite, checkOptions, checkRange } from '../../core/checks.js';
import type { Point } from '../../core/points.js';
import type { Node } from '../../core/scene/node.js';
import { readNumber, writeOptional } from '../../core/scene/columns.js';
import { addDirectProperty, pairField } from '../../core/scene/node-fields.js';
import {
  refusePolygon,
  Textured,
  TEXTURED_PROPERTIES,
  type TexturedProperties,
} from '../../core/scene/textured.js';
import type { Borders, Texture } from '../../core/textures/texture.js';
import { column, flag } from '../../core/wasm/runtime.js';
import {
  COLUMN,
  DIRTY,
  FILL_DIRECTION_NAMES,
  SPRITE_MODE_NAMES,
  SPRITE_SETTING,
} from '../../generated/constants.js';
import type { SpriteGeometry } from './sprite-geometry.js';
import {
  type FillDirection,
  type ModeState,
  modeStateOf,
  setGeometry,
  setMode,
  type SpriteMode,
  writeSetting,
} from './sprite-mode.js';

/** Options for `new Sprite()`. Each sets the property of the same name. */
export interface SpriteProperties extends TexturedProperties {
  anchor?: number | null;
  anchorX?: number | null;
  anchorY?: number | null;
  width?: number | null;
  height?: number | null;
  mode?: SpriteMode;
  borders?: Partial<Borders> | number | null;
  tileOffsetX?: number;
  tileOffsetY?: number;
  tileScale?: number;
  tileScaleX?: number;
  tileScaleY?: number;
  fillDirection?: FillDirection;
  fillStart?: number;
  fillAmount?: number;
  geometry?: SpriteGeometry | null;
}

/** @internal */
export const SPRITE_PROPERTIES: readonly string[] = [
  ...TEXTURED_PROPERTIES,
  'anchor',
  'anchorX',
  'anchorY',
  'width',
  'height',
  'mode',
  'tileScale',
  ...Object.keys(SPRITE_SETTING),
  'geometry',
];

const SIDES = ['left', 'top', 'right', 'bottom'] as const;
const TILED = 'A tiled sprite';

function readOr(sprite: Sprite, at: number, unset: number | undefined): number {
  const value = readNumber(sprite, at);
  return Number.isNaN(value) ? (unset ?? 0) : value;
}

/**
 * Programs make sprites by the thousand, and a setter that is named in the code takes a third of the
 * time of one that is looked up. False leaves any other property, and any mistake, to `$assign`.
 */
function setUsual(sprite: Sprite, given: SpriteProperties): boolean {
  try {
    for (const key in given) {
      if (key === 'x') sprite.x = given.x!;
      else if (key === 'y') sprite.y = given.y!;
      else if (key === 'texture') sprite.texture = given.texture!;
      else if (key === 'anchor') sprite.anchor = given.anchor!;
      else if (key === 'rotation') sprite.rotation = given.rotation!;
      else if (key === 'scale') sprite.scale = given.scale!;
      else if (key === 'tint') sprite.tint = given.tint!;
      else if (key === 'opacity') sprite.opacity = given.opacity!;
      else return false;
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * A node that draws a texture. Sprites batch by themselves, with up to 16 images in a draw call.
 *
 * @example
 * renderer.scene.addChild(new Sprite({ texture: atlas.get('knight.png'), x: 40, anchor: 0.5 }));
 */
export class Sprite extends Textured {
  /** @internal */
  $mode: ModeState | null = null;

  static {
    const columns = {
      width: [COLUMN.width],
      height: [COLUMN.height],
      anchorX: [COLUMN.anchorX],
      anchorY: [COLUMN.anchorY],
      anchor: [COLUMN.anchorX, COLUMN.anchorY],
    };
    for (const [name, offsets] of Object.entries(columns)) {
      const fields = offsets.map((offset) => pairField(offset, DIRTY.content));
      addDirectProperty(this.prototype, name, fields, { isReadable: false });
    }
  }

  constructor(properties?: SpriteProperties) {
    super();
    if (new.target === Sprite && properties?.constructor === Object && setUsual(this, properties))
      return;
    this.$assign(properties, 'new Sprite()', SPRITE_PROPERTIES);
  }

  /** @internal */
  override $show(texture: Texture | null): void {
    if (texture?.$isPolygon && this.mode === 'tiled') refusePolygon(texture, TILED);
    super.$show(texture);
  }

  /** @internal */
  override get $window(): Node | null {
    const origin = this.texture?.$whole.$origin;
    return origin?.type === 'target' && this.mode === 'simple' ? (origin.node as Node) : null;
  }

  /** @internal */
  override $intoWindow(x: number, y: number): Point {
    let { texture } = this;
    const { width = NaN, height = NaN } = texture ?? {};
    const point = {
      x: x * (width / this.width) + this.anchorX * width,
      y: y * (height / this.height) + this.anchorY * height,
    };
    for (; texture?.$origin?.type === 'crop'; texture = texture.$origin.texture as Texture) {
      point.x += texture.$origin.x as number;
      point.y += texture.$origin.y as number;
    }
    return point;
  }

  /** @internal Every texture that it may come to show by itself. */
  $textures(): readonly (Texture | null)[] {
    return [this.texture];
  }

  /** Sets `anchorX` and `anchorY` together, and reads as `anchorX`. 0.5 is the centre. */
  get anchor(): number {
    return this.anchorX;
  }
  set anchor(value: number | null) {
    writeOptional(this, column.anchorX, flag.content, value, 'anchor');
    writeOptional(this, column.anchorY, flag.content, value, 'anchor');
  }

  /**
   * The point that is placed at `x`: 0 is the left edge, and 1 the right. `null`, the default, uses
   * the atlas frame's pivot, or else 0.
   */
  get anchorX(): number {
    return readOr(this, column.anchorX, this.texture?.$pivotX);
  }
  set anchorX(value: number | null) {
    writeOptional(this, column.anchorX, flag.content, value, 'anchorX');
  }

  /**
   * The point that is placed at `y`: 0 is the top edge, and 1 the bottom. `null`, the default, uses
   * the atlas frame's pivot, or else 0.
   */
  get anchorY(): number {
    return readOr(this, column.anchorY, this.texture?.$pivotY);
  }
  set anchorY(value: number | null) {
    writeOptional(this, column.anchorY, flag.content, value, 'anchorY');
  }

  /** The width before scaling. It follows the texture until it is set, and again after `null`. */
  get width(): number {
    return readOr(this, column.width, this.texture?.width);
  }
  set width(value: number | null) {
    writeOptional(this, column.width, flag.content, value, 'width');
  }

  /** The height before scaling. It follows the texture until it is set, and again after `null`. */
  get height(): number {
    return readOr(this, column.height, this.texture?.height);
  }
  set height(value: number | null) {
    writeOptional(this, column.height, flag.content, value, 'height');
  }

  /** How the texture fills the sprite's rectangle. `'simple'`, the default, stretches it. */
  get mode(): SpriteMode {
    return modeStateOf(this).mode;
  }
  set mode(value: SpriteMode) {
    checkChoice(value, 'mode', SPRITE_MODE_NAMES);
    if (value === 'tiled') for (const texture of this.$textures()) refusePolygon(texture, TILED);
    if (value !== this.mode) setMode(this, value);
  }

  /**
   * Sliced mode: the borders in the texture's pixels, or one number for all four. `null`, the
   * default, uses the texture's.
   */
  get borders(): Readonly<Borders> {
    const [left = 0, top = 0, right = 0, bottom = 0] = modeStateOf(this).settings;
    if (!Number.isNaN(left)) return Object.freeze({ left, top, right, bottom });
    return this.texture?.borders ?? Object.freeze({ left: 0, top: 0, right: 0, bottom: 0 });
  }
  set borders(value: Partial<Borders> | number | null) {
    const given = typeof value === 'object' && value && checkOptions(value, 'borders', SIDES);
    const widths = SIDES.map((side) => {
      if (given) return checkRange(given[side] ?? 0, `borders.${side}`, 0, 1e6);
      return value === null ? NaN : checkRange(value, 'borders', 0, 1e6);
    });
    widths.forEach((width, i) => writeSetting(this, SPRITE_SETTING.borders + i, width));
  }

  /** Tiled mode: pixels by which the pattern is shifted to the right. */
  get tileOffsetX(): number {
    return modeStateOf(this).settings[SPRITE_SETTING.tileOffsetX]!;
  }
  set tileOffsetX(value: number) {
    writeSetting(this, SPRITE_SETTING.tileOffsetX, checkFinite(value, 'tileOffsetX'));
  }

  /** Tiled mode: pixels by which the pattern is shifted down. */
  get tileOffsetY(): number {
    return modeStateOf(this).settings[SPRITE_SETTING.tileOffsetY]!;
  }
  set tileOffsetY(value: number) {
    writeSetting(this, SPRITE_SETTING.tileOffsetY, checkFinite(value, 'tileOffsetY'));
  }

  /** Tiled mode: sets `tileScaleX` and `tileScaleY` together, and reads as `tileScaleX`. */
  get tileScale(): number {
    return this.tileScaleX;
  }
  set tileScale(value: number) {
    this.tileScaleX = this.tileScaleY = checkFinite(value, 'tileScale');
  }

  /** Tiled mode: a tile's width, as a multiple of the texture's. 1 by default. */
  get tileScaleX(): number {
    return modeStateOf(this).settings[SPRITE_SETTING.tileScaleX]!;
  }
  set tileScaleX(value: number) {
    writeSetting(this, SPRITE_SETTING.tileScaleX, checkFinite(value, 'tileScaleX'));
  }

  /** Tiled mode: a tile's height, as a multiple of the texture's. 1 by default. */
  get tileScaleY(): number {
    return modeStateOf(this).settings[SPRITE_SETTING.tileScaleY]!;
  }
  set tileScaleY(value: number) {
    writeSetting(this, SPRITE_SETTING.tileScaleY, checkFinite(value, 'tileScaleY'));
  }

  /**
   * Filled mode: the direction in which it grows. `'right'` by default. `'clockwise'` and
   * `'anticlockwise'` sweep from twelve o'clock.
   */
  get fillDirection(): FillDirection {
    return FILL_DIRECTION_NAMES[modeStateOf(this).settings[SPRITE_SETTING.fillDirection]!]!;
  }
  set fillDirection(value: FillDirection) {
    writeSetting(
      this,
      SPRITE_SETTING.fillDirection,
      checkChoice(value, 'fillDirection', FILL_DIRECTION_NAMES),
    );
  }

  /** Filled mode: where the fill begins, as a fraction of the sprite or of a full turn. */
  get fillStart(): number {
    return modeStateOf(this).settings[SPRITE_SETTING.fillStart]!;
  }
  set fillStart(value: number) {
    writeSetting(this, SPRITE_SETTING.fillStart, checkFinite(value, 'fillStart'));
  }

  /** Filled mode: how much shows, from 0 to 1. 1 by default. It is clamped when drawn. */
  get fillAmount(): number {
    return modeStateOf(this).settings[SPRITE_SETTING.fillAmount]!;
  }
  set fillAmount(value: number) {
    writeSetting(this, SPRITE_SETTING.fillAmount, checkFinite(value, 'fillAmount'));
  }

  /** Mesh mode: the triangles. The arrays are copied, so assign it again after you change them. */
  get geometry(): Readonly<SpriteGeometry> | null {
    return modeStateOf(this).geometry;
  }
  set geometry(value: SpriteGeometry | null) {
    setGeometry(this, value);
  }
}
