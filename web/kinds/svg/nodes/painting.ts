// Writes shapes into a node, in the file's colours or the program's.
import { type Color, formatColor } from '../../../core/color.js';
import { heap } from '../../../core/wasm/runtime.js';
import { OPERATION } from '../../../generated/constants.js';
import { writeFill, writeStroke } from '../../shape/operations.js';
import type { FillStyle } from '../../shape/paint.js';
import type { ShapeWriter } from '../../shape/shape-writer.js';
import type { Palette } from '../palette.js';
import { type Ink, type Paint, roleOf, type Shape } from '../reader/drawing.js';

/** The shapes that share a node. */
export interface Layer {
  writer: ShapeWriter;
  palette: Palette | null;
  shapes: [Shape, opacity: number][];
}

const faded = (argb: number, opacity: number): number =>
  (Math.round((argb >>> 24) * opacity) << 24) | (argb & 0xffffff);

const bitsOf = ({ argb, isCurrent }: Ink, palette: Palette | null): number =>
  (isCurrent ? palette?.find('color') : undefined) ?? argb;

/** `given` is the program's colour, if it has set one. */
export function colorOf(
  ink: Ink,
  given: number | undefined,
  palette: Palette | null,
  opacity: number,
): Color {
  return formatColor(faded(given ?? bitsOf(ink, palette), opacity));
}

function paintOnce(
  { writer, palette }: Layer,
  shape: Shape,
  role: 'fill' | 'stroke',
  opacity: number,
): void {
  const paint: Paint | null = shape[role];
  const given = palette?.find(roleOf(shape, role), paint !== null);
  if (!paint && given === undefined) return;
  let style: FillStyle = 0;
  let argb = given ?? -1;
  if (given === undefined && 'stops' in paint!) {
    const stops = paint.stops.map(
      (stop) => [stop.offset, colorOf(stop, undefined, palette, stop.opacity)] as const,
    );
    const [a, b, c, d, e, f] = paint.matrix;
    style = { ...paint.geometry, transform: { a, b, c, d, e, f }, stops };
  } else if (given === undefined) {
    argb = bitsOf(paint as Ink, palette);
  }
  if (role === 'fill') writeFill(writer, style, shape.rule);
  else writeStroke(writer, { ...shape.pen, color: style });
  // An operation's colour also multiplies a gradient, which so needs no ramp for each opacity.
  heap.u32[(writer.operationAt(writer.operationCount - 1) >> 2) + OPERATION.color] = faded(
    argb,
    opacity,
  );
}

export function paintLayer(layer: Layer): void {
  layer.writer.clear();
  for (const [shape, opacity] of layer.shapes) {
    layer.writer.setPath(shape.path);
    if (shape.isStrokeFirst) paintOnce(layer, shape, 'stroke', opacity * shape.strokeOpacity);
    paintOnce(layer, shape, 'fill', opacity * shape.fillOpacity);
    if (!shape.isStrokeFirst) paintOnce(layer, shape, 'stroke', opacity * shape.strokeOpacity);
  }
}
