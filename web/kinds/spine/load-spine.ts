import type { TextureAtlasPage } from '@esotericsoftware/spine-core';
import { QuadrilleError } from '../../core/errors.js';
import { checkSampling } from '../../core/textures/images.js';
import type { Texture } from '../../core/textures/texture.js';
import { init } from '../../host/init.js';
import {
  absolute,
  checkAddress,
  download,
  type Download,
  label,
  resolvePath,
} from '../../host/loading/download.js';
import { namedBy } from '../../host/loading/images.js';
import {
  type Job,
  type LoadOptions,
  madeBy,
  portion,
  runLoader,
  together,
} from '../../host/loading/load-options.js';
import { checkPremultiplied, loadImage } from '../../host/loading/load-texture.js';
import { EXPORT_AGAIN, openSkeleton, readAtlas, readSkeleton, refuseFile } from './read-files.js';
import { runtime } from './runtime.js';
import { pageTextures, shapeOf } from './shapes.js';
import { SpineData, type SpineOrigin } from './spine-data.js';

/** Options for `loadSpine()`. */
export interface LoadSpineOptions extends LoadOptions {
  /** The atlas's URL. By default the skeleton's, with the extension `.atlas`. */
  atlas?: string | URL;
  /** How the atlas's images are sampled. By default, as the atlas says for each. */
  filter?: 'linear' | 'nearest';
  /** Whether the images' colours are multiplied by their alpha. By default as the atlas says. */
  premultiplied?: boolean;
}

const MAX_SKELETON_MEGABYTES = 64;
const MAX_ATLAS_MEGABYTES = 16;
const PASS_ATLAS = 'Pass the address of its atlas as { atlas }.';

function atlasBeside(url: string): string {
  const [, path, query] = /^(.*?)\.(?:json|skel)(?:\.bytes|\.txt)?(\?.*|#.*)?$/i.exec(url) ?? [];
  if (path && !url.startsWith('data:')) return `${path}.atlas${query ?? ''}`;
  const message = `${label(url)} does not end in .json or .skel. ${PASS_ATLAS}`;
  throw new QuadrilleError('INVALID_VALUE', message);
}

async function fetchAtlas(url: string, isGuessed: boolean, job: Job): Promise<Download> {
  try {
    return await download(url, MAX_ATLAS_MEGABYTES, job);
  } catch (cause) {
    if (!isGuessed || !(cause instanceof QuadrilleError) || cause.code !== 'LOAD_FAILED')
      throw cause;
    throw new QuadrilleError(cause.code, `${cause.message} ${PASS_ATLAS}`, { cause });
  }
}

async function loadPage(
  page: TextureAtlasPage,
  atlasUrl: string,
  { filter, premultiplied = page.pma }: SpineOrigin,
  job: Job,
): Promise<Texture> {
  filter ??= page.magFilter === runtime.TextureFilter.Nearest ? 'nearest' : 'linear';
  // Wasm's copies of the attachments name texels of the page, so that must never move.
  const sampling = checkSampling({ filter, pack: false });
  try {
    const texture = await loadImage(resolvePath(page.name, atlasUrl), sampling, premultiplied, job);
    pageTextures.set(page, texture);
    return texture;
  } catch (cause) {
    throw namedBy(atlasUrl, cause);
  }
}

/** Now, so that a bad one fails the load, and no frame has to stop for one. */
function sendAttachments(data: SpineData): void {
  const { skins, bones } = data.skeletonData;
  try {
    for (const skin of skins)
      for (const { attachment } of skin.getAttachments()) shapeOf(attachment, bones.length);
  } catch (cause) {
    data.destroy();
    const isOurs = cause instanceof QuadrilleError && cause.code !== 'INVALID_SPINE';
    throw isOurs ? cause : refuseFile(data.$origin.url, cause, EXPORT_AGAIN);
  }
}

/**
 * Loads a Spine skeleton, as JSON or binary, with its atlas and that atlas's images.
 *
 * @example
 * const data = await loadSpine('hero.skel', { atlas: 'hero.atlas' });
 */
export function loadSpine(url: string | URL, options?: LoadSpineOptions): Promise<SpineData> {
  const known = ['atlas', 'filter', 'premultiplied'];
  return runLoader('loadSpine()', options, known, async (given, job) => {
    const address = absolute(checkAddress(url));
    const isGuessed = given.atlas === undefined;
    const origin: SpineOrigin = {
      url: address,
      atlas: isGuessed ? atlasBeside(address) : absolute(checkAddress(given.atlas)),
      filter: given.filter,
      premultiplied: checkPremultiplied(given),
    };
    checkSampling({ filter: given.filter });

    const fetchingAtlas = fetchAtlas(origin.atlas, isGuessed, portion(job, 0, 0));
    // What is wrong with the skeleton is the better thing to be told.
    fetchingAtlas.catch(() => {});
    const [skeletonFile] = await Promise.all([
      download(address, MAX_SKELETON_MEGABYTES, portion(job, 0, 0.3)).then(openSkeleton),
      init(),
    ]);
    const atlasFile = await fetchingAtlas;
    const atlas = await readAtlas(atlasFile);
    const skeletonData = readSkeleton(address, skeletonFile, atlas);
    const textures = await together(
      atlas.pages.map((page) => (part: Job) => loadPage(page, atlasFile.url, origin, part)),
      portion(job, 0.3, 1),
    );
    const data = new SpineData(origin, skeletonData, atlas, textures);
    sendAttachments(data);
    return madeBy(job, data);
  });
}
