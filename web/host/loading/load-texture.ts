import { imageDimensionsFromData } from 'image-dimensions';
import { checkBoolean } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import {
  checkImageSize,
  checkSampling,
  type Sampling,
  samplingOptions,
  TEXTURE_OPTIONS,
  type TextureOptions,
} from '../../core/textures/images.js';
import { Texture } from '../../core/textures/texture.js';
import { init } from '../init.js';
import { absolute, checkAddress, download, HEAD_BYTES, label } from './download.js';
import { checkResolution, setResolution } from './frames.js';
import { type Job, type LoadOptions, madeBy, runLoader } from './load-options.js';

/** Options for `loadTexture()`. */
export interface LoadTextureOptions extends LoadOptions, TextureOptions {
  /** True if the file's colours are multiplied by its alpha already. */
  premultiplied?: boolean;
  /** The file's pixels per scene unit: 2 for `hero@2x.png`. It overrides an atlas's scale. */
  resolution?: number;
}

/** @internal What the loaders of images and atlases take. */
export const IMAGE_OPTIONS = [...TEXTURE_OPTIONS, 'premultiplied', 'resolution'];

export function checkPremultiplied({ premultiplied }: LoadTextureOptions): boolean | undefined {
  return premultiplied === undefined ? undefined : checkBoolean(premultiplied, 'premultiplied');
}

/** @internal Those of IMAGE_OPTIONS that were given. */
export function imageOptions(given: LoadTextureOptions): LoadTextureOptions {
  const premultiplied = checkPremultiplied(given);
  const resolution = checkResolution(given.resolution);
  return {
    ...samplingOptions(given),
    ...(premultiplied !== undefined && { premultiplied }),
    ...(resolution && { resolution }),
  };
}

/** @internal */
export const MAX_IMAGE_MEGABYTES = 256;

/** @internal `premultiplied` says that the file's colours are so already. */
export async function decodeImage(
  blob: Blob,
  subject: string,
  premultiplied: boolean,
  head?: Uint8Array,
): Promise<ImageBitmap> {
  // A small file can hold a vast image, so its header is asked before gigabytes are decoded.
  head ??= new Uint8Array(await blob.slice(0, HEAD_BYTES).arrayBuffer());
  const declared = imageDimensionsFromData(head);
  if (declared) checkImageSize(subject, declared);

  const bitmap = await createImageBitmap(blob, {
    premultiplyAlpha: premultiplied ? 'none' : 'premultiply',
    // The values in the file are the artist's. A stray gamma chunk must not change them.
    colorSpaceConversion: 'none',
  }).catch((cause: unknown) => {
    throw new QuadrilleError(
      'INVALID_IMAGE',
      `${subject} (${blob.size} bytes) is damaged, or is not an image that this browser can ` +
        'decode. Save it as PNG, JPEG or WebP. For an SVG, use loadSvg().',
      { cause },
    );
  });
  try {
    checkImageSize(subject, bitmap);
  } catch (error) {
    bitmap.close();
    throw error;
  }
  return bitmap;
}

/** @internal The file, and its pixels. */
export async function fetchImage(
  url: string,
  premultiplied: boolean,
  job: Job,
): Promise<[Blob, ImageBitmap]> {
  const [{ blob, head }] = await Promise.all([download(url, MAX_IMAGE_MEGABYTES, job), init()]);
  const bitmap = await decodeImage(blob, label(url), premultiplied, head);
  if (job.signal?.aborted) bitmap.close();
  job.signal?.throwIfAborted();
  return [blob, bitmap];
}

/** @internal */
export async function loadImage(
  url: string,
  sampling: Sampling,
  premultiplied: boolean,
  job: Job,
): Promise<Texture> {
  const [, bitmap] = await fetchImage(url, premultiplied, job);
  return madeBy(job, Texture.$own(bitmap, sampling));
}

/**
 * Loads any image that the browser can decode, turned upright as its EXIF data says.
 *
 * @example
 * const texture = await loadTexture('hero.png', { filter: 'nearest' });
 */
export function loadTexture(url: string | URL, options?: LoadTextureOptions): Promise<Texture> {
  return runLoader('loadTexture()', options, IMAGE_OPTIONS, async (given, job) => {
    const chosen = imageOptions(given);
    const { premultiplied = false, resolution } = chosen;
    const texture = await loadImage(checkAddress(url), checkSampling(given), premultiplied, job);
    setResolution(texture, resolution);
    texture.$origin = { type: 'image', url: absolute(String(url)), ...chosen };
    return texture;
  });
}
