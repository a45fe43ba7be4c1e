import { use } from 'react';
import { checkFunction, invalid, isPlainObject } from '../core/checks.js';
import type {
  AssetLoaders,
  AssetManifest,
  AssetPackManifest,
  Contents,
} from '../files/assets/asset-types.js';
import type { Assets } from '../files/assets/assets.js';
import { loadAll } from '../files/load-all.js';
import type { Loaded } from '../files/loadable.js';
import type { FileOptions } from '../host/loading/file-loader.js';
import { forgetFailures, loadOnce, type Loads } from './asset-cache.js';

/** An address, or one with options of its own, as `loadAll` takes. */
export type AssetFile =
  | string
  | URL
  | (FileOptions & {
      /** The file's address. */
      src: string | URL;
    });

type Asset = { destroyed?: boolean; destroy?(): void } | null;
type Loader = (url: string) => Promise<unknown>;

const files: Loads = new Map();
const bundles = new WeakMap<object, Loads>();
const identities = new WeakMap<object, number>();
let identityCount = 0;

/** An option such as an atlas's `texture` counts by its identity. */
function byIdentity(_: string, value: unknown): unknown {
  if (Object(value) !== value || isPlainObject(value) || Array.isArray(value)) return value;
  if (!identities.has(value as object)) identities.set(value as object, identityCount++);
  return identities.get(value as object);
}

function keyOf(file: unknown, hasLoader: boolean): string {
  const options = isPlainObject(file) ? file : { src: file };
  if (typeof options.src !== 'string' && !(options.src instanceof URL)) {
    throw invalid('The asset', 'an address, { src, type }, or an address and a loader', file);
  }
  // A loader that is written in place is a new function on each render, so it cannot be in the key.
  return JSON.stringify([options, hasLoader], byIdentity);
}

function loadFile(file: unknown, load?: Loader): Promise<unknown> {
  const start = async (): Promise<unknown> =>
    load === undefined
      ? (await loadAll([file as AssetFile]))[0]
      : checkFunction(load, 'The loader')(String(file));
  return loadOnce(
    files,
    keyOf(file, !!load),
    start,
    (asset) => (asset as Asset)?.destroyed === true,
  );
}

function loadBundle(assets: Assets, bundle: string): Promise<unknown> {
  if (!bundles.has(assets)) bundles.set(assets, new Map());
  const start = (): Promise<unknown> => assets.load(bundle);
  return loadOnce(bundles.get(assets)!, bundle, start, () => !assets.isLoaded(bundle));
}

/**
 * Gives what `loadAll` would make of a file, and suspends the component until that has loaded. The
 * result is shared by all who ask for the file, and kept until `releaseAsset`.
 *
 * @example
 * const texture = useAsset('hero.png');
 */
export function useAsset<const File extends AssetFile>(file: File): Loaded<File>;
/** Loads several side by side. */
export function useAsset<const Files extends readonly AssetFile[]>(
  files: Files,
): { -readonly [Index in keyof Files]: Loaded<Files[Index]> };
/** Loads with a function such as `loadSpine`. It is called once for an address. */
export function useAsset<T>(url: string | URL, load: (url: string) => Promise<T>): T;
/** Loads a bundle of an `Assets`, and gives its assets by name. */
export function useAsset<
  Manifest extends AssetManifest | AssetPackManifest,
  Loaders extends AssetLoaders,
  Name extends keyof Contents<Manifest, Loaders> & string,
>(assets: Assets<Manifest, Loaders>, bundle: Name): Contents<Manifest, Loaders>[Name];
export function useAsset(what: unknown, how?: string | Loader): unknown {
  if (typeof how === 'string') {
    if (!(what as Assets | null)?.bundles) throw invalid("A bundle's owner", 'an Assets', what);
    return use(loadBundle(what as Assets, how));
  }
  if (!Array.isArray(what)) return use(loadFile(what, how));
  return what.map((file) => loadFile(file, how)).map((load) => use(load));
}

/** Starts the load that `useAsset` would, so that no component need wait. */
export function preloadAsset<const File extends AssetFile>(file: File): Promise<Loaded<File>>;
/** The same, with a loader. */
export function preloadAsset<T>(url: string | URL, load: (url: string) => Promise<T>): Promise<T>;
export function preloadAsset(file: unknown, load?: Loader): Promise<unknown> {
  return loadFile(file, load).catch((error: unknown) => {
    forgetFailures();
    throw error;
  });
}

/** Destroys what `useAsset` has loaded from this file. The next use loads it again. */
export function releaseAsset(file: AssetFile): void {
  for (const key of [keyOf(file, false), keyOf(file, true)]) {
    const load = files.get(key);
    if (!load) continue;
    files.delete(key);
    const destroy = (asset: unknown): void => (asset as Asset)?.destroy?.();
    if (load.status === 'fulfilled') destroy(load.value);
    else load.then(destroy, () => {});
  }
}
