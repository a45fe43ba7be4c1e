import { checkChoice, checkOptions, checkPositive, show } from '../checks.js';
import { messageOf, QuadrilleError } from '../errors.js';
import type { Field } from '../text/bitmap-face.js';
import { BitmapFont } from '../text/bitmap-font.js';
import type { FontFile } from '../text/font-file.js';
import {
  checkSampling,
  type Sampling,
  samplingOptions,
  sizeOfImage,
  TEXTURE_OPTIONS,
} from '../textures/images.js';
import type { Texture } from '../textures/texture.js';
import { readText } from './document.js';
import { absolute, checkAddress, download, label, resolvePath } from './download.js';
import { type Job, madeBy, portion, runLoader, together } from './load-options.js';
import { loadImage, type LoadTextureOptions } from './load-texture.js';

export interface LoadBitmapFontOptions extends LoadTextureOptions {
  /** For a distance field that the file does not declare. `range` is the texels that it spans. */
  distanceField?: Field['type'] | { type: Field['type']; range?: number };
}

const MAX_MEGABYTES = 16;
const MAX_PAGES = 256;

function invalidFont(url: string, reason: string, cause?: unknown): QuadrilleError {
  return new QuadrilleError('INVALID_FONT', `Could not read the font ${label(url)}: ${reason}.`, {
    cause,
  });
}

function checkField(given: LoadBitmapFontOptions['distanceField']): FontFile['field'] {
  if (given === undefined) return null;
  const { type, range } =
    typeof given === 'string'
      ? { type: given, range: undefined }
      : checkOptions(given, 'distanceField', ['type', 'range']);
  checkChoice(type, 'distanceField', ['sdf', 'msdf']);
  return {
    type: type!,
    range: range === undefined ? range : checkPositive(range, 'distanceField.range', 1024),
  };
}

async function readFile(address: string, job: Job): Promise<[FontFile, string]> {
  const [{ blob, url }, { readFontFile }] = await Promise.all([
    download(address, MAX_MEGABYTES, job),
    import('../text/font-reader.js'),
  ]);
  try {
    const file = await readFontFile(await readText(blob));
    if (file.pages.size > MAX_PAGES) throw new RangeError(`it has more than ${MAX_PAGES} pages`);
    return [file, url];
  } catch (cause) {
    throw invalidFont(url, messageOf(cause), cause);
  }
}

async function loadPages(
  file: FontFile,
  url: string,
  sampling: Sampling,
  isField: boolean,
  job: Job,
): Promise<Map<number, Texture>> {
  const tasks = [...file.pages.values()].map((path) => async (part: Job) => {
    try {
      // A field's channels are distances, which premultiplying would spoil.
      return await loadImage(resolvePath(path, url), sampling, isField, part);
    } catch (cause) {
      if (!(cause instanceof QuadrilleError) || part.signal?.aborted) throw cause;
      throw new QuadrilleError(
        cause.code,
        `${cause.message} It is a page of the font ${label(url)}.`,
        { cause },
      );
    }
  });
  const textures = await together(tasks, job);
  return new Map([...file.pages.keys()].map((id, i) => [id, textures[i]!]));
}

function checkGlyphsFit(file: FontFile, url: string, pages: Map<number, Texture>): void {
  for (const [code, { x, y, width, height, page }] of file.glyphs) {
    const image = pages.get(page)!;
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

/**
 * Loads a BMFont file, in text, XML or JSON, and its pages.
 *
 * @example
 * const label = new Label({ font: await loadBitmapFont('arcade.fnt'), text: 'READY' });
 */
export function loadBitmapFont(
  url: string | URL,
  options?: LoadBitmapFontOptions,
): Promise<BitmapFont> {
  return runLoader(
    'loadBitmapFont()',
    options,
    ['distanceField', ...TEXTURE_OPTIONS],
    async (given, job) => {
      const chosen = checkSampling(given);
      const override = checkField(given.distanceField);
      const [file, base] = await readFile(checkAddress(url), portion(job, 0, 0.1));
      const type = (override ?? file.field)?.type;
      // A field works only with plain linear filtering.
      const sampling = type ? checkSampling({ pack: given.pack }) : chosen;
      const pages = await loadPages(file, base, sampling, Boolean(type), portion(job, 0.1, 1));
      checkGlyphsFit(file, base, pages);
      const { fallsInwards, findOwnPart } = await import('../text/font-reader.js');
      const bitmaps = new Map(
        [...pages].map(([id, { $image }]) => [id, sizeOfImage($image) as ImageBitmap]),
      );
      findOwnPart(file, bitmaps);
      // Generators pad each glyph by half of the range.
      const range = override?.range ?? file.field?.range ?? Math.max(2 * file.padding, 4);
      const field = type ? { type, range: fallsInwards(file, bitmaps) ? -range : range } : null;
      const origin = {
        type: 'font',
        url: absolute(String(url)),
        ...samplingOptions(given),
        distanceField: override ?? undefined,
      };
      return madeBy(job, new BitmapFont(file, pages, field, origin));
    },
  );
}
