import { invalid } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { Texture } from '../textures/texture.js';
import { column, flag } from '../wasm/runtime.js';
import { isGone, writeWord } from './columns.js';
import { Shaded, SHADED_PROPERTIES, type ShadedProperties } from './shaded.js';

export interface TexturedProperties extends ShadedProperties {
  texture?: Texture | null;
}

/** @internal */
export const TEXTURED_PROPERTIES = ['texture', ...SHADED_PROPERTIES] as const;

/** @internal */
export function checkTexture(value: unknown, name: string): void {
  if (!(value instanceof Texture)) {
    const expected = 'a Texture, from loadTexture(), atlas.get() or renderTexture.texture';
    throw invalid(name, name === 'texture' ? `null or ${expected}` : expected, value);
  }
  value.$checkAlive();
}

/** @internal For what repeats or stretches a whole rectangle. */
export function refusePolygon(texture: Texture | null, user: string): void {
  if (!texture?.$isPolygon) return;
  throw new QuadrilleError(
    'INVALID_VALUE',
    `${user} cannot use a frame packed as a polygon, whose rectangle holds parts of other ` +
      'frames. Export the atlas with rectangles.',
  );
}

/** What the nodes that take a texture and a material have in common. */
export abstract class Textured extends Shaded {
  /** @internal */
  $texture: Texture | null = null;

  /** @internal `texture` has been checked. */
  $show(texture: Texture | null): void {
    writeWord(this, column.frame, flag.content, texture ? texture.$frame : 0);
  }

  /** With `null`, a sprite draws nothing, and other nodes draw in plain white. */
  get texture(): Texture | null {
    return this.$texture;
  }
  set texture(value: Texture | null) {
    if (isGone(this)) return;
    if (value !== null) checkTexture(value, 'texture');
    this.$show(value);
    this.$texture = value;
  }
}
