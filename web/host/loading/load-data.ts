// Files that are not drawn: a game's own JSON, and the bytes of anything else.
import { messageOf, QuadrilleError } from '../../core/errors.js';
import { checkUtf8, readText } from './document.js';
import { type Download, download, label } from './download.js';
import { type LoadOptions, runLoader } from './load-options.js';

export const MAX_JSON_MEGABYTES = 64;
const MAX_BLOB_MEGABYTES = 256;

export async function parseJson({ blob, url }: Download): Promise<unknown> {
  const text = await readText(blob);
  try {
    checkUtf8(text);
    return JSON.parse(text);
  } catch (cause) {
    const message = `Could not read ${label(url)} as JSON: ${messageOf(cause)}.`;
    throw new QuadrilleError('LOAD_FAILED', message, { cause });
  }
}

export function loadJson(url: string, options: LoadOptions): Promise<unknown> {
  return runLoader('A JSON file', options, [], async (_, job) =>
    parseJson(await download(url, MAX_JSON_MEGABYTES, job)),
  );
}

export function loadBlob(url: string, options: LoadOptions): Promise<Blob> {
  return runLoader('A blob', options, [], async (_, job) => {
    const isPage = /^[^?#]*\.html?($|[?#])/i.test(url);
    const { blob, mediaType } = await download(url, MAX_BLOB_MEGABYTES, job, isPage);
    return blob.slice(0, blob.size, mediaType);
  });
}
