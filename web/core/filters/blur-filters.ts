// The filters that blur: the picture itself, or its silhouette behind it.
import { checkEased, checkRange } from '../checks.js';
import { type Color, colorChannels } from '../color.js';
import { BuiltInFilter, FILTER_KINDS } from './filter.js';

/** Options for `new BlurFilter()`. Each sets the property of the same name. */
export interface BlurFilterProperties {
  blur?: number;
}

/** Options for `new GlowFilter()`. Each sets the property of the same name. */
export interface GlowFilterProperties extends BlurFilterProperties {
  color?: Color;
  strength?: number;
}

/** Options for `new DropShadowFilter()`. Each sets the property of the same name. */
export interface DropShadowFilterProperties extends GlowFilterProperties {
  offsetX?: number;
  offsetY?: number;
}

// The floats of FilterKind::Shadow. A blur has only the first.
const [BLUR, OFFSET_X, OFFSET_Y, COLOR, STRENGTH] = [0, 1, 2, 3, 7];
const MAX_LENGTH = 10_000;

abstract class Blurring extends BuiltInFilter {
  /**
   * The standard deviation in pixels, as in CSS's `blur()`. The default is 4 for a blur, 2 for a
   * shadow and 6 for a glow.
   */
  get blur(): number {
    return this.$values.numbers[BLUR]!;
  }
  set blur(value: number) {
    this.$values.write(BLUR, checkEased(value, 'blur', 0, MAX_LENGTH));
  }
}

/**
 * A Gaussian blur.
 *
 * @example
 * level.filters = [new BlurFilter({ blur: 8 })];
 */
export class BlurFilter extends Blurring {
  constructor(properties?: BlurFilterProperties) {
    super(FILTER_KINDS.blur);
    this.$assign(properties, 'new BlurFilter()', { blur: 4 });
  }
}

abstract class Silhouette extends Blurring {
  #color: Color = 0;

  /** The default is half-transparent black for a shadow, and white for a glow. */
  get color(): Color {
    return this.#color;
  }
  set color(value: Color) {
    this.$values.writeAll(COLOR, colorChannels(value, 'color', true));
    this.#color = value;
  }

  /** Multiplies the alpha. The default is 1 for a shadow, and 2 for a glow. */
  get strength(): number {
    return this.$values.numbers[STRENGTH]!;
  }
  set strength(value: number) {
    this.$values.write(STRENGTH, checkEased(value, 'strength', 0, 1000));
  }
}

/** A soft light around what the node draws. */
export class GlowFilter extends Silhouette {
  constructor(properties?: GlowFilterProperties) {
    super(FILTER_KINDS.shadow);
    this.$assign(properties, 'new GlowFilter()', { blur: 6, color: 0xffffff, strength: 2 });
  }
}

/** A shadow behind what the node draws. It keeps its direction when the node turns. */
export class DropShadowFilter extends Silhouette {
  constructor(properties?: DropShadowFilterProperties) {
    super(FILTER_KINDS.shadow);
    const defaults = { offsetX: 4, offsetY: 4, blur: 2, color: '#00000080', strength: 1 };
    this.$assign(properties, 'new DropShadowFilter()', defaults);
  }

  /** Pixels by which the shadow lies to the right. 4 by default. */
  get offsetX(): number {
    return this.$values.numbers[OFFSET_X]!;
  }
  set offsetX(value: number) {
    this.$values.write(OFFSET_X, checkRange(value, 'offsetX', -MAX_LENGTH, MAX_LENGTH));
  }

  /** Pixels by which the shadow lies below. 4 by default. */
  get offsetY(): number {
    return this.$values.numbers[OFFSET_Y]!;
  }
  set offsetY(value: number) {
    this.$values.write(OFFSET_Y, checkRange(value, 'offsetY', -MAX_LENGTH, MAX_LENGTH));
  }
}
