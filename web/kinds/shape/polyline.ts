import { checkChoice, checkOptions } from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { checkAlive } from '../../core/scene/columns.js';
import { badLength, isLength } from './operations.js';
import { Series, SERIES_PROPERTIES, type SeriesProperties } from './series.js';

const MODES = ['strip', 'segments'] as const;

/** The arrays that `polyline.setGeometry()` sets together. */
export interface PolylineGeometry {
  /** x, y, x, y and so on. NaN is a gap. */
  positions?: ArrayLike<number>;
  /** One for each point, in place of `color`. A Uint8Array has red, green, blue and alpha for each. */
  colors?: ArrayLike<Color> | null;
  /** One for each point, in place of `width`. */
  widths?: ArrayLike<number> | null;
}

/** Options for `new Polyline()`. Each sets the property of the same name. */
export interface PolylineProperties extends SeriesProperties, PolylineGeometry {
  mode?: (typeof MODES)[number];
  color?: Color;
  width?: number;
}

const ARRAYS = ['positions', 'colors', 'widths'];
const PROPERTIES = ['mode', 'color', 'width', 'widths', ...SERIES_PROPERTIES];

/**
 * A line through millions of points, straight from an array. Panning and zooming upload nothing.
 *
 * @example
 * new Polyline({ positions: samples, color: 'teal', width: 1.5, space: 'screen' });
 */
export class Polyline extends Series {
  constructor(properties?: PolylineProperties) {
    super('strip', 1, 'widths');
    this.$assign(properties, 'new Polyline()', PROPERTIES, ARRAYS, (geometry) =>
      this.setGeometry(geometry),
    );
  }

  /** `'strip'` joins each point to the next. `'segments'` takes them in pairs. */
  get mode(): (typeof MODES)[number] {
    return this.$style.mode as never;
  }
  set mode(value: (typeof MODES)[number]) {
    this.$style.mode = MODES[checkChoice(value, 'mode', MODES)]!;
    this.$restyle();
  }

  /** The line's colour, unless it has `colors`. White by default. */
  get color(): Color {
    return this.$style.color;
  }
  set color(value: Color) {
    parseColor(value, 'color');
    this.$style.color = value;
    this.$restyle();
  }

  /** The line's width, unless it has `widths`. 1 by default. */
  get width(): number {
    return this.$style.size;
  }
  set width(value: number) {
    if (!isLength(value)) throw badLength(value, 'width');
    this.$style.size = value;
    this.$restyle();
  }

  /** A colour for each point, or `null`. A segment uses that of its first point. */
  get colors(): ArrayLike<Color> | null {
    return this.$arrays.colors;
  }
  set colors(colors: ArrayLike<Color> | null) {
    this.$replace({ colors });
  }

  /** A width for each point, or `null`. A segment uses that of its first point. */
  get widths(): ArrayLike<number> | null {
    return this.$arrays.sizes;
  }
  set widths(sizes: ArrayLike<number> | null) {
    this.$replace({ sizes });
  }

  /** Sets arrays that must agree with each other, such as when the number of points changes. */
  setGeometry(geometry: PolylineGeometry): void {
    checkAlive(this);
    const { positions, colors, widths } = checkOptions(geometry, 'setGeometry()', ARRAYS);
    this.$replace({ positions, colors, sizes: widths });
  }
}
