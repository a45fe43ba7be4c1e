// Runs the loaders on the visitor's files: to learn what a file is, what it lacks, and to show it.
import { QuadrilleError } from 'quadrille';
import { addressOf, pathOf, withPaths } from './addresses.js';
import { close, KINDS } from './kinds.js';

// A loader stops at the first file that it cannot fetch. Given these instead, it goes on to name
// the rest. The first reads as an empty atlas, and as a tileset that names nothing.
const EMPTY_DOCUMENT = new Blob(['{ "textures": [] }']);
const EMPTY_IMAGE = await new Promise((done) => document.createElement('canvas').toBlob(done));
const DOCUMENT = /\.(json|xml|ts[xj]|t[xj])$/i;
// The loader of maps fetches the images of a tileset before it refuses that.
const NOT_A_MAP = /Load the map that uses it|not a Tiled map/;

/** `fileAt(path)` gives each other file. Resolves with their paths, and `shown` or an `error`. */
async function attempt({ open }, path, file, fileAt) {
  const [named, urls] = [new Set(), []];
  const locate = (address) => {
    if (address.startsWith('data:')) return null;
    const wanted = pathOf(address);
    if (wanted !== path) named.add(wanted);
    const blob = wanted === path ? file : fileAt(wanted);
    if (!blob) throw new QuadrilleError('LOAD_FAILED', `"${wanted}" is missing.`);
    urls.push(URL.createObjectURL(blob));
    return urls.at(-1);
  };
  const outcome = await open(addressOf(path), { locate }).then(
    (shown) => ({ shown }),
    (error) => ({ error: withPaths(error.message) }),
  );
  for (const url of urls) URL.revokeObjectURL(url);
  return { ...outcome, named: [...named] };
}

/** Resolves with a file's `kind`, or else with the `reasons` of the loaders that its name suits. */
export async function identify(path, file) {
  const certain = KINDS.find(({ only }) => only?.test(path));
  if (certain) return { kind: certain };
  const reasons = [];
  if (/^(image|audio|video|font)\//.test(file.type)) return { reasons };
  const standIn = (wanted) => (DOCUMENT.test(wanted) ? EMPTY_DOCUMENT : EMPTY_IMAGE);
  for (const kind of KINDS) {
    const { shown, error, named } = await attempt(kind, path, file, standIn);
    if (shown) close(shown);
    if (shown || (named.length > 0 && !NOT_A_MAP.test(error))) return { kind };
    if (kind.also?.test(path)) reasons.push(error);
  }
  return { reasons };
}

/**
 * Resolves with the paths that the file has `named`, and those of them that are `missing`. If none
 * is, there is also what is `shown`, or an `error`.
 */
export async function openFile(shelf, path, kind) {
  const fileAt = (wanted) =>
    shelf.get(shelf.closest(wanted)) ?? (kind.triesPlaces ? null : EMPTY_DOCUMENT);
  const { shown, error, named } = await attempt(kind, path, shelf.get(path), fileAt);
  const missing = shelf.lacks(kind.triesPlaces ? named.slice(-1) : named);
  if (missing.length === 0) return { shown, error, missing, named };
  if (shown) close(shown);
  return { missing, named };
}
