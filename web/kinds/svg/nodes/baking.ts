// Moves a shape into its parent's space, so that it needs no node of its own to place it.
import { VERB } from '../../../generated/constants.js';
import type { Paint, Shape } from '../reader/drawing.js';
import { IDENTITY, type Matrix, multiply, transformBox } from '../reader/geometry.js';
import { sizeOfCall } from '../reader/path-measures.js';
import { isInRange } from '../reader/values.js';

// A shape is in one place only, so every clone asks for it with the same matrix.
const bakedShapes = new WeakMap<Shape, Shape>();

/** Under a move and an even scale, a pen stays round and a box stays upright. */
export function canBake({ box, pen }: Shape, matrix: Matrix): boolean {
  const [a, b, c, d] = matrix;
  if (b !== 0 || c !== 0 || a !== d || a < 0) return false;
  const { left, top, right, bottom } = transformBox(box!, matrix);
  const longest = a * Math.max(pen.width, ...(pen.dash ?? []));
  return [left, top, right, bottom, longest].every(isInRange);
}

function bakePath(path: Float64Array, [scale, , , , x, y]: Matrix): Float64Array {
  const moved = path.slice();
  const isMark = path[0] !== VERB.move;
  for (let at = 0; at < path.length; at += isMark ? path.length : sizeOfCall(path[at]!)) {
    for (let i = at + 1; i < at + sizeOfCall(path[at]!); i += 2) {
      moved[i] = path[i]! * scale + x;
      moved[i + 1] = path[i + 1]! * scale + y;
    }
  }
  // After its point, a box has only lengths, and an ellipse two lengths and then angles.
  const endOfLengths = path[0] === VERB.box ? path.length : isMark ? 5 : 0;
  for (let i = 3; i < endOfLengths; i++) moved[i]! *= scale;
  return moved;
}

function bakePaint(paint: Paint | null, matrix: Matrix): Paint | null {
  if (!paint || !('stops' in paint)) return paint;
  return { ...paint, matrix: multiply(matrix, paint.matrix) };
}

function bakePen(pen: Shape['pen'], scale: number): Shape['pen'] {
  if (pen.space === 'screen') return pen;
  const { width, dash, dashOffset } = pen;
  return {
    ...pen,
    width: width * scale,
    dash: dash?.map((each) => each * scale),
    dashOffset: dashOffset && dashOffset * scale,
  };
}

export function baked(shape: Shape, matrix: Matrix): Shape {
  if (matrix === IDENTITY || (matrix[0] === 1 && !matrix[4] && !matrix[5])) return shape;
  if (!bakedShapes.has(shape)) {
    const [fill = null, stroke = null] = [shape.fill, shape.stroke].map((paint) =>
      bakePaint(paint, matrix),
    );
    bakedShapes.set(shape, {
      ...shape,
      path: bakePath(shape.path, matrix),
      pen: bakePen(shape.pen, matrix[0]),
      fill,
      stroke,
    });
  }
  return bakedShapes.get(shape)!;
}
