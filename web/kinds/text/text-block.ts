// A label's text, laid out in its style: where each line lies, and the glyphs for any scale.
import { parseColor } from '../../core/color.js';
import { type Edges, GlyphSink } from './glyph-sink.js';
import type { LabelStyle } from './label-style.js';
import { layOut, type Line } from './layout.js';
import { systemFace } from './system-fonts.js';
import type { Ink, Typeface } from './typeface.js';

const DEFAULT_SIZE = 16;
// A line height below this is a multiple of the font's size, as in CSS.
const LEAST_PIXEL_LINE_HEIGHT = 4;

export class TextBlock {
  readonly lines: Line[];
  /** In the label's space: around its lines, and around all that it may draw. */
  readonly box: Edges;
  readonly reach: Edges;

  /** As it was when this was laid out. The rest of the style may since have changed. */
  readonly font: LabelStyle['font'];

  readonly #style: LabelStyle;
  /** The label's pixels to one of the typeface's. */
  readonly #zoom: number;
  readonly #starts: number[];
  readonly #firstBaseline: number;
  readonly #lineHeight: number;
  readonly #crop: Edges | null = null;
  readonly #overhang: number;

  constructor(style: LabelStyle) {
    const { font, maxWidth, maxHeight, overflow, stroke, shadow } = style;
    const size = TextBlock.sizeOf(style);
    const face: Typeface = font?.$face ?? systemFace(style, size);
    const nominal = size / face.size;
    const given = style.lineHeight ?? 0;
    const lineHeight =
      given >= LEAST_PIXEL_LINE_HEIGHT ? given / nominal : given * face.size || face.lineHeight;
    const { lines, scale } = layOut(face, style.text, {
      width: (maxWidth ?? Infinity) / nominal,
      height: (maxHeight ?? Infinity) / nominal,
      lines: style.maxLines ?? Infinity,
      lineHeight,
      overflow,
    });
    const zoom = nominal * scale;
    const clamps = overflow === 'clamp';

    // Lines are aligned in a frame, and it is that which the anchor places.
    const width =
      maxWidth ?? lines.reduce((widest, { run }) => Math.max(widest, run.width), 0) * zoom;
    const height = Math.min(
      lines.length * lineHeight * zoom,
      (clamps ? maxHeight : null) ?? Infinity,
    );
    const left = 0 - style.anchorX * width;
    const top = 0 - style.anchorY * height;
    const box: Edges = [Infinity, top, -Infinity, top + height];
    this.#starts = lines.map(({ run, rightToLeft }) => {
      const { align } = style;
      const atRight = align === 'right' || align === (rightToLeft ? 'start' : 'end');
      const start =
        left + (width - run.width * zoom) * (align === 'center' ? 0.5 : Number(atRight));
      box[0] = Math.min(box[0], start);
      box[2] = Math.max(box[2], start + run.width * zoom);
      return start;
    });
    if (lines.length === 0) box[0] = box[2] = left;
    if (clamps) {
      const [start, end] = maxWidth === null ? [-Infinity, Infinity] : [left, left + width];
      this.#crop = [start, -Infinity, end, top + (maxHeight ?? Infinity)];
      box[0] = Math.max(box[0], start);
      box[2] = Math.min(box[2], end);
    }

    const shadowReach = shadow ? Math.hypot(shadow.offsetX, shadow.offsetY) + 3 * shadow.blur : 0;
    // Marks and swashes reach outside their line.
    const overhang =
      1.5 * Math.max(face.size, face.lineHeight) * zoom + (stroke?.width ?? 0) + shadowReach;
    this.lines = lines;
    this.box = box;
    this.reach = [box[0] - overhang, box[1] - overhang, box[2] + overhang, box[3] + overhang];
    this.font = font;
    this.#style = style;
    this.#zoom = zoom;
    this.#overhang = overhang;
    this.#lineHeight = lineHeight * zoom;
    this.#firstBaseline = top + (face.baseline + (lineHeight - face.lineHeight) / 2) * zoom;
  }

  static sizeOf({ fontSize, font }: LabelStyle): number {
    return fontSize ?? font?.size ?? DEFAULT_SIZE;
  }

  /** Those that meet `area`. A bitmap font has a scale of its own. */
  sendGlyphs(node: number, scale: number, area: Edges): void {
    const { color, stroke, shadow } = this.#style;
    const zoom = this.#zoom;
    const density = this.font ? 1 : Math.fround(scale * zoom);
    const sink = new GlyphSink(density, density / zoom, area, this.#crop);
    const strokeWidth = (stroke?.width ?? 0) / zoom;
    if (shadow) {
      const shade = parseColor(shadow.color, '');
      const ink = { color: shade, strokeColor: shade, strokeWidth, blur: shadow.blur / zoom };
      this.#emit(ink, sink, area, shadow.offsetX, shadow.offsetY);
    }
    const strokeColor = stroke ? parseColor(stroke.color, '') : 0;
    this.#emit(
      { color: parseColor(color, ''), strokeColor, strokeWidth, blur: null },
      sink,
      area,
      0,
      0,
    );
    sink.send(node);
  }

  #emit(ink: Ink, sink: GlyphSink, area: Edges, offsetX: number, offsetY: number): void {
    for (let i = 0; i < this.lines.length; i++) {
      const y = this.#firstBaseline + i * this.#lineHeight;
      if (y + this.#overhang < area[1] || y - this.#overhang > area[3]) continue;
      this.lines[i]!.run.emit(
        (this.#starts[i]! + offsetX) / this.#zoom,
        (y + offsetY) / this.#zoom,
        ink,
        sink,
      );
    }
  }
}
