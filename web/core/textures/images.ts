// The pixels behind textures. They are kept as premultiplied ImageBitmaps, from which any renderer
// can upload them, at first or after a lost context.
import {
  MAX_IMAGE_SIZE,
  TEXTURE_FILTER_NAMES,
  TEXTURE_WRAP_NAMES,
} from '../../generated/constants.js';
import { checkBoolean, checkChoice } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { wasm } from '../wasm/runtime.js';

export interface TextureOptions {
  /** `'linear'` by default. `'nearest'` keeps pixel art sharp. */
  filter?: 'linear' | 'nearest';
  /** What filtering finds past the image's edge. `'clamp'` by default. */
  wrap?: 'clamp' | 'repeat' | 'mirror';
  /** True makes them at once. By default they are made when it is first drawn far reduced. */
  mipmaps?: boolean;
  /** False keeps a small image out of the shared atlas. True by default. */
  pack?: boolean;
}

/** @internal */
export const TEXTURE_OPTIONS = ['filter', 'wrap', 'mipmaps', 'pack'];

/** @internal Checked TextureOptions, as wasm takes them. */
export type Sampling = [filter: number, wrap: number, mipmaps: boolean, packs: boolean];

/** @internal A renderer, as far as images are concerned. */
export interface ImageUser {
  maxTextureSize: number;
  roots: readonly object[];
  /** Frees the GPU's copy of an image, if that has been destroyed. */
  collectTexture(image: number): void;
  /** Each takes the id of a RenderTexture. */
  holds(target: number): boolean;
  renderTarget(target: number): void;
  readTarget(target: number, size: Size): ImageData;
}

/** @internal */
export const imageUsers = new Set<ImageUser>();

// A RenderTexture has only a size, and a glyph is ImageData.
const bitmaps = new Map<number, Size & Partial<ImageBitmap>>();

/** @internal The images that the program made, as opposed to those behind gradients. */
export const countedImages = new Set<number>();

/** @internal */
export function checkSampling(options: TextureOptions): Sampling {
  return [
    checkChoice(options.filter ?? 'linear', 'filter', TEXTURE_FILTER_NAMES),
    checkChoice(options.wrap ?? 'clamp', 'wrap', TEXTURE_WRAP_NAMES),
    checkBoolean(options.mipmaps ?? false, 'mipmaps'),
    checkBoolean(options.pack ?? true, 'pack'),
  ];
}

/** @internal Picks out the TextureOptions from among other options. */
export function samplingOptions(options: TextureOptions): TextureOptions {
  return Object.fromEntries(
    Object.entries(options).filter(([key]) => TEXTURE_OPTIONS.includes(key)),
  );
}

/** @internal */
export function imageTooLarge(subject: string, size: Size, limit: number): QuadrilleError {
  return new QuadrilleError(
    'IMAGE_TOO_LARGE',
    `${subject} is ${size.width} × ${size.height} pixels, and the limit here is ${limit} ` +
      `on a side. ` +
      'Scale it down or split it.',
  );
}

export interface Size {
  width: number;
  height: number;
}

/** @internal Refuses a size that is past the limit, or that a renderer on the page cannot draw. */
export function checkImageSize(subject: string, size: Size): void {
  let limit = MAX_IMAGE_SIZE;
  for (const user of imageUsers) limit = Math.min(limit, user.maxTextureSize);
  if (Math.max(size.width, size.height) > limit) throw imageTooLarge(subject, size, limit);
}

/** @internal Takes ownership of the bitmap, and closes the one that it replaces. */
export function setBitmap(image: number, bitmap: ImageBitmap | Size): void {
  bitmaps.get(image)?.close?.();
  bitmaps.set(image, bitmap);
}

/** @internal */
export function sizeOfImage(image: number): Size {
  return bitmaps.get(image)!;
}

/** @internal */
export function destroyImages(images: readonly number[]): void {
  for (const image of images) {
    bitmaps.get(image)?.close?.();
    bitmaps.delete(image);
    countedImages.delete(image);
    const sheet = wasm.destroyImage(image);
    for (const user of imageUsers) {
      user.collectTexture(image);
      user.collectTexture(sheet);
    }
  }
}

/** @internal For a model's bitmap: sets the sampling of the bound texture, and returns its format. */
export const ownSetups = new WeakMap<object, (gl: WebGL2RenderingContext) => number>();

/**
 * @internal Called by wasm in the middle of a frame, with the texture bound. Unless `x` is negative,
 * the image is only a part of that texture.
 */
export function uploadImage(
  gl: WebGL2RenderingContext,
  image: number,
  x: number,
  y: number,
): boolean {
  const source = bitmaps.get(image) as ImageBitmap;
  // It applies to ImageData. A bitmap is taken as it is.
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  try {
    const format = ownSetups.get(source)?.(gl) ?? gl.RGBA;
    if (x < 0) gl.texImage2D(gl.TEXTURE_2D, 0, format, gl.RGBA, gl.UNSIGNED_BYTE, source);
    else gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, source);
    return true;
  } catch {
    return false;
  } finally {
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }
}
