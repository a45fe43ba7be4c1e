// A browser loses the colour of clear pixels, where some bitmap fonts keep their glyphs. This and
// its library are fetched when the first such page is met.
import { convertIndexedToRgb, decode } from 'fast-png';

/** The channels as the file has them. The image must have alpha. */
export function decodeStraight(bytes: ArrayBuffer): ImageData {
  const png = decode(bytes);
  const image = new ImageData(png.width, png.height);
  const data = png.palette ? convertIndexedToRgb(png) : png.data;
  const count = data.length / (png.width * png.height);
  if (count !== 2 && count !== 4) throw new SyntaxError('it has no alpha channel');
  const sources = count === 2 ? [0, 0, 0, 1] : [0, 1, 2, 3];
  const scale = png.depth === 16 ? 257 : 1;
  for (let i = 0; i < image.data.length; i++) {
    image.data[i] = data[(i >> 2) * count + sources[i & 3]!]! / scale;
  }
  return image;
}
