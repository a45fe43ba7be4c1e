import { checkBoolean, invalid } from '../../core/checks.js';
import type { Color } from '../../core/color.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive } from '../../core/scene/columns.js';
import {
  Drawable,
  DRAWABLE_PROPERTIES,
  type DrawableProperties,
} from '../../core/scene/drawable.js';
import { registerWrapper, wrapperAt } from '../../core/scene/wrappers.js';
import { callbacks, wasm } from '../../core/wasm/runtime.js';
import { SLOT_MASK } from '../../generated/constants.js';
import {
  checkLength,
  fillOperation,
  type Operation,
  type Recipe,
  strokeOperation,
  type StrokeStyle,
} from './operation.js';
import { addTriangles, type Gradient } from './paint.js';
import { Path, type Point, sweepBetween, TAU } from './path.js';
import type { FillRule } from './sweep.js';

const MAX_COORDINATE = 1e9;

function checkNumbers(method: string, values: readonly unknown[]): void {
  for (const value of values) {
    if (typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE) continue;
    if (value === undefined)
      throw new QuadrilleError('INVALID_VALUE', `${method}() needs ${values.length} numbers.`);
    throw invalid(
      `Each number given to ${method}()`,
      'finite, and within a billion of zero',
      value,
    );
  }
}

/**
 * Shapes, drawn with the path methods of Canvas 2D. They stay smooth at any zoom, and batch with
 * sprites. `fill` and `stroke` paint the current path, and the next path method begins a new one.
 *
 * @example
 * new DrawNode().circle(0, 0, 9).fill('red').stroke({ color: 'white', width: 2 });
 */
export class DrawNode extends Drawable {
  #path = new Path();
  #painted = false;
  #operations: Operation[] = [];
  // Pixels to a unit at which curves are smooth. It goes up when a frame needs more.
  #detail = 2;

  static {
    callbacks.refineShape = this.$refine;
  }

  constructor(properties?: DrawableProperties) {
    super();
    wasm.makeShape(this.$id);
    registerWrapper(this);
    this.$assign(properties, 'new DrawNode()', DRAWABLE_PROPERTIES);
  }

  /** Drops the current path. What has been painted stays. */
  beginPath(): this {
    checkAlive(this);
    this.#path = new Path();
    this.#painted = false;
    return this;
  }

  moveTo(x: number, y: number): this {
    this.#edit('moveTo', x, y).moveTo([x, y]);
    return this;
  }

  lineTo(x: number, y: number): this {
    this.#edit('lineTo', x, y).lineTo([x, y]);
    return this;
  }

