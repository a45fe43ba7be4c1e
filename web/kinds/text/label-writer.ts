// Sends a label's text and styles to wasm, which lays them out.
import { parseColor } from '../../core/color.js';
import { type Gradient, paintRamp, parseGradient } from '../../core/gradient.js';
import { heap, wasm } from '../../core/wasm/runtime.js';
import {
  TEXT_ALIGN_NAMES,
  TEXT_GRADIENT_STEPS,
  TEXT_JOIN_NAMES,
  TEXT_OVERFLOW_NAMES,
} from '../../generated/constants.js';
import { type LabelStyle, sizeOf } from './label-style.js';
import type { SpanList, TextSpan } from './spans.js';
import { findFont } from './system-fonts.js';

// A line height below this is a multiple of the font's size, as in CSS.
const LEAST_PIXEL_LINE_HEIGHT = 4;
// No frame has this handle, so wasm takes it for one that has been destroyed.
const DESTROYED_FRAME = 0xffffffff;
const NO_SPAN: TextSpan = {};

function sendGradient(gradient: Gradient): void {
  const { isRadial, x, y, across, down, stops } = parseGradient(gradient);
  const address = wasm.scratchAddress(TEXT_GRADIENT_STEPS);
  heap.u8.set(paintRamp(stops, TEXT_GRADIENT_STEPS).data, address);
  wasm.setSpanGradient(isRadial, x, y, across, down);
}

/** Returns whether it has a bitmap font or a picture. */
function sendSpan(index: number, start: number, span: TextSpan, base: LabelStyle): boolean {
  const {
    font = span.fontFamily === undefined ? base.font : null,
    color = base.color,
    stroke = base.stroke,
    shadow = base.shadow,
    lineHeight = base.lineHeight,
    texture,
  } = span;
  const size = span.fontSize ?? sizeOf(base);
  const isGradient = typeof color === 'object';
  wasm.addSpan(
    index,
    start,
    font ? 0 : findFont(span, base),
    font ? font.$id : 0,
    size,
    lineHeight === null ? 0 : lineHeight < LEAST_PIXEL_LINE_HEIGHT ? lineHeight * size : lineHeight,
    isGradient ? -1 : parseColor(color, ''),
    span.letterSpacing ?? base.letterSpacing,
    span.wordSpacing ?? base.wordSpacing,
    (span.fontKerning ?? base.fontKerning) === 'normal',
    span.underline ?? base.underline,
    span.strikethrough ?? base.strikethrough,
  );
  if (isGradient) sendGradient(color);
  if (stroke)
    wasm.setSpanStroke(
      parseColor(stroke.color, ''),
      stroke.width!,
      TEXT_JOIN_NAMES.indexOf(stroke.join!),
    );
  if (shadow)
    wasm.setSpanShadow(
      parseColor(shadow.color, ''),
      shadow.blur!,
      shadow.offsetX!,
      shadow.offsetY!,
    );
  if (texture)
    wasm.setSpanPicture(texture.$frame || DESTROYED_FRAME, span.width ?? 0, span.height ?? 0);
  return font !== null || texture !== undefined;
}

/** Returns whether the label uses anything that could be destroyed. */
export function sendStyle(node: number, style: LabelStyle, list: SpanList | null): boolean {
  let hasTextures = sendSpan(0, 0, NO_SPAN, style);
  for (let i = 0; list && i < list.spans.length; i++)
    hasTextures = sendSpan(i + 1, list.starts[i]!, list.spans[i]!, style) || hasTextures;
  wasm.setLabelStyle(
    node,
    style.maxWidth ?? -1,
    style.maxHeight ?? -1,
    style.maxLines ?? -1,
    style.anchorX,
    style.anchorY,
    TEXT_ALIGN_NAMES.indexOf(style.align),
    TEXT_OVERFLOW_NAMES.indexOf(style.overflow),
  );
  return hasTextures;
}

/** A count is written digit by digit, as making a string of it would be garbage. */
function sendCount(node: number, count: number): void {
  let length = 1;
  for (let rest = count; rest > 9; rest = (rest / 10) | 0) length++;
  const at = wasm.scratchAddress(length) >> 1;
  for (let i = length, rest = count; i-- > 0; rest = (rest / 10) | 0)
    heap.u16[at + i] = 0x30 + (rest % 10);
  wasm.layOutLabel(node, length);
}

export function sendText(node: number, value: string | number): void {
  if (typeof value === 'number' && value >= 0 && value === (value | 0))
    return sendCount(node, value);
  const text = String(value);
  const at = wasm.scratchAddress((text.length + 1) >> 1) >> 1;
  const { u16 } = heap;
  for (let i = 0; i < text.length; i++) u16[at + i] = text.charCodeAt(i);
  wasm.layOutLabel(node, text.length);
}
