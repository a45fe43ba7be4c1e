import { checkOptions, show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { addressFrom, checkAddress, download, label } from '../../host/loading/download.js';
import { parseJson } from '../../host/loading/load-data.js';
import {
  type Job,
  type LoadOptions,
  runLoader,
  together,
} from '../../host/loading/load-options.js';
import { type AssetsOptions, assetsOptionNames, folderOf, readSettings } from './asset-options.js';
import type {
  AssetLoaders,
  AssetManifest,
  AssetPackManifest,
  Contents,
  NameIn,
  NoLoaders,
  ValueIn,
} from './asset-types.js';
import { type Bundle, Catalogue } from './catalogue.js';
import { describeAsset } from './manifest.js';
import { Planner } from './plans.js';
import type { SharedFile } from './shared-file.js';

const MAX_MANIFEST_MEGABYTES = 16;

type AnyManifest = AssetManifest | AssetPackManifest;
type BundleName<Manifest, Loaders> = keyof Contents<Manifest, Loaders> & string;
type Bundles<Manifest, Loaders, Names = BundleName<Manifest, Loaders>> = Contents<
  Manifest,
  Loaders
>[Names & keyof Contents<Manifest, Loaders>];

/** A call of `load` that has not ended. It holds its files until its bundles do. */
interface Call {
  bundles: Bundle[];
  controller: AbortController;
}

/** Adds to an error of ours what led to it. */
function explained(cause: unknown, sentence: string): unknown {
  if (!(cause instanceof QuadrilleError)) return cause;
  return new QuadrilleError(cause.code, `${cause.message} ${sentence}`, { cause });
}

/** By size, if the manifest gives every file's. */
function sharesOf(files: SharedFile[]): number[] | undefined {
  const sizes = files.map(({ plan }) => plan.source?.size);
  return sizes.includes(undefined) ? undefined : sizes.map((size) => Math.max(size!, 0.01));
}

/** The one file that these bundles have under the name. */
function onlyFile(name: string, bundles: Bundle[], remedy: string): SharedFile {
  const file = bundles[0]!.files.get(name)!;
  const other = bundles.find(({ files }) => files.get(name) !== file);
  if (!other) return file;
  const both = `${show(bundles[0]!.name)} and ${show(other.name)}`;
  throw new QuadrilleError(
    'UNKNOWN_ASSET',
    `${describeAsset(name)} differs between the bundles ${both}. ${remedy}`,
  );
}

/**
 * A program's files by name, loaded and freed in bundles. TypeScript infers each asset's type from
 * the manifest.
 *
 * @example
 * const assets = new Assets({ level: { hero: 'hero.png', map: 'level.tmx' } });
 * await assets.load('level', { onProgress });
 * const hero = new Sprite({ texture: assets.get('hero') });
 */
export class Assets<
  const Manifest extends AnyManifest = AnyManifest,
  Loaders extends AssetLoaders = NoLoaders,
> {
  /** The name of every bundle, in the manifest's order. */
  readonly bundles: readonly BundleName<Manifest, Loaders>[];

  readonly #catalogue: Catalogue;
  readonly #calls = new Set<Call>();

  /** It checks the manifest and picks each asset's source. Nothing is fetched until `load`. */
  constructor(manifest: Manifest, options?: AssetsOptions<Loaders & AssetLoaders>) {
    const given = checkOptions(options, 'new Assets()', assetsOptionNames());
    const planner = new Planner(readSettings(given, (name) => this.#urlOf(name)));
    this.#catalogue = new Catalogue(manifest, folderOf(given.base), planner, given.locate);
    this.bundles = Object.freeze([...this.#catalogue.bundles.keys()] as BundleName<
      Manifest,
      Loaders
    >[]);
  }

  /**
   * Fetches a manifest, such as AssetPack's. Its addresses are relative to it, unless `base` is given.
   *
   * @example
   * const assets = await Assets.from('assets/manifest.json');
   */
  static from<Manifest extends AnyManifest = AssetPackManifest>(
    url: string | URL,
    options?: AssetsOptions & LoadOptions,
  ): Promise<Assets<Manifest>> {
    return runLoader('Assets.from()', options, assetsOptionNames(), async (given, job) => {
      const file = await download(checkAddress(url), MAX_MANIFEST_MEGABYTES, job);
      const manifest = (await parseJson(file)) as Manifest;
      job.signal?.throwIfAborted();
      const own = { ...given, base: given.base ?? addressFrom('.', file.url) ?? '.' };
      delete own.signal;
      delete own.onProgress;
      try {
        return new Assets<Manifest>(manifest, own);
      } catch (cause) {
        throw explained(cause, `The manifest is ${label(file.url)}.`);
      }
    });
  }

  /**
   * Loads a bundle, or several under one progress figure, and gives their assets by name. If it
   * fails or is aborted, it frees what nothing else needs, and can be called again.
   */
  async load<Name extends BundleName<Manifest, Loaders>>(
    bundle: Name | readonly Name[],
    options?: Pick<LoadOptions, 'signal' | 'onProgress'>,
  ): Promise<{
    [Asset in NameIn<Bundles<Manifest, Loaders, Name>>]: ValueIn<
      Bundles<Manifest, Loaders, Name>,
      Asset
    >;
  }> {
    const given = checkOptions(options, 'load()', ['signal', 'onProgress']);
    const bundles = this.#catalogue.findBundles(bundle);
    return (await runLoader('load()', given, [], (_, job) => this.#load(bundles, job))) as never;
  }

  /** An asset of a bundle that is loaded. Each call gives the same object. */
  get<Name extends NameIn<Bundles<Manifest, Loaders>>>(
    name: Name,
  ): ValueIn<Bundles<Manifest, Loaders>, Name> {
    const homes = this.#catalogue.findHomes(name);
    const loaded = homes.filter(({ isLoaded }) => isLoaded);
    const file = loaded[0] && onlyFile(name, loaded, 'Unload one, or use what load() returned.');
    if (file?.isReady) return file.value as never;
    const problem = file ? 'was destroyed' : 'is not loaded';
    const remedy = `Await load(${show((loaded[0] ?? homes[0]!).name)})`;
    throw new QuadrilleError('UNKNOWN_ASSET', `${describeAsset(name)} ${problem}. ${remedy}.`);
  }

  /** Whether a bundle that is loaded has an asset of this name, which has not been destroyed. */
  has(name: string): boolean {
    const homes = this.#catalogue.homes.get(name) ?? [];
    return homes.some(({ isLoaded, files }) => isLoaded && files.get(name)!.isReady);
  }

  /** True from when the bundle's `load` finishes until its `unload`. */
  isLoaded(bundle: BundleName<Manifest, Loaders>): boolean {
    return this.#catalogue.findBundles(bundle).every(({ isLoaded }) => isLoaded);
  }

  /** The URL that was chosen among an asset's sources, whether or not it is loaded. */
  urlOf(name: NameIn<Bundles<Manifest, Loaders>>): string {
    return this.#urlOf(name);
  }

  /**
   * Destroys the bundle's assets, except those that another bundle needs. It aborts a pending
   * `load`.
   */
  unload(bundle: BundleName<Manifest, Loaders> | readonly BundleName<Manifest, Loaders>[]): void {
    const bundles = this.#catalogue.findBundles(bundle);
    checkNotDrawing('unload a bundle');
    for (const each of bundles) {
      const message = `The bundle ${show(each.name)} was unloaded while it was loading.`;
      for (const call of this.#calls) {
        if (call.bundles.includes(each))
          call.controller.abort(new DOMException(message, 'AbortError'));
      }
      each.isLoaded = false;
      for (const file of each.files.values()) file.release(each);
    }
  }

  #urlOf(name: string): string {
    const { source } = onlyFile(name, this.#catalogue.findHomes(name), 'Rename one.').plan;
    if (source) return source.url;
    const message = `${describeAsset(name)} is a function, and has no address. Use { src, load }.`;
    throw new QuadrilleError('INVALID_VALUE', message);
  }

  async #load(bundles: Bundle[], job: Job): Promise<Record<string, unknown>> {
    const call = { bundles, controller: new AbortController() };
    const { signal } = call.controller;
    const passOnAbort = (): void => call.controller.abort(job.signal!.reason);
    const named = bundles.flatMap(({ files }) => [...files]);
    // Each file once, with the first of its names.
    const names = new Map([...named].reverse().map(([name, file]) => [file, name]));
    const files = [...new Set(named.map(([, file]) => file))];
    const loadMissing = (onProgress: Job['onProgress']): Promise<unknown> => {
      const missing = files.filter(({ isReady }) => !isReady);
      const tasks = missing.map(
        (file) => (part: Job) =>
          file.load(part).catch((cause: unknown) => {
            throw explained(cause, `It is the asset ${show(names.get(file))}.`);
          }),
      );
      return together(tasks, { ...job, signal, onProgress }, sharesOf(missing));
    };

    this.#calls.add(call);
    job.signal?.addEventListener('abort', passOnAbort);
    for (const file of files) file.hold(call);
    try {
      await loadMissing(job.onProgress);
      // Meanwhile the program may have destroyed one, along with the last level.
      if (!files.every(({ isReady }) => isReady)) await loadMissing(() => {});
      signal.throwIfAborted();
      for (const bundle of bundles) {
        bundle.isLoaded = true;
        for (const file of bundle.files.values()) file.hold(bundle);
      }
      return Object.fromEntries(named.map(([name, file]) => [name, file.value]));
    } finally {
      this.#calls.delete(call);
      job.signal?.removeEventListener('abort', passOnAbort);
      for (const file of files) file.release(call);
    }
  }
}
