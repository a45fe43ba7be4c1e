// Turns a bitmap font's page into pictures with alpha, whichever channels hold its glyphs.
import { QuadrilleError } from '../../core/errors.js';
import { ALL_CHANNELS, type Content, type FontFile } from './font-file.js';
import { pixelsOf } from './font-pages.js';

const ALPHA = 3;
// The bits of a packed glyph's `chnl`, in the order of a pixel's bytes.
const CHANNEL_BITS = [4, 2, 1, 8];

/** What each of a pixel's bytes holds, where that is known. */
type Layout = (Content | undefined)[];

const only = (channel: number, content: Content | undefined): Layout =>
  CHANNEL_BITS.map((_, i) => (i === channel ? content : undefined));

const hasInk = (content: Content | undefined): boolean =>
  content === 'glyph' || content === 'outline' || content === 'both';

/** White glyphs, in a black outline if the layout has one. */
function compose({ data, width, height }: ImageData, layout: Layout): ImageData {
  const [glyph, outline, both] = (['glyph', 'outline', 'both'] as const).map((content) =>
    layout.lastIndexOf(content),
  ) as [number, number, number];
  const picture = new ImageData(width, height);
  for (let at = 0; at < data.length; at += 4) {
    // One channel holds both by giving its upper half to the glyph, and its lower to the outline.
    const doubled = both < 0 ? null : 2 * data[at + both]!;
    const inner = glyph < 0 ? doubled && Math.max(doubled - 255, 0) : data[at + glyph]!;
    const outer = outline < 0 ? doubled : data[at + outline]!;
    picture.data.fill(inner === null || outer === null ? 255 : inner, at, at + ALPHA);
    picture.data[at + ALPHA] = outer ?? inner!;
  }
  return picture;
}

function everyPixel(
  { data }: ImageData,
  test: (red: number, green: number, blue: number, alpha: number) => boolean,
): boolean {
  for (let at = 0; at < data.length; at += 4) {
    if (!test(data[at]!, data[at + 1]!, data[at + 2]!, data[at + ALPHA]!)) return false;
  }
  return true;
}

const hasNoAlpha = (pixels: ImageData): boolean =>
  everyPixel(pixels, (_, __, ___, alpha) => alpha === 255);

/** Where the glyphs of a page with no alpha are, or null if it is a picture of opaque tiles. */
function opaqueLayout(pixels: ImageData, layout: Layout): Layout | null {
  const colors = layout.slice(0, ALPHA);
  if (!everyPixel(pixels, (red, green, blue) => red === green && red === blue)) {
    return colors.some(hasInk) && new Set(colors).size > 1 ? colors : null;
  }
  if (!layout.some(Boolean) && everyPixel(pixels, (red) => red > 0)) return null;
  // An 8-bit page holds what `alphaChnl` describes.
  return only(0, [layout[ALPHA], ...colors].find(hasInk) ?? 'glyph');
}

/** Where the glyphs of a page with alpha are, or null if it is a picture already. */
function clearLayout(pixels: () => ImageData, layout: Layout): Layout | null {
  const [alpha, colors] = [layout[ALPHA], layout.slice(0, ALPHA)];
  if (alpha === 'both') return layout;
  if (!colors.some(hasInk)) return null;
  if (alpha === 'zero')
    return everyPixel(pixels(), (...pixel) => pixel[ALPHA] === 0) ? colors : null;
  if (colors.some((content) => content !== 'glyph')) return layout;
  // Many generators write this for any picture. Where it is true, the edges would be darkened.
  const isCopy = (red: number, green: number, blue: number, opacity: number): boolean =>
    red === green && red === blue && Math.abs(red - opacity) * opacity <= 255;
  return alpha === 'glyph' && everyPixel(pixels(), isCopy) ? only(ALPHA, 'glyph') : null;
}

async function straightPixels(blob: Blob): Promise<ImageData> {
  const { decodeStraight } = await import('./font-png.js');
  try {
    return decodeStraight(await blob.arrayBuffer());
  } catch (cause) {
    const message =
      'Glyphs in separate channels can be read only from a 32-bit PNG. Save it as one.';
    throw new QuadrilleError('INVALID_IMAGE', message, { cause });
  }
}

/** The values of `chnl` among a page's glyphs. */
function channelsOn({ glyphs }: FontFile, page: number): number[] {
  const own = [...glyphs.values()].filter((glyph) => glyph.page === page);
  return [...new Set(own.map(({ chnl = ALL_CHANNELS }) => chnl))];
}

/**
 * A picture for each `chnl` that the page's glyphs have. Null stands for the page as it is, which
 * a distance field always is unless it is packed. `blob` is the file of `bitmap`.
 */
export async function picturesOf(
  file: FontFile,
  page: number,
  [blob, bitmap]: [Blob, ImageBitmap],
  isField: boolean,
): Promise<[chnl: number, ImageData | null][]> {
  const channels = channelsOn(file, page);
  const isPacked = channels.some((chnl) => chnl !== ALL_CHANNELS);
  if (isField && !isPacked) return [[ALL_CHANNELS, null]];

  // Most pages are pictures with some clear pixel in their first row, and need no more reading.
  let whole: ImageData | undefined;
  const pixels = (): ImageData => (whole ??= pixelsOf(bitmap));
  const isOpaque = hasNoAlpha(pixelsOf(bitmap, 1)) && hasNoAlpha(pixels());
  const layouts = channels.map((chnl) => {
    // Among packed glyphs, those in every channel are coloured icons.
    if (file.isPacked) {
      const content = hasInk(file.channels[ALPHA]) ? file.channels[ALPHA] : 'glyph';
      return chnl === ALL_CHANNELS ? null : only(CHANNEL_BITS.indexOf(chnl), content);
    }
    return isOpaque ? opaqueLayout(pixels(), file.channels) : clearLayout(pixels, file.channels);
  });
  const needsColors = !isOpaque && layouts.some((layout) => layout?.slice(0, ALPHA).some(hasInk));
  const straight = needsColors ? await straightPixels(blob) : null;
  return layouts.map((layout, i) => [
    channels[i]!,
    layout && compose(straight ?? pixels(), layout),
  ]);
}
