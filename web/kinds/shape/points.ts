import { checkOptions, invalid } from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { checkAlive } from '../../core/scene/columns.js';
import { refuseForeignNames } from '../../core/scene/misuse.js';
import { checkTexture, refusePolygon } from '../../core/scene/textured.js';
import { Texture } from '../../core/textures/texture.js';
import { badLength, isLength } from './operations.js';
import { Series, SERIES_PROPERTIES, type SeriesProperties } from './series.js';

/** What each point of a Points node is drawn as. */
export type PointShape = 'circle' | 'square' | Texture;

/** The arrays that `points.setGeometry()` sets together. */
export interface PointsGeometry {
  /** x, y, x, y and so on. NaN leaves a point out. */
  positions?: ArrayLike<number>;
  /** One colour for all, or one for each. A Uint8Array has red, green, blue and alpha for each. */
  colors?: Color | ArrayLike<Color>;
  /** One diameter for all points, or one for each. */
  sizes?: number | ArrayLike<number>;
}

/** Options for `new Points()`. Each sets the property of the same name. */
export interface PointsProperties extends SeriesProperties, PointsGeometry {
  shape?: PointShape;
}

/** @internal */
export const USUAL_POINT_SIZE = 4;
const ARRAYS = ['positions', 'colors', 'sizes'];
const PROPERTIES = ['shape', 'sizes', ...SERIES_PROPERTIES];

/**
 * Millions of dots, squares or small pictures, straight from arrays. Panning and zooming upload
 * nothing.
 *
 * @example
 * new Points({ positions: stars, sizes: 3, colors: 'gold', space: 'screen' });
 */
export class Points extends Series {
  static {
    refuseForeignNames(this.prototype, ['color', 'size']);
  }

  constructor(properties?: PointsProperties) {
    super('circle', USUAL_POINT_SIZE, 'sizes');
    this.$assign(properties, 'new Points()', PROPERTIES, ARRAYS, (geometry) =>
      this.setGeometry(geometry),
    );
  }

  /**
   * `'circle'` by default, `'square'`, or a texture, which keeps its aspect ratio and is tinted.
   */
  get shape(): PointShape {
    return this.$style.picture ?? (this.$style.mode as never);
  }
  set shape(value: PointShape) {
    const picture = value instanceof Texture ? value : null;
    if (picture) checkTexture(picture, 'shape');
    else if (value !== 'circle' && value !== 'square')
      throw invalid('shape', "'circle', 'square' or a Texture", value);
    refusePolygon(picture, 'Points');
    this.$style.picture = picture;
    this.$style.mode = typeof value === 'string' ? value : 'picture';
    this.$restyle();
  }

  /** One colour for all points, or one for each. White by default. */
  get colors(): Color | ArrayLike<Color> {
    return this.$arrays.colors ?? this.$style.color;
  }
  set colors(colors: Color | ArrayLike<Color>) {
    this.#send({ colors });
  }

  /** One diameter for all points, or one for each. 4 by default. */
  get sizes(): number | ArrayLike<number> {
    return this.$arrays.sizes ?? this.$style.size;
  }
  set sizes(sizes: number | ArrayLike<number>) {
    this.#send({ sizes });
  }

  /** Sets arrays that must agree with each other, such as when the number of points changes. */
  setGeometry(geometry: PointsGeometry): void {
    checkAlive(this);
    this.#send(checkOptions(geometry, 'setGeometry()', ARRAYS));
  }

  #send({ positions, colors, sizes }: PointsGeometry): void {
    const hasOneColor = colors === null || (colors !== undefined && typeof colors !== 'object');
    const hasOneSize = sizes === null || (sizes !== undefined && typeof sizes !== 'object');
    if (hasOneColor) parseColor(colors, 'colors');
    if (hasOneSize && !isLength(sizes)) throw badLength(sizes, 'sizes');
    this.$replace({
      positions,
      colors: hasOneColor ? null : colors,
      sizes: hasOneSize ? null : sizes,
    });
    if (hasOneColor) this.$style.color = colors;
    if (hasOneSize) this.$style.size = sizes;
    this.$restyle();
  }
}
