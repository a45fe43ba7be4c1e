// Only the browser has the pixels of an image, which a pick needs for the alpha of a stencil.
import { sizeOfImage } from '../textures/images.js';

let probe: OffscreenCanvasRenderingContext2D | undefined;

/** It is 1 for an image that has no pixels outside the GPU. */
export function alphaOfTexel(id: number, x: number, y: number): number {
  const image = sizeOfImage(id);
  if (image instanceof ImageData) return image.data[4 * (y * image.width + x) + 3]! / 255;
  if (!(image instanceof ImageBitmap)) return 1;
  probe ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  return probe.getImageData(0, 0, 1, 1).data[3]! / 255;
}
