// The file that `renderer.snapshot` makes: its options, its limits and its encoding.
import { checkChoice, checkOptions, checkPositive, checkRange, invalid } from '../checks.js';
import { type Color, parseColor } from '../color.js';
import { QuadrilleError } from '../errors.js';
import { type Bounds, checkBounds } from '../points.js';
import { checkAlive } from '../scene/columns.js';
import { Node } from '../scene/node.js';
import type { Size } from '../textures/images.js';
import type { ViewportOptions } from './camera.js';

/** How `renderer.snapshot` draws and encodes its image. */
export interface SnapshotOptions {
  /** Pixels per unit. 1 by default. */
  scale?: number;
  /** The image's format. `'image/png'` by default. Safari cannot write WebP. */
  type?: 'image/png' | 'image/jpeg' | 'image/webp';
  /** From 0 to 1, for JPEG and WebP. By default the browser chooses. */
  quality?: number;
  /** Transparent by default. The canvas, and any JPEG, has the renderer's background. */
  background?: Color | null;
  /** The part to show, in the node's own space. By default, all that it and its filters draw. */
  bounds?: ViewportOptions;
  /** Units to add on each side of `bounds`. 0 by default. */
  padding?: number;
}

/** @internal Options that have been checked. */
export interface SnapshotRequest extends SnapshotOptions {
  node: Node | null;
  scale: number;
  type: keyof typeof MAX_SIDES;
  bounds?: Bounds;
  padding: number;
}

const OPTIONS = ['scale', 'type', 'quality', 'background', 'bounds', 'padding'];
// Chromium crops a WebP that is larger, and says nothing.
const MAX_SIDES = { 'image/png': 65535, 'image/jpeg': 65500, 'image/webp': 16383 };
const MAX_PIXELS = 16384 ** 2;

/** @internal */
export function checkSnapshot(node: Node | null, options?: SnapshotOptions): SnapshotRequest {
  if (node !== null && !(node instanceof Node))
    throw invalid(
      'The node',
      'a Node, or null for the canvas, as in snapshot(null, options)',
      node,
    );
  if (node) checkAlive(node);
  if (node?.$isOffscreen)
    throw invalid('The node', "a Sprite with the RenderTexture's texture", node);
  const { bounds, ...given } = checkOptions(options, 'snapshot()', OPTIONS);
  const { scale = 1, type = 'image/png', quality, background, padding = 0 } = given;
  checkPositive(scale, 'scale', 1e6);
  checkChoice(type, 'type', Object.keys(MAX_SIDES));
  checkRange(padding, 'padding', 0, 1e9);
  if (quality !== undefined) checkRange(quality, 'quality', 0, 1);
  if (background !== undefined && background !== null) parseColor(background, 'background');
  const part = bounds === undefined ? {} : { bounds: checkBounds(bounds, 'bounds') };
  return { ...given, ...part, node, scale, type, padding };
}

function tooLarge({ width, height }: Size, reason: string): QuadrilleError {
  return new QuadrilleError(
    'IMAGE_TOO_LARGE',
    `The snapshot would be ${width} × ${height} pixels, ${reason}. Lower \`scale\`, or give \`bounds\`.`,
  );
}

/** @internal What the picture is put together on. */
export function createSheet(
  size: Size,
  { type }: SnapshotRequest,
): OffscreenCanvasRenderingContext2D {
  const { width, height } = size;
  if (Math.max(width, height) > MAX_SIDES[type] || width * height > MAX_PIXELS)
    throw tooLarge(size, `and the limit is ${MAX_SIDES[type]} on a side and ${MAX_PIXELS} in all`);
  try {
    // Off the GPU, whose limit is lower. A browser that has no room draws nothing, or throws.
    const sheet = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    })!;
    sheet.fillStyle = 'white';
    sheet.fillRect(0, 0, 1, 1);
    if (sheet.getImageData(0, 0, 1, 1).data[3] === 0) throw new RangeError();
    sheet[type === 'image/jpeg' ? 'fillRect' : 'clearRect'](0, 0, width, height);
    return sheet;
  } catch {
    throw tooLarge(size, 'which is more than this browser has room for');
  }
}

/** @internal */
export async function encode(sheet: OffscreenCanvas, request: SnapshotRequest): Promise<Blob> {
  try {
    const blob = await sheet.convertToBlob(request).catch(() => null);
    if (!blob) throw tooLarge(sheet, 'which is more than this browser can encode');
    if (blob.type !== request.type)
      throw invalid('type', "one that this browser can write, such as 'image/png'", request.type);
    return blob;
  } finally {
    sheet.width = sheet.height = 0; // frees it now
  }
}
