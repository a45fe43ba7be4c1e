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

  /** Replaces the fill of all that is filled in it, or if nothing is, fills it all. */
  get fill(): Color | null {
    return this.$palette.given.fill;
  }
  set fill(value: Color | null) {
    if (!isGone(this)) this.$palette.set('fill', value);
  }

  /** Replaces the stroke of all that is stroked in it, or if nothing is, strokes it all. */
  get stroke(): Color | null {
    return this.$palette.given.stroke;
  }
  set stroke(value: Color | null) {
    if (!isGone(this)) this.$palette.set('stroke', value);
  }

  /** What `currentColor` stands for in it. */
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
