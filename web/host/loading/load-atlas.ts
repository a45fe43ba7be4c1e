import { invalid } from '../../core/checks.js';
import { messageOf, QuadrilleError } from '../../core/errors.js';
import type { Atlas } from '../../core/textures/atlas.js';
import { checkSampling, type Sampling } from '../../core/textures/images.js';
import { Texture } from '../../core/textures/texture.js';
import { readAtlas } from '../atlas-files/read-atlas.js';
import { init } from '../init.js';
import { assembleAtlas, invalidAtlas, type Pack } from './assemble-atlas.js';
import { readDocument } from './document.js';
import {
  absolute,
  checkAddress,
  type Download,
  download,
  label,
  resolvePath,
  resolveUri,
} from './download.js';
import { type Job, madeBy, portion, runLoader, together } from './load-options.js';
import { IMAGE_OPTIONS, imageOptions, loadImage, type LoadTextureOptions } from './load-texture.js';

/** Options for `loadAtlas()`. */
export interface LoadAtlasOptions extends LoadTextureOptions {
  /** The image to use in place of the one that the file names. The atlas does not destroy it. */
  texture?: Texture;
}

const MAX_MEGABYTES = 16;
const MAX_PAGES = 256;
const REMEDY =
  'Give the address of TexturePacker JSON, Aseprite JSON or a Cocos .plist; an image goes to ' +
  'loadTexture(), and a font to loadBitmapFont()';

async function readPack(address: string, job: Job, fetched?: Download): Promise<Pack> {
  const [{ blob, url }] = await Promise.all([
    fetched ?? download(address, MAX_MEGABYTES, job),
    init(),
  ]);
  try {
    return { ...readAtlas(await readDocument(blob, REMEDY)), url };
  } catch (cause) {
    throw invalidAtlas(url, messageOf(cause), cause);
  }
}

/** The file and those that it names. A multipack's files name each other. */
async function readPacks(address: string, job: Job, first?: Download): Promise<Pack[]> {
  const packs: Pack[] = [];
  const withoutQuery = (url: string): string => url.replace(/[?#].*/s, '');
  const seen = new Set<string>();
  const addresses = [address];
  let pages = 0;
  for (const next of addresses) {
    const pack = await readPack(next, job, packs.length === 0 ? first : undefined);
    packs.push(pack);
    seen.add(withoutQuery(pack.url));
    for (const related of pack.relatedFiles.map((path) => resolvePath(path, pack.url))) {
      if (!seen.has(withoutQuery(related))) addresses.push(related);
      seen.add(withoutQuery(related));
    }
    pages += pack.pages.length;
    if (Math.max(pages, addresses.length) > MAX_PAGES) {
      throw invalidAtlas(address, `it has more than ${MAX_PAGES} images`);
    }
  }
  return packs;
}

/** Where `premultiplied` is not given, each file says. */
function loadPages(
  packs: Pack[],
  sampling: Sampling,
  premultiplied: boolean | undefined,
  job: Job,
): Promise<Texture[]> {
  const tasks = packs.flatMap(({ pages, url }) =>
    pages.map(({ image, premultiplied: declared }) => async (part: Job) => {
      const ownName = url.replace(/[?#].*/s, '').replace(/^.*\/|\.[^./]*$/g, '');
      try {
        const address = image ? resolvePath(image, url) : resolveUri(`${ownName}.png`, url);
        return await loadImage(address, sampling, premultiplied ?? declared, part);
      } catch (cause) {
        if (!(cause instanceof QuadrilleError) || part.signal?.aborted) throw cause;
        const message = `${cause.message} It is the image of the atlas ${label(url)}; `;
        throw new QuadrilleError(cause.code, `${message}{ texture } supplies another.`, { cause });
      }
    }),
  );
  return together(tasks, job);
}

function checkTexture(texture: unknown, packs: Pack[]): Texture {
  if (!(texture instanceof Texture) || texture.$whole !== texture) {
    throw invalid('texture', 'the Texture of a whole image', texture);
  }
  texture.$checkAlive();
  if (packs.length === 1 && packs[0]!.pages.length === 1) return texture;
  throw new QuadrilleError(
    'INVALID_VALUE',
    `The atlas ${label(packs[0]!.url)} has several images, so one texture cannot stand for them.`,
  );
}

/** @internal `first` is the file at `address`, if that has been fetched already. */
export async function openAtlas(
  address: string,
  given: LoadAtlasOptions,
  job: Job,
  first?: Download,
): Promise<Atlas> {
  const sampling = checkSampling(given);
  const chosen = imageOptions(given);
  const packs = await readPacks(address, portion(job, 0, 0.1), first);
  job.signal?.throwIfAborted();
  for (const pack of packs) pack.resolution = chosen.resolution;
  const origin = { type: 'atlas', url: absolute(address), ...chosen };
  if (given.texture !== undefined) {
    const texture = checkTexture(given.texture, packs);
    return madeBy(job, assembleAtlas(packs, [texture], [], { ...origin, texture }));
  }
  const images = await loadPages(packs, sampling, chosen.premultiplied, portion(job, 0.1, 1));
  return madeBy(job, assembleAtlas(packs, images, images, origin));
}

/**
 * Loads TexturePacker JSON (hash, array or multipack), Aseprite JSON or a Cocos `.plist`, and the
 * images that it names.
 *
 * @example
 * const atlas = await loadAtlas('heroes.json');
 * const knight = new Sprite({ texture: atlas.get('knight.png') });
 */
export function loadAtlas(url: string | URL, options?: LoadAtlasOptions): Promise<Atlas> {
  return runLoader('loadAtlas()', options, ['texture', ...IMAGE_OPTIONS], (given, job) =>
    openAtlas(checkAddress(url), given, job),
  );
}
