// Which loader a file goes to.
import { FILE_LOADERS } from '#build/file-loaders.js';
import { checkChoice } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import type { FileLoader } from '../host/loading/file-loader.js';
import { loadAtlas } from '../host/loading/load-atlas.js';
import { loadBlob, loadJson } from '../host/loading/load-data.js';
import { imageOptions, loadTexture } from '../host/loading/load-texture.js';
import type { Inlined } from './loadable.js';
import { notInLite } from './not-in-lite.js';

/** @internal */
export type LoadFile = NonNullable<FileLoader['loadFile']>;

const CORE_LOADERS: Record<string, LoadFile> = {
  image: (url, given, job) => loadTexture(url, { ...imageOptions(given), ...job }),
  atlas: (url, given, job) => loadAtlas(url, { ...imageOptions(given), ...job }),
  json: (url, _, job) => loadJson(String(url), job),
  blob: (url, _, job) => loadBlob(String(url), job),
};

const INLINED: Inlined = {
  'application/json': 'json',
  'image/svg+xml': 'svg',
  'model/gltf+json': 'gltf',
  'model/gltf-binary': 'glb',
};

/** @internal The extensions of the kinds' files, whether this build has those kinds or not. */
export const kindExtensions = (): string[] => FILE_LOADERS.flatMap(({ extensions }) => extensions);

/** @internal In lower case, with no folder or query. A data URL's is made from its media type. */
export function fileNameOf(address: string): string {
  const media = /^data:([^;,]*)/i.exec(address)?.[1]!.toLowerCase();
  if (media !== undefined) return `.${INLINED[media as keyof Inlined] ?? media.split('/').pop()}`;
  return address.split(/[?#]/, 1)[0]!.split('/').pop()!.toLowerCase();
}

/** @internal With no dot. It is empty if there is none. */
export function extensionOf(address: string): string {
  return /\.([^.]*)$/.exec(fileNameOf(address))?.[1] ?? '';
}

/** @internal The atlas loader is given XML and `.atlas` files to refuse, as it can say why. */
export function typeOfExtension(extension: string): string {
  if (extension === 'skel' || kindExtensions().includes(extension)) return extension;
  return ['json', 'plist', 'xml', 'atlas'].includes(extension) ? 'atlas' : 'image';
}

/** @internal */
export function checkType(type: unknown, subject: string): string | undefined {
  if (type === undefined) return type;
  checkChoice(type, `${subject}'s type`, [...Object.keys(CORE_LOADERS), ...kindExtensions()]);
  return type as string;
}

/** @internal */
export function loaderOf(type: string, subject: string): LoadFile {
  const load =
    CORE_LOADERS[type] ??
    FILE_LOADERS.find(({ extensions }) => extensions.includes(type))?.loadFile;
  if (load) return load;
  if (type === 'skel') {
    const message = `${subject} is a Spine skeleton. Pass (options) => loadSpine(url, options).`;
    throw new QuadrilleError('INVALID_VALUE', message);
  }
  throw notInLite(`${subject} needs the loader of .${type} files`);
}
