// The filters that blur: the picture itself, or its silhouette behind it.
import { checkEased, checkRange } from '../checks.js';
import { type Color, colorChannels } from '../color.js';
import { BuiltInFilter, FILTER_KINDS } from './filter.js';

export interface BlurFilterProperties {
  blur?: number;
}

export interface GlowFilterProperties extends BlurFilterProperties {
  color?: Color;
  strength?: number;
}

export interface DropShadowFilterProperties extends GlowFilterProperties {
  offsetX?: number;
  offsetY?: number;
}

// The floats of FilterKind::Shadow. A blur has only the first.
const [BLUR, OFFSET_X, OFFSET_Y, COLOR, STRENGTH] = [0, 1, 2, 3, 7];
const MAX_LENGTH = 10_000;

abstract class Blurring extends BuiltInFilter {
  /** The standard deviation in pixels, as in CSS's `blur()`. */
  get blur(): number {
    return this.$values.numbers[BLUR]!;
  }
  set blur(value: number) {
    this.$values.write(BLUR, checkEased(value, 'blur', 0, MAX_LENGTH));
  }
}

/** A Gaussian blur. */
export class BlurFilter extends Blurring {
  constructor(properties?: BlurFilterProperties) {
    super(FILTER_KINDS.blur);
    this.$assign(properties, 'new BlurFilter()', { blur: 4 });
  }
}

abstract class Silhouette extends Blurring {
  #color: Color = 0;

  get color(): Color {
    return this.#color;
  }
  set color(value: Color) {
    this.$values.writeAll(COLOR, colorChannels(value, 'color', true));
    this.#color = value;
  }

  /** Multiplies the blurred silhouette's alpha. Above 1, it is denser and seems to reach further. */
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

  get offsetX(): number {
    return this.$values.numbers[OFFSET_X]!;
  }
  set offsetX(value: number) {
    this.$values.write(OFFSET_X, checkRange(value, 'offsetX', -MAX_LENGTH, MAX_LENGTH));
  }

  get offsetY(): number {
    return this.$values.numbers[OFFSET_Y]!;
  }
  set offsetY(value: number) {
    this.$values.write(OFFSET_Y, checkRange(value, 'offsetY', -MAX_LENGTH, MAX_LENGTH));
  }
}
