import { invalid } from '../checks.js';
import { Texture } from '../textures/texture.js';
import { column, flag } from '../wasm/runtime.js';
import { readNumber, writeOptional, writeWord } from './columns.js';
import { Drawable, DRAWABLE_PROPERTIES, type DrawableProperties } from './drawable.js';

export interface SpriteProperties extends DrawableProperties {
  texture?: Texture | null;
  anchor?: number | null;
  anchorX?: number | null;
  anchorY?: number | null;
  width?: number | null;
  height?: number | null;
}

const SPRITE_PROPERTIES: readonly (keyof SpriteProperties)[] = [
  'texture',
  'anchor',
  'anchorX',
  'anchorY',
  'width',
  'height',
  ...DRAWABLE_PROPERTIES,
];

function readOr(sprite: Sprite, at: number, unset: number | undefined): number {
  const value = readNumber(sprite, at);
  return Number.isNaN(value) ? (unset ?? 0) : value;
}

/**
 * A node that draws a texture. Sprites batch by themselves, with up to 16 images in a draw call.
 *
 * @example
 * renderer.scene.addChild(new Sprite({ texture: atlas.get('knight.png'), x: 40, anchor: 0.5 }));
 */
export class Sprite extends Drawable {
  /** @internal */
  $texture: Texture | null = null;

  constructor(properties?: SpriteProperties) {
    super();
    this.$assign(properties, 'new Sprite()', SPRITE_PROPERTIES);
  }

  /** With `null`, the sprite draws nothing. */
  get texture(): Texture | null {
    return this.$texture;
  }
  set texture(value: Texture | null) {
    if (value !== null && !(value instanceof Texture)) {
      throw invalid(
        'texture',
        'null or a Texture, from loadTexture(), atlas.get() or renderTexture.texture',
        value,
      );
    }
    value?.$checkAlive();
    writeWord(this, column.frame, flag.content, value ? value.$frame : 0);
    this.$texture = value;
  }

  /** Sets `anchorX` and `anchorY` together, and reads as `anchorX`. 0.5 is the centre. */
  get anchor(): number {
    return this.anchorX;
  }
  set anchor(value: number | null) {
    writeOptional(this, column.anchorX, flag.content, value, 'anchor');
    writeOptional(this, column.anchorY, flag.content, value, 'anchor');
  }

  /** The point that sits at `x`: 0 is the left edge, 1 the right. `null` follows the pivot. */
  get anchorX(): number {
    return readOr(this, column.anchorX, this.$texture?.$pivotX);
  }
  set anchorX(value: number | null) {
    writeOptional(this, column.anchorX, flag.content, value, 'anchorX');
  }

  /** The point that sits at `y`: 0 is the top edge, 1 the bottom. `null` follows the pivot. */
  get anchorY(): number {
    return readOr(this, column.anchorY, this.$texture?.$pivotY);
  }
  set anchorY(value: number | null) {
    writeOptional(this, column.anchorY, flag.content, value, 'anchorY');
  }

  /** The width before scaling. It follows the texture until it is set, and again after `null`. */
  get width(): number {
    return readOr(this, column.width, this.$texture?.width);
  }
  set width(value: number | null) {
    writeOptional(this, column.width, flag.content, value, 'width');
  }

  /** The height before scaling. It follows the texture until it is set, and again after `null`. */
  get height(): number {
    return readOr(this, column.height, this.$texture?.height);
  }
  set height(value: number | null) {
    writeOptional(this, column.height, flag.content, value, 'height');
  }
}
