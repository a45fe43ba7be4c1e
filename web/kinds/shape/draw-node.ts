import { checkBoolean, invalid, isList } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { Shaded, SHADED_PROPERTIES, type ShadedProperties } from '../../core/scene/shaded.js';
import { wasm } from '../../core/wasm/runtime.js';
import {
  badLength,
  type FillRule,
  type ShadowStyle,
  type StrokeStyle,
  writeFill,
  writeShadow,
  writeStroke,
} from './operations.js';
import type { FillStyle } from './paint.js';
import { badNumbers, CALLS, given, isCoordinate } from './path-calls.js';
import { ShapeWriter } from './shape-writer.js';
import { addSvgPath } from './svg-path.js';

/** Options for `new DrawNode()`. Each sets the property of the same name. */
export interface DrawNodeProperties extends ShadedProperties {
  smooth?: boolean;
}

const PROPERTIES = ['smooth', ...SHADED_PROPERTIES];
const TAU = 2 * Math.PI;

function are(a: unknown, b: unknown): boolean {
  return typeof a === 'number' && typeof b === 'number';
}

/** Turns the angle at which an arc ends, in `given`, into how far it sweeps. */
function findSweep(anticlockwise: boolean): void {
  const direction = checkBoolean(anticlockwise, 'anticlockwise') ? -1 : 1;
  const turn = (given[6]! - given[5]!) * direction;
  // As in browsers, arc(x, y, r, a, a + 2π, true) is a whole circle too, however the sum is rounded.
  if (isCoordinate(given[6]))
    given[6] =
      (turn >= TAU || Math.abs(turn + TAU) < 1e-9 ? TAU : turn >= 0 ? turn : TAU + (turn % TAU)) *
      direction;
}

function giveRadii(radii: readonly number[]): void {
  if (!isList(radii)) throw badLength(radii, 'The radius');
  if (radii.length < 1 || radii.length > 4)
    throw invalid('The number of radii', '1 to 4', radii.length);
  for (let i = 0; i < 4; i++) {
    const radius = radii[i < radii.length ? i : i % 2 < radii.length ? i % 2 : 0]!;
    if (typeof radius !== 'number') throw badLength(radius, 'The radius');
    given[4 + i] = radius;
  }
}

/**
 * Shapes, drawn with the path methods of Canvas 2D. They stay smooth at any zoom, and batch with
 * sprites. `fill` and `stroke` paint the current path, and the next path method begins a new one.
 *
 * @example
 * new DrawNode().circle(0, 0, 9).fill('red').stroke({ color: 'white', width: 2 });
 */
export class DrawNode extends Shaded {
  /** @internal */
  readonly $writer = new ShapeWriter(this);
  #isSmooth = true;

  constructor(properties?: DrawNodeProperties) {
    super();
    wasm.makeShape(this.$id);
    this.$assign(properties, 'new DrawNode()', PROPERTIES);
  }

  /** `false` gives hard edges, so that regions with an edge in common show no seam. */
  get smooth(): boolean {
    return this.#isSmooth;
  }
  set smooth(value: boolean) {
    if (isGone(this)) return;
    wasm.setShapeSmooth(this.$id, checkBoolean(value, 'smooth'));
    this.#isSmooth = value;
  }

  /** Drops the current path. What has been painted stays. */
  beginPath(): this {
    checkAlive(this);
    this.$writer.beginPath();
    return this;
  }

  /** Starts a subpath at a point. */
  moveTo(x: number, y: number): this {
    if (!are(x, y)) throw badNumbers('moveTo', x, y);
    given[0] = x;
    given[1] = y;
    this.$writer.add(CALLS.moveTo);
    return this;
  }

  /** Adds a straight line to a point. */
  lineTo(x: number, y: number): this {
    if (!are(x, y)) throw badNumbers('lineTo', x, y);
    given[0] = x;
    given[1] = y;
    this.$writer.add(CALLS.lineTo);
    return this;
  }

  /** Adds a curve to `x, y`, with the control point `cx, cy`. */
  quadraticCurveTo(cx: number, cy: number, x: number, y: number): this {
    if (!are(cx, cy) || !are(x, y)) throw badNumbers('quadraticCurveTo', cx, cy, x, y);
    given[0] = cx;
    given[1] = cy;
    given[2] = x;
    given[3] = y;
    this.$writer.add(CALLS.quadraticCurveTo);
    return this;
  }

