import { imageDimensionsFromData } from 'image-dimensions';
import { QuadrilleError } from '../errors.js';
import {
  checkImageSize,
  checkSampling,
  type Sampling,
  TEXTURE_OPTIONS,
  type TextureOptions,
} from '../textures/images.js';
import { Texture } from '../textures/texture.js';
import { init } from '../wasm/init.js';
import { checkAddress, download, label } from './download.js';
import { type Job, type LoadOptions, madeBy, runLoader } from './load-options.js';

export interface LoadTextureOptions extends LoadOptions, TextureOptions {}

const MAX_MEGABYTES = 256;
const HEADER_BYTES = 2 ** 18;

async function decode(blob: Blob, url: string, premultiplied: boolean): Promise<ImageBitmap> {
  try {
    return await createImageBitmap(blob, {
      premultiplyAlpha: premultiplied ? 'none' : 'premultiply',
      // The values in the file are the artist's. A stray gamma chunk must not change them.
      colorSpaceConversion: 'none',
    });
  } catch (cause) {
    throw new QuadrilleError(
      'INVALID_IMAGE',
      `${label(url)} (${blob.size} bytes) is damaged, or is not an image that this browser can ` +
        'decode. Save it as PNG, JPEG or WebP; draw SVG through an <img> and Texture.from().',
      { cause },
    );
  }
}

/** @internal `premultiplied` says that the file's colours are so already. */
export async function loadImage(
  url: string,
  sampling: Sampling,
  premultiplied: boolean,
  job: Job,
): Promise<Texture> {
  const [{ blob }] = await Promise.all([download(url, MAX_MEGABYTES, job), init()]);
  // A small file can hold a vast image, so its header is asked before gigabytes are decoded.
  const header = new Uint8Array(await blob.slice(0, HEADER_BYTES).arrayBuffer());
  const declared = imageDimensionsFromData(header);
  if (declared) checkImageSize(label(url), declared);

  const bitmap = await decode(blob, url, premultiplied);
  try {
    job.signal?.throwIfAborted();
    checkImageSize(label(url), bitmap);
  } catch (error) {
    bitmap.close();
    throw error;
  }
  return madeBy(job, Texture.$own(bitmap, sampling));
}

/**
 * Loads any image that the browser can decode, turned upright as its EXIF data says.
 *
 * @example
 * const texture = await loadTexture('hero.png', { filter: 'nearest' });
 */
export function loadTexture(url: string | URL, options?: LoadTextureOptions): Promise<Texture> {
  return runLoader('loadTexture()', options, TEXTURE_OPTIONS, (checked, job) =>
    loadImage(checkAddress(url), checkSampling(checked), false, job),
  );
}
