import { checkFinite } from '../checks.js';
import { checkVector } from '../materials/values.js';
import { BuiltInFilter, FILTER_KINDS } from './filter.js';

/** Options for `new ColorMatrixFilter()`. Each sets the property of the same name. */
export interface ColorMatrixFilterProperties {
  hue?: number;
  saturation?: number;
  brightness?: number;
  contrast?: number;
  matrix?: ArrayLike<number>;
}

const IDENTITY = Object.freeze([1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0]);
// From the Filter Effects specification, so that the results are those of CSS.
const LUMINANCE = [0.213, 0.715, 0.072];
const QUARTER_TURN = [-0.213, -0.715, 0.928, 0.143, 0.14, -0.283, -0.787, 0.715, 0.072];

/**
 * Changes colours, in the order of its properties. The first four act as CSS's filters do.
 *
 * @example
 * paused.filters = [new ColorMatrixFilter({ saturation: 0, brightness: 0.6 })];
 */
export class ColorMatrixFilter extends BuiltInFilter {
  #hue = 0;
  #saturation = 1;
  #brightness = 1;
  #contrast = 1;
  #matrix: readonly number[] = IDENTITY;

  constructor(properties?: ColorMatrixFilterProperties) {
    super(FILTER_KINDS.colorMatrix);
    const defaults = { saturation: 1, hue: 0, brightness: 1, contrast: 1, matrix: IDENTITY };
    this.$assign(properties, 'new ColorMatrixFilter()', defaults);
  }

  /** Radians around the colour wheel. */
  get hue(): number {
    return this.#hue;
  }
  set hue(value: number) {
    this.#hue = checkFinite(value, 'hue');
    this.#combine();
  }

  /** 0 is grey, and 1 no change. */
  get saturation(): number {
    return this.#saturation;
  }
  set saturation(value: number) {
    this.#saturation = checkFinite(value, 'saturation');
    this.#combine();
  }

  /** 0 is black, and 1 no change. */
  get brightness(): number {
    return this.#brightness;
  }
  set brightness(value: number) {
    this.#brightness = checkFinite(value, 'brightness');
    this.#combine();
  }

  /** 0 is a flat grey, and 1 no change. */
  get contrast(): number {
    return this.#contrast;
  }
  set contrast(value: number) {
    this.#contrast = checkFinite(value, 'contrast');
    this.#combine();
  }

  /** Four rows of five, as in SVG's feColorMatrix: factors of red, green, blue, alpha and 1. */
  get matrix(): readonly number[] {
    return this.#matrix;
  }
  set matrix(value: ArrayLike<number>) {
    this.#matrix = Object.freeze(Array.from(checkVector(value, 20, 'matrix')));
    this.#combine();
  }

  #combine(): void {
    const cos = Math.cos(this.#hue) * this.#saturation;
    const sin = Math.sin(this.#hue) * this.#saturation;
    const gain = this.#brightness * this.#contrast;
    const matrix = this.#matrix;
    for (let row = 0; row < 20; row += 5) {
      let lift = matrix[row + 4]!;
      for (let input = 0; input < 3; input++) {
        const grey = LUMINANCE[input]!;
        let sum = 0;
        for (let k = 0; k < 3; k++) {
          const turned = cos * (Number(k === input) - grey) + sin * QUARTER_TURN[3 * k + input]!;
          sum += matrix[row + k]! * (grey + turned);
        }
        this.$values.write(row + input, sum * gain);
        lift += (matrix[row + input]! * (1 - this.#contrast)) / 2;
      }
      this.$values.write(row + 3, matrix[row + 3]!);
      this.$values.write(row + 4, lift);
    }
  }
}
