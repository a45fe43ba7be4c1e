import type { Color } from '../../core/color.js';
import { isGone } from '../../core/scene/columns.js';
import { Node } from '../../core/scene/node.js';
import type { ShapeWriter } from '../shape/shape-writer.js';
import type { Palette } from './palette.js';

/** What an Svg and its elements have in common. Each colour is `null` while it is the file's. */
export abstract class SvgNode extends Node {
  /** @internal */
  readonly $palette: Palette;
  /** @internal It draws its first shapes itself, so an icon or a named shape is one node. */
  $writer: ShapeWriter | null = null;

  /** @internal */
  constructor(palette: Palette) {
    super();
    this.$palette = palette;
  }

  /**
   * Overrides every fill inside it, or fills every shape if none is filled. `null` is the file's.
   */
  get fill(): Color | null {
    return this.$palette.given.fill;
  }
  set fill(value: Color | null) {
    if (!isGone(this)) this.$palette.set('fill', value);
  }

  /** Overrides every stroke inside it, or strokes every shape if none is. `null` is the file's. */
  get stroke(): Color | null {
    return this.$palette.given.stroke;
  }
  set stroke(value: Color | null) {
    if (!isGone(this)) this.$palette.set('stroke', value);
  }

  /** The value of `currentColor` inside it. `null` is the file's. */
  get color(): Color | null {
    return this.$palette.given.color;
  }
  set color(value: Color | null) {
    if (!isGone(this)) this.$palette.set('color', value);
  }

  /** @internal */
  override $release(): void {
    this.$writer?.release();
  }
}
