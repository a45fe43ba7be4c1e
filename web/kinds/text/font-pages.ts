// What a bitmap font's file leaves unsaid, found from its pages. It is loaded with the reader.
import { type FontFile, pictureKey } from './font-file.js';

/** By `pictureKey`. */
type Pages = ReadonlyMap<number, ImageBitmap>;

const MOST_PARTS = 16;

function contextOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.globalCompositeOperation = 'copy';
  return context;
}

/** Those of its first `rows`. */
export function pixelsOf(bitmap: ImageBitmap, rows = bitmap.height): ImageData {
  const context = contextOf(bitmap.width, rows);
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, rows);
}

/** Some generators write fields that are high outside the letters. The corners of glyphs tell. */
export function fallsInwards(file: FontFile, pages: Pages): boolean {
  const context = contextOf(1, 1);
  const inked = [...file.glyphs.values()]
    .filter(({ width, height }) => width > 0 && height > 0)
    .slice(0, 15);
  const high = inked.filter((glyph) => {
    context.drawImage(pages.get(pictureKey(glyph))!, glyph.x, glyph.y, 1, 1, 0, 0, 1, 1);
    const { data } = context.getImageData(0, 0, 1, 1);
    return Math.min(data[3]!, data.slice(0, 3).sort()[1]!) > 127;
  });
  return high.length > inked.length / 2;
}

/**
 * An image that is a multiple of the page's stated size may hold several fonts side by side. This
 * one's part is that where its glyphs cover all the ink. The glyphs are moved there.
 */
export function findOwnPart({ pageSize: [width, height], glyphs }: FontFile, pages: Pages): void {
  const [image] = pages.values();
  if (!image || pages.size > 1 || !(width >= 1 && height >= 1)) return;
  const [columns, rows] = [image.width / width, image.height / height];
  const count = columns * rows;
  if (!Number.isInteger(columns) || !Number.isInteger(rows) || count < 2 || count > MOST_PARTS)
    return;
  // A glyph outside the stated size shows that the size is merely wrong.
  if ([...glyphs.values()].some((one) => one.x + one.width > width || one.y + one.height > height))
    return;

  const context = contextOf(width, height);
  const ink = (): number =>
    context
      .getImageData(0, 0, width, height)
      .data.reduce((sum, value, i) => sum + (i % 4 === 3 ? value : 0), 0);
  for (let part = 0; part < count; part++) {
    const [left, top] = [width * (part % columns), height * Math.floor(part / columns)];
    context.drawImage(image, -left, -top);
    const all = ink();
    for (const glyph of glyphs.values())
      context.clearRect(glyph.x, glyph.y, glyph.width, glyph.height);
    if (ink() >= all / 100) continue;
    for (const glyph of glyphs.values())
      Object.assign(glyph, { x: glyph.x + left, y: glyph.y + top });
    return;
  }
}
