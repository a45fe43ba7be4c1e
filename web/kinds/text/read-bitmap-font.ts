// Bitmap fonts, as one file that is fetched with the first of them.
import { show } from '../../core/checks.js';
import { messageOf, QuadrilleError } from '../../core/errors.js';
import {
  checkSampling,
  type Sampling,
  samplingOptions,
  sizeOfImage,
} from '../../core/textures/images.js';
import { Texture } from '../../core/textures/texture.js';
import { absolute, type Download, label, resolvePath } from '../../host/loading/download.js';
import { type Job, madeBy, portion, together } from '../../host/loading/load-options.js';
import { fetchImage } from '../../host/loading/load-texture.js';
import { BitmapFont } from './bitmap-font.js';
import { picturesOf } from './font-channels.js';
import { type FontFile, pictureKey, readFontFile } from './font-file.js';
import { fallsInwards, findOwnPart } from './font-pages.js';
import type { LoadBitmapFontOptions } from './load.js';

const MAX_PAGES = 256;

function invalidFont(url: string, reason: string, cause?: unknown): QuadrilleError {
  return new QuadrilleError('INVALID_FONT', `Could not read the font ${label(url)}: ${reason}.`, {
    cause,
  });
}

async function readFile(downloaded: Download): Promise<FontFile> {
  try {
    const file = await readFontFile(downloaded);
    if (file.pages.size > MAX_PAGES) throw new RangeError(`it has more than ${MAX_PAGES} pages`);
    return file;
  } catch (cause) {
    throw invalidFont(downloaded.url, messageOf(cause), cause);
  }
}

/** Its pictures, each with its `pictureKey`. */
async function loadPage(
  file: FontFile,
  [page, address]: [number, string],
  sampling: Sampling,
  isField: boolean,
  job: Job,
): Promise<[number, Texture][]> {
  // A field's channels are distances, which premultiplying would spoil.
  const [blob, bitmap] = await fetchImage(address, isField, job);
  const premultiplyAlpha = isField ? 'none' : 'premultiply';
  const made: [number, Texture][] = [];
  const destroy = (): void => made.forEach(([, texture]) => texture.destroy());
  let isKept = false;
  try {
    for (const [chnl, pixels] of await picturesOf(file, page, [blob, bitmap], isField)) {
      const picture = pixels ? await createImageBitmap(pixels, { premultiplyAlpha }) : bitmap;
      made.push([pictureKey({ page, chnl }), Texture.$own(picture, sampling)]);
      isKept ||= picture === bitmap;
    }
    return madeBy(job, made, { destroy });
  } catch (error) {
    destroy();
    throw error;
  } finally {
    if (!isKept) bitmap.close();
  }
}

async function loadPages(
  file: FontFile,
  url: string,
  sampling: Sampling,
  isField: boolean,
  job: Job,
): Promise<Map<number, Texture>> {
  const tasks = [...file.pages].map(([page, path]) => async (part: Job) => {
    try {
      return await loadPage(file, [page, resolvePath(path, url)], sampling, isField, part);
    } catch (cause) {
      if (!(cause instanceof QuadrilleError) || part.signal?.aborted) throw cause;
      throw new QuadrilleError(
        cause.code,
        `${cause.message} It is a page of the font ${label(url)}.`,
        { cause },
      );
    }
  });
  return new Map((await together(tasks, job)).flat());
}

function checkGlyphsFit(file: FontFile, url: string, pages: Map<number, Texture>): void {
  for (const [code, glyph] of file.glyphs) {
    const { x, y, width, height, page } = glyph;
    const image = pages.get(pictureKey(glyph))!;
    if (
      width <= 0 ||
      height <= 0 ||
      (x >= 0 && y >= 0 && x + width <= image.width && y + height <= image.height)
    )
      continue;
    for (const texture of pages.values()) texture.destroy();
    const reason = `the glyph ${code} reaches outside ${show(file.pages.get(page))}, which is ${image.width} × ${image.height}`;
    throw invalidFont(url, `${reason}. Export the two together`);
  }
}

/** The options have been checked, and `override` is their `distanceField`. */
export async function readBitmapFont(
  address: string,
  downloaded: Download,
  given: LoadBitmapFontOptions,
  override: FontFile['field'],
  job: Job,
): Promise<BitmapFont> {
  const { resolution } = given;
  const base = downloaded.url;
  const file = await readFile(downloaded);
  const type = (override ?? file.field)?.type;
  // A field works only with plain linear filtering.
  const sampling = checkSampling(type ? { pack: given.pack } : given);
  const pages = await loadPages(file, base, sampling, Boolean(type), portion(job, 0.1, 1));
  checkGlyphsFit(file, base, pages);
  const bitmaps = new Map(
    [...pages].map(([id, { $image }]) => [id, sizeOfImage($image) as ImageBitmap]),
  );
  findOwnPart(file, bitmaps);
  // Generators pad each glyph by half of the range.
  const range = override?.range ?? file.field?.range ?? Math.max(2 * file.padding, 4);
  const field = type ? { type, range: fallsInwards(file, bitmaps) ? -range : range } : null;
  const origin = {
    type: 'font',
    url: absolute(address),
    ...samplingOptions(given),
    distanceField: override ?? undefined,
    resolution,
  };
  return madeBy(
    job,
    new BitmapFont(
      file,
      [...pages.values()],
      (glyph) => pages.get(pictureKey(glyph)),
      field,
      origin,
      resolution,
    ),
  );
}