  quadraticCurveTo(cx: number, cy: number, x: number, y: number): this {
    this.#edit('quadraticCurveTo', cx, cy, x, y).quadraticTo([cx, cy], [x, y]);
    return this;
  }

  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): this {
    this.#edit('bezierCurveTo', x1, y1, x2, y2, x, y).cubicTo([x1, y1], [x2, y2], [x, y]);
    return this;
  }

  arc(
    x: number,
    y: number,
    radius: number,
    start: number,
    end: number,
    anticlockwise = false,
  ): this {
    checkNumbers('arc', [x, y, radius, start, end]);
    return this.ellipse(x, y, radius, radius, 0, start, end, anticlockwise);
  }

  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): this {
    checkLength(radius, 'The radius');
    this.#edit('arcTo', x1, y1, x2, y2, radius).arcTo([x1, y1], [x2, y2], radius);
    return this;
  }

  /** Without angles it is a whole ellipse, not joined to what came before. */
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
    const whole = start === undefined && end === undefined;
    const [from, to] = whole ? [0, TAU] : [start!, end!];
    const radii: Point = [checkLength(radiusX, 'The radius'), checkLength(radiusY, 'The radius')];
    checkBoolean(anticlockwise, 'anticlockwise');
    const path = this.#edit('ellipse', x, y, ...radii, rotation, from, to);
    if (whole) path.moveTo([x + radiusX * Math.cos(rotation), y + radiusX * Math.sin(rotation)]);
    path.arc({
      centre: [x, y],
      radii,
      rotation,
      start: from,
      sweep: sweepBetween(from, to, anticlockwise),
    });
    if (whole) path.close();
    return this;
  }

  circle(x: number, y: number, radius: number): this {
    checkNumbers('circle', [x, y, radius]);
    return this.ellipse(x, y, radius, radius);
  }

  rect(x: number, y: number, width: number, height: number): this {
    checkNumbers('rect', [x, y, width, height]);
    return this.polygon([x, y, x + width, y, x + width, y + height, x, y + height]);
  }

  /**
   * `radii` is one radius, or up to four as in CSS: top left, top right, bottom right, bottom left.
   */
  roundRect(
    x: number,
    y: number,
    width: number,
    height: number,
    radii: number | readonly number[] = 0,
  ): this {
    const list = [radii].flat().map((radius) => checkLength(radius, 'The radius'));
    if (list.length < 1 || list.length > 4)
      throw invalid('The number of radii', '1 to 4', list.length);
    const [a = 0, b = a, c = a, d = b] = list;
    this.#edit('roundRect', x, y, width, height).roundRect(x, y, width, height, [a, b, c, d]);
    return this;
  }

  /** Straight lines through x, y, x, y and so on. */
  polygon(coordinates: ArrayLike<number>, closed = true): this {
    if (typeof coordinates !== 'object' || !(coordinates?.length % 2 === 0)) {
      throw invalid(
        'The points of polygon()',
        'a flat list of numbers: x, y, x, y and so on',
        coordinates,
      );
    }
    checkNumbers('polygon', Array.from(coordinates));
    checkBoolean(closed, 'closed');
    const points = Array.from({ length: coordinates.length / 2 }, (_, i): Point => [
      coordinates[2 * i]!,
      coordinates[2 * i + 1]!,
    ]);
    this.#edit('polygon').polygon(points, closed);
    return this;
  }

  closePath(): this {
    this.#edit('closePath').close();
    return this;
  }

  /** Fills the current path. With `'evenodd'`, a shape inside another is a hole. */
  fill(color: Color | Gradient = 0, rule: FillRule = 'nonzero'): this {
    checkAlive(this);
    return this.$paint(fillOperation(this.#path.subpaths, color, rule));
  }

  /** Strokes the current path. A colour alone gives a width of 1. */
  stroke(style?: StrokeStyle | Color | Gradient): this;
  stroke(style?: unknown, more?: unknown): this {
    if (more !== undefined)
      throw new QuadrilleError('INVALID_VALUE', 'stroke() takes one argument: { color, width }.');
    checkAlive(this);
    return this.$paint(strokeOperation(this.#path.subpaths, style));
  }

  /** Removes everything that has been painted. */
  clear(): this {
    this.beginPath();
    this.#operations = [];
    wasm.clearShape(this.$id);
    return this;
  }

  /** @internal */
  $paint(operation: Operation): this {
    const triangles = operation.triangles(this.#detail);
    try {
      addTriangles(this, triangles, operation.paint);
    } catch (error) {
      // Memory ran out part of the way through.
      DrawNode.$refine(this.$id & SLOT_MASK, this.#detail / 2);
      throw error;
    }
    if (operation.hasCurves) wasm.setShapeDetail(this.$id, this.#detail);
    this.#operations.push(operation);
    this.#painted = true;
    return this;
  }

  /** @internal */
  $recipes(): Recipe[] {
    return this.#operations.map(({ recipe }) => recipe);
  }

  /** @internal Called by wasm in the middle of a frame. It must not throw. */
  static $refine(this: void, slot: number, scale: number): void {
    const node = wrapperAt(slot) as DrawNode;
    const detail = 2 * scale;
    try {
      const meshes = node.#operations.map((operation) => operation.triangles(detail));
      wasm.clearShape(node.$id);
      meshes.forEach((triangles, i) => addTriangles(node, triangles, node.#operations[i]!.paint));
      wasm.setShapeDetail(node.$id, (node.#detail = detail));
    } catch {
      // Any finer would be past the limit on points, so it stays as it is.
      wasm.setShapeDetail(node.$id, Infinity);
    }
  }

  #edit(method: string, ...numbers: number[]): Path {
    checkAlive(this);
    checkNumbers(method, numbers);
    if (this.#painted) this.#path = new Path(this.#path.point);
    this.#painted = false;
    return this.#path;
  }
}
