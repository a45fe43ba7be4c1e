// Small textures that are worked out pixel by pixel.
import { Texture } from 'quadrille';

/** `colorAt(x, y)` returns red, green, blue and alpha, from 0 to 1. */
function paint(width, height, colorAt) {
  const image = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) {
    const color = colorAt(i % width, Math.floor(i / width)).map((part) => 255 * part);
    image.data.set(color, 4 * i);
  }
  return Texture.from(image);
}

export const fadingDisc = () =>
  paint(128, 128, (x, y) => [1, 1, 1, (64 - Math.hypot(x - 63.5, y - 63.5)) / 30]);

/** Waves for a DisplacementFilter, which join at the edges. */
export function swell() {
  const height = (at) => 0.5 + 0.5 * Math.sin((at * Math.PI) / 32);
  return paint(64, 64, (x, y) => [height(y), height(x + y), 0, 1]);
}

/** A strip of 16 squares for a ColorLookupFilter: violet shadows and amber lights. */
export const duskTable = () =>
  paint(256, 16, (x, y) => {
    const light = (0.3 * (x % 16) + 0.6 * y + 0.1 * Math.floor(x / 16)) / 15;
    return [0.15 + 1.2 * light, 0.9 * light ** 1.3, 0.35 - 0.1 * light, 1];
  });
