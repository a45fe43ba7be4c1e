// Whether a clip keeps a point.
import type { Node } from '../scene/node.js';
import { sizeOfImage } from '../textures/images.js';
import { result, wasm } from '../wasm/runtime.js';
import type { ClipShape } from './clip-shape.js';
import { contains } from './hit-area.js';

let probe: OffscreenCanvasRenderingContext2D | undefined;

/** Of the texel that `covers` has just named. It is 1 for what has no pixels outside the GPU. */
function alphaOfTexel(): number {
  const image = sizeOfImage(result(2));
  const [x, y] = [Math.floor(result(0)), Math.floor(result(1))];
  if (image instanceof ImageData) return image.data[4 * (y * image.width + x) + 3]! / 255;
  if (!(image instanceof ImageBitmap)) return 1;
  probe ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  return probe.getImageData(0, 0, 1, 1).data[3]! / 255;
}

/** `x` and `y` are in the clip's space, which is the world of its stencil. */
function stencilCovers(stencil: Node, threshold: number, x: number, y: number): boolean {
  const visits: [Node, opacity: number][] = stencil.destroyed ? [] : [[stencil, 1]];
  for (const [node, above] of visits) {
    if (!node.visible || !wasm.toLocal(node.$id, x, y)) continue;
    const opacity = above * Math.min(node.opacity, 1);
    const alpha = wasm.covers(node.$id, result(0), result(1)) ? opacity * alphaOfTexel() : 0;
    if (alpha > 0 && alpha >= threshold) return true;
    for (const child of node.children) visits.push([child, opacity]);
  }
  return false;
}

/** The point is in the clip's space. */
export function clipKeeps(clip: ClipShape, x: number, y: number): boolean {
  const { rect, stencil, inverted } = clip;
  if (rect) return contains(rect, x, y) !== inverted;
  return !stencil || stencilCovers(stencil, clip.alphaThreshold, x, y) !== inverted;
}
