// Most browsers cannot decode TIFF. This and its library are fetched when the first is met.
import { decode } from 'tiff';

// The photometric interpretations that have red, green and blue.
const [RGB, PALETTE] = [2, 3];

/** `checkSize` may throw, before any pixels are decoded. */
export function decodeTiff(
  bytes: Uint8Array,
  checkSize: (size: { width: number; height: number }) => void,
): ImageData {
  checkSize(decode(bytes, { ignoreImageData: true, pages: [0] })[0]!);
  const page = decode(bytes, { pages: [0] })[0]!;
  const { width, height, data, components, palette } = page;
  const colors = page.type === RGB ? 3 : 1;
  const scale = 255 / (2 ** page.bitsPerSample - 1);
  const image = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) {
    const at = i * components;
    for (let channel = 0; channel < 3; channel++) {
      const value = data[at + (channel % colors)]!;
      image.data[4 * i + channel] =
        page.type === PALETTE ? palette![value]![channel]! / 257 : value * scale;
    }
    image.data[4 * i + 3] = components > colors ? data[at + colors]! * scale : 255;
  }
  return image;
}
