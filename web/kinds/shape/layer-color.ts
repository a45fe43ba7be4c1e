import { invalid, isPlainObject } from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { copyData } from '../../core/copy-data.js';
import { isGone, readOptional, writeOptional } from '../../core/scene/columns.js';
import { Drawable, type DrawableProperties } from '../../core/scene/drawable.js';
import { NODE_PROPERTIES } from '../../core/scene/node-properties.js';
import { column, flag, wasm } from '../../core/wasm/runtime.js';
import { OPERATION_TYPE } from '../../generated/constants.js';
import type { Gradient } from '../../core/gradient.js';
import { parsePaint } from './paint.js';
import { CALLS, given } from './path-calls.js';
import { ShapeWriter } from './shape-writer.js';

/** Options for `new LayerColor()`. Each sets the property of the same name. */
export interface LayerColorProperties extends DrawableProperties {
  color?: Color;
  gradient?: Gradient | null;
  width?: number | null;
  height?: number | null;
}

const PROPERTIES = ['color', 'gradient', 'width', 'height', ...NODE_PROPERTIES];

const UNIT_SQUARE = [0, 0, 1, 1, 0, 0, 0, 0];

/**
 * A rectangle of one colour or a gradient. Without a width and a height it fills the view of every
 * camera, wherever it is.
 *
 * @example
 * const fade = renderer.scene.addChild(new LayerColor({ color: 'black', opacity: 0.5 }));
 */
export class LayerColor extends Drawable {
  #color: Color = 0xffffff;
  #gradient: Gradient | null = null;
  /** @internal The gradient as it was when it was set. */
  $drawnGradient: Gradient | null = null;
  readonly #writer = new ShapeWriter(this);

  constructor(properties?: LayerColorProperties) {
    super();
    wasm.makeFill(this.$id);
    this.#repaint(this.#color);
    this.$assign(properties, 'new LayerColor()', PROPERTIES);
  }

  /** The colour to fill with while there is no `gradient`. White by default. */
  get color(): Color {
    return this.#color;
  }
  set color(value: Color) {
    if (isGone(this)) return;
    parseColor(value, 'color');
    this.#repaint(this.$drawnGradient ?? value);
    this.#color = value;
  }

  /** Its coordinates run from 0 to 1 across the rectangle. Set it again after changing it. */
  get gradient(): Gradient | null {
    return this.#gradient;
  }
  set gradient(value: Gradient | null) {
    if (isGone(this)) return;
    if (value !== null && !(isPlainObject(value) && 'stops' in value))
      throw invalid('gradient', 'null or { type, stops, … }', value);
    this.#repaint(value ?? this.#color);
    this.#gradient = value;
    this.$drawnGradient = copyData(value);
  }

  /** The rectangle's width. If this or `height` is `null`, the default, it fills the view. */
  get width(): number | null {
    return readOptional(this, column.width);
  }
  set width(value: number | null) {
    writeOptional(this, column.width, flag.content, value, 'width');
  }

  /** The rectangle's height. If this or `width` is `null`, the default, it fills the view. */
  get height(): number | null {
    return readOptional(this, column.height);
  }
  set height(value: number | null) {
    writeOptional(this, column.height, flag.content, value, 'height');
  }

  #repaint(value: Color | Gradient): void {
    // First, so that a bad one changes nothing.
    parsePaint(value, 'color');
    this.#writer.clear();
    given.set(UNIT_SQUARE);
    this.#writer.add(CALLS.rect);
    this.#writer.paint(OPERATION_TYPE.fill, value, 'color', 0);
  }
}
