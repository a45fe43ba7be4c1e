// The images of other tools' files, which may be TIFF or have a colour key.
import { parseColor } from '../../core/color.js';
import { messageOf, QuadrilleError } from '../../core/errors.js';
import { checkImageSize, checkSampling, type TextureOptions } from '../../core/textures/images.js';
import { Texture } from '../../core/textures/texture.js';
import { download, label } from './download.js';
import { checkResolution, setResolution } from './frames.js';
import { type Job, madeBy } from './load-options.js';
import { decodeImage, MAX_IMAGE_MEGABYTES } from './load-texture.js';

const premultiplied = (pixels: ImageData): Promise<ImageBitmap> =>
  createImageBitmap(pixels, { premultiplyAlpha: 'premultiply', colorSpaceConversion: 'none' });

async function decodeAny(
  blob: Blob,
  subject: string,
  isPremultiplied: boolean,
): Promise<ImageBitmap> {
  if (!/^(II\*\0|MM\0\*)/.test(await blob.slice(0, 4).text())) {
    return decodeImage(blob, subject, isPremultiplied);
  }
  const { decodeTiff } = await import('./tiff.js');
  const bytes = new Uint8Array(await blob.arrayBuffer());
  try {
    return await premultiplied(decodeTiff(bytes, (size) => checkImageSize(subject, size)));
  } catch (cause) {
    if (cause instanceof QuadrilleError) throw cause;
    const message = `${subject} is a TIFF that cannot be read (${messageOf(cause)}). Save it as PNG.`;
    throw new QuadrilleError('INVALID_IMAGE', message, { cause });
  }
}

function withoutColor(bitmap: ImageBitmap, color: string): Promise<ImageBitmap> {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const pixels = context.getImageData(0, 0, width, height);
  const view = new DataView(pixels.data.buffer);
  const key = (parseColor(color, 'The colour key') << 8) | 0xff;
  for (let at = 0; at < view.byteLength; at += 4) {
    if (view.getInt32(at) === key) view.setInt32(at, 0);
  }
  return premultiplied(pixels);
}

/** `subject` names it in messages. */
export async function textureOf(
  blob: Blob,
  subject: string,
  { colorKey, ...options }: TextureOptions & { colorKey?: string; premultiplied?: boolean },
  job: Job,
): Promise<Texture> {
  const sampling = checkSampling(options);
  let bitmap = await decodeAny(blob, subject, options.premultiplied ?? false);
  if (colorKey) bitmap = await withoutColor(bitmap, colorKey);
  if (job.signal?.aborted) bitmap.close();
  job.signal?.throwIfAborted();
  return madeBy(job, Texture.$own(bitmap, sampling));
}

/** `url` is absolute. */
export async function loadAnyImage(
  url: string,
  options: TextureOptions & { colorKey?: string; resolution?: number },
  job: Job,
): Promise<Texture> {
  const resolution = checkResolution(options.resolution);
  const { blob } = await download(url, MAX_IMAGE_MEGABYTES, job);
  const texture = await textureOf(blob, label(url), options, job);
  setResolution(texture, resolution);
  texture.$origin = { type: 'image', url, ...options };
  return texture;
}

/** Says in an error of ours which file led to the one that failed. */
export function namedBy(url: string, cause: unknown, remedy = ''): unknown {
  if (!(cause instanceof QuadrilleError)) return cause;
  const message = `${cause.message} It is named in ${label(url)}.${remedy}`;
  return new QuadrilleError(cause.code, message, { cause });
}
