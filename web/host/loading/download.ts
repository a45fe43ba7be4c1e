import { invalid } from '../../core/checks.js';
import { messageOf, QuadrilleError } from '../../core/errors.js';
import type { Job } from './load-options.js';
import { inheritQuery } from './queries.js';

/** Enough for the header of any image. */
export const HEAD_BYTES = 2 ** 18;

/** Browsers fail a page's requests once a few thousand are waiting. */
export const FILES_AT_ONCE = 64;

export interface Download {
  /** Made on first use, as making or reading one is a trip to another process. */
  readonly blob: Blob;
  size: number;
  /** Its first bytes. */
  head: Uint8Array;
  /** What the server says that it is. The blob has no type, so that its contents decide. */
  mediaType: string;
  /** After any redirects. The file's own references are relative to it. */
  url: string;
}

export function checkAddress(url: unknown): string {
  if (url instanceof URL || (typeof url === 'string' && url !== '')) return String(url);
  throw invalid('The address', 'a string or a URL', url);
}

/** The whole address, or null if it is not valid. Safari 16 has no `URL.parse`. */
export function parseAddress(url: string, base?: string): string | null {
  try {
    return new URL(url, base).href;
  } catch {
    return null;
  }
}

/** The same for an address that the file at `base` names. On one server, it keeps that file's query. */
export function addressFrom(address: string, base: string): string | null {
  const whole = parseAddress(address, base);
  if (!whole || !base.includes('?') || !parseAddress(base)) return whole;
  const url = new URL(whole);
  inheritQuery(url, new URL(base));
  return url.href;
}

/** As fetch() would take it. */
export function absolute(url: string): string {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  return parseAddress(url, base) ?? url;
}

/** An address for a message. A data URL can be megabytes long. */
export function label(url: string): string {
  return `"${url.length > 300 ? `${url.slice(0, 60)}…` : url}"`;
}

async function readBody(
  response: Response,
  url: string,
  maxMegabytes: number,
  job: Job,
): Promise<Omit<Download, 'url'>> {
  const expected = Number(response.headers.get('content-length'));
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let received = 0; reader;) {
    if (Math.max(expected, received) > maxMegabytes * 2 ** 20) {
      void reader.cancel();
      const message = `${label(url)} is over the limit of ${maxMegabytes} MB. Split it.`;
      throw new QuadrilleError('FILE_TOO_LARGE', message);
    }
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    received += value.length;
    // A compressed body is longer than its header says.
    if (expected > 0) job.onProgress(Math.min(received / expected, 1));
  }
  const size = chunks.reduce((sum, { length }) => sum + length, 0);
  const head = new Uint8Array(Math.min(size, HEAD_BYTES));
  for (let at = 0, i = 0; at < head.length; at += chunks[i++]!.length)
    head.set(chunks[i]!.subarray(0, head.length - at), at);
  let blob: Blob | undefined;
  return {
    get blob() {
      return (blob ??= new Blob(chunks.splice(0)));
    },
    size,
    head,
    mediaType: response.headers.get('content-type') ?? '',
  };
}

function relocate(url: string, { locate }: Job): string | undefined {
  const given: unknown = locate?.(absolute(url)) ?? undefined;
  if (given === undefined || typeof given === 'string') return given;
  if (given instanceof URL) return given.href;
  throw invalid('What locate returns', 'a URL or nothing, and no promise', given);
}

/** @internal */
export async function download(
  url: string,
  maxMegabytes: number,
  job: Job,
  mayBePage = false,
): Promise<Download> {
  const elsewhere = relocate(url, job);
  const subject = `${label(url)}${elsewhere ? `, which locate moved to ${label(elsewhere)}` : ''}`;
  const failed = (reason: string, cause?: unknown): QuadrilleError =>
    new QuadrilleError('LOAD_FAILED', `Could not load ${subject}: ${reason}`, { cause });
  let response: Response;
  let body: Omit<Download, 'url'>;
  try {
    response = await fetch(elsewhere ?? url, { signal: job.signal });
    if (!response.ok) throw failed(`the server answered ${response.status}. Check the address.`);
    body = await readBody(response, url, maxMegabytes, job);
  } catch (cause) {
    job.signal?.throwIfAborted();
    if (cause instanceof QuadrilleError) throw cause;
    throw failed(`${messageOf(cause)}. Check the address, the network and CORS.`, cause);
  }
  // Development servers answer any unknown address with the application's page.
  const start = new TextDecoder().decode(body.head.subarray(0, 64));
  if (!mayBePage && /^\s*<(!doctype )?html/i.test(start)) {
    throw failed('the server sent a web page, as many do for a missing file. Check the address.');
  }
  if (elsewhere) return Object.assign(body, { url: absolute(url) });
  // A redirect within a server may drop the query, which the files that this one names still need.
  const moved = response.redirected && addressFrom(response.url, absolute(url));
  return Object.assign(body, { url: moved || response.url || url });
}

const WHOLE_ADDRESS = /^(https?:\/\/|blob:(null|[\w+.-]+:\/)\/|data:[^,]*,)/i;
// With no scheme, the port's colon is what tells it from a path.
const ON_A_SERVER = /^(https?:\/\/|\/\/[^/]+:\d+\/)/i;
const ON_A_DISK = /^([a-z]:[\\/]|\\\\|\/(Users|Volumes|home|mnt|tmp)\/)/i;
const EXTENSION = /\.[a-z]\w{1,4}\s*$/i;

/** Build tools add queries, as in `sheet.png?v=2`. In `what?.png` the mark is part of the name. */
function splitQuery(name: string): [path: string, query: string] {
  const mark = name.search(/(?<=\.\w{2,5})\?(?=[^=?]*=)/);
  const at = mark >= 0 || EXTENSION.test(name) ? mark : name.search(/\?[^\\/?]*$/);
  return at < 0 ? [name, ''] : [name.slice(0, at), name.slice(at)];
}

/** `literal` matches what would mean something else in an address, or be dropped from one. */
function resolve(name: string, base: string, literal: RegExp): string {
  if (ON_A_SERVER.test(name)) return addressFrom(name, base) ?? name;
  if (WHOLE_ADDRESS.test(name)) return name;
  if (/^file:\//i.test(name)) return resolveUri(lastPart(name), base);
  const [path, query] = splitQuery(name);
  // Some exporters write the file's place on the artist's disk. It will be beside that file now.
  const relative = ON_A_DISK.test(path) ? lastPart(path) : path.replaceAll('\\', '/');
  const address = addressFrom(relative.replace(literal, encodeURIComponent) + query, base);
  if (address) return address;
  throw new QuadrilleError(
    'LOAD_FAILED',
    `Could not load "${name}": ${label(base)} has no folder to look in.`,
  );
}

/** A path without its folders. A whole address stays as it is. */
export function lastPart(path: string): string {
  return WHOLE_ADDRESS.test(path) ? path : path.replace(/^.*[\\/]/s, '');
}

/** The address of a file that the file at `base` names by its path, as most formats do. */
export function resolvePath(path: string, base: string): string {
  return resolve(path, base, /[%#?:\s\p{Cc}]/gu);
}

/** The same for a URI, as in glTF: `%20` is a space, and so is a space that was left as it is. */
export function resolveUri(uri: string, base: string): string {
  return resolve(uri, base, /%(?![\dA-Fa-f]{2})|[#?:\s\p{Cc}]/gu);
}