  /** Adds a curve to `x, y`, with two control points. */
  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): this {
    if (!are(x1, y1) || !are(x2, y2) || !are(x, y))
      throw badNumbers('bezierCurveTo', x1, y1, x2, y2, x, y);
    given[0] = x1;
    given[1] = y1;
    given[2] = x2;
    given[3] = y2;
    given[4] = x;
    given[5] = y;
    this.$writer.add(CALLS.bezierCurveTo);
    return this;
  }

  /** Adds an arc around `x, y`, joined to the last point. Angles are radians, clockwise from +x. */
  arc(
    x: number,
    y: number,
    radius: number,
    start: number,
    end: number,
    anticlockwise = false,
  ): this {
    if (!are(x, y) || !are(radius, 0) || !are(start, end))
      throw badNumbers('arc', x, y, radius, start, end);
    given[0] = x;
    given[1] = y;
    given[2] = given[3] = radius;
    given[4] = 0;
    given[5] = start;
    given[6] = end;
    findSweep(anticlockwise);
    this.$writer.add(CALLS.arc);
    return this;
  }

  /** Adds a rounded corner at `x1, y1`, between the last point and `x2, y2`, as in Canvas 2D. */
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): this {
    if (!are(x1, y1) || !are(x2, y2) || !are(radius, 0))
      throw badNumbers('arcTo', x1, y1, x2, y2, radius);
    given[0] = x1;
    given[1] = y1;
    given[2] = x2;
    given[3] = y2;
    given[4] = radius;
    this.$writer.add(CALLS.arcTo);
    return this;
  }

  /**
   * Adds an elliptical arc around `x, y`. Without angles, it is a whole ellipse in its own subpath.
   */
  ellipse(
    x: number,
    y: number,
    radiusX: number,
    radiusY: number,
    rotation = 0,
    start?: number,
    end?: number,
    anticlockwise = false,
  ): this {
    const isWhole = start === undefined && end === undefined;
    if (!are(x, y) || !are(radiusX, radiusY) || !are(rotation, 0) || !(isWhole || are(start, end)))
      throw badNumbers('ellipse', x, y, radiusX, radiusY, rotation, start, end);
    given[0] = x;
    given[1] = y;
    given[2] = radiusX;
    given[3] = radiusY;
    given[4] = rotation;
    given[5] = start ?? 0;
    given[6] = end ?? TAU;
    findSweep(anticlockwise);
    if (isWhole) given[5] = given[6];
    this.$writer.add(isWhole ? CALLS.wholeEllipse : CALLS.ellipse);
    return this;
  }

  /** Adds a circle around `x, y`, in its own subpath. */
  circle(x: number, y: number, radius: number): this {
    if (!are(x, y) || !are(radius, 0)) throw badNumbers('circle', x, y, radius);
    given[0] = x;
    given[1] = y;
    given[2] = given[3] = radius;
    given[4] = 0;
    given[5] = TAU;
    this.$writer.add(CALLS.circle);
    return this;
  }

  /** Adds a rectangle whose top left is `x, y`, in its own subpath. */
  rect(x: number, y: number, width: number, height: number): this {
    if (!are(x, y) || !are(width, height)) throw badNumbers('rect', x, y, width, height);
    given[0] = x;
    given[1] = y;
    given[2] = width;
    given[3] = height;
    given[4] = given[5] = given[6] = given[7] = 0;
    this.$writer.add(CALLS.rect);
    return this;
  }

  /**
   * Adds a rounded rectangle. `radii` is one radius, or up to four as in CSS: top left, top right,
   * bottom right, bottom left.
   */
  roundRect(
    x: number,
    y: number,
    width: number,
    height: number,
    radii: number | readonly number[] = 0,
  ): this {
    if (!are(x, y) || !are(width, height)) throw badNumbers('roundRect', x, y, width, height);
    given[0] = x;
    given[1] = y;
    given[2] = width;
    given[3] = height;
    if (typeof radii === 'number') given[4] = given[5] = given[6] = given[7] = radii;
    else giveRadii(radii);
    this.$writer.add(CALLS.roundRect);
    return this;
  }

  /** Straight lines through x, y, x, y and so on. */
  polygon(coordinates: ArrayLike<number>, closed = true): this {
    if (
      typeof coordinates !== 'object' ||
      !(coordinates?.length % 2 === 0) ||
      typeof coordinates[0] === 'object'
    ) {
      throw invalid(
        'The points of polygon()',
        'a flat list of numbers: x, y, x, y and so on',
        coordinates,
      );
    }
    const { length } = coordinates;
    for (let i = 0; i < length; i++)
      if (!isCoordinate(coordinates[i])) throw badNumbers('polygon', coordinates[i], 0);
    const closes = checkBoolean(closed, 'closed') && length > 0;
    this.$writer.reserve(length / 2 + Number(closes), 1.5 * length + 1);
    for (let i = 0; i < length; i += 2) {
      given[0] = coordinates[i]!;
      given[1] = coordinates[i + 1]!;
      this.$writer.add(i === 0 ? CALLS.moveTo : CALLS.lineTo);
    }
    return closes ? this.closePath() : this;
  }

  /** Adds SVG path data, such as `'M0 0h20v20z'`, to the current path. */
  path(data: string): this {
    checkAlive(this);
    addSvgPath(this.$writer, data);
    return this;
  }

  /** Closes the subpath with a straight line back to its start. */
  closePath(): this {
    this.$writer.add(CALLS.closePath);
    return this;
  }

  /**
   * Fills the current path, in black by default. With `'evenodd'`, a shape inside another is a
   * hole.
   */
  fill(style: FillStyle = 0, rule: FillRule = 'nonzero'): this {
    writeFill(this.$writer, style, rule);
    return this;
  }

  /** Strokes the current path. A colour alone gives a width of 1. */
  stroke(style?: StrokeStyle | FillStyle): this;
  stroke(style?: unknown, more?: unknown): this {
    if (more !== undefined)
      throw new QuadrilleError('INVALID_VALUE', 'stroke() takes one argument: { color, width }.');
    writeStroke(this.$writer, style);
    return this;
  }

  /** Paints the shadow of the current path's inside. Call it before `fill`, to have it behind. */
  shadow(style?: ShadowStyle): this {
    writeShadow(this.$writer, style);
    return this;
  }

  /** Removes everything that has been painted. */
  clear(): this {
    this.$writer.clear();
    return this;
  }

  /** @internal */
  override $release(): void {
    this.$writer.release();
  }
}
