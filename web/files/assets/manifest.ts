// Reads a manifest of Quadrille's own form: `{ bundle: { name: entry } }`.
import { checkFunction, invalid, isPlainObject, show } from '../../core/checks.js';
import type { Job } from '../../host/loading/load-options.js';
import type { LoadTextureOptions } from '../../host/loading/load-texture.js';
import { checkType, type LoadFile, typeOfExtension } from '../file-types.js';
import type { AssetLoader } from './asset-types.js';
import { readSources, type Source } from './sources.js';

/** @internal An asset with an address. */
export interface ListedFile {
  sources: Source[];
  /** The type, or the loader, of a source with this extension. */
  typeOf: (extension: string) => string | LoadFile;
  /** Whether the entry named its type, which then overrules a loader for its extension. */
  isTyped?: boolean;
  load?: AssetLoader;
  /** Options that its loader must take. */
  own?: Record<string, unknown>;
  /** Options that its loader takes if they apply. */
  hints?: LoadTextureOptions;
}

/** @internal An asset, as either form of manifest lists it. */
export interface Listed {
  names: string[];
  entry: ListedFile | ((job: Job) => Promise<unknown>);
}

/** @internal A bundle's name, and its assets. */
export type ListedBundle = [name: string, assets: Listed[]];

/** @internal How messages begin that are about one asset. */
export const describeAsset = (name: string): string => `The asset ${show(name)}`;

function readEntry(entry: unknown, base: string, subject: string): Listed['entry'] {
  if (typeof entry === 'function') return entry as Listed['entry'];
  const given: Record<string, unknown> = isPlainObject(entry) ? entry : { src: entry };
  const { src, type, load, resolution, ...own } = given;
  const named = checkType(type, subject);
  const stated = (source: unknown): unknown =>
    resolution === undefined
      ? source
      : { resolution, ...(isPlainObject(source) ? source : { src: source }) };
  return {
    sources: readSources(Array.isArray(src) ? src.map(stated) : stated(src), base, subject),
    typeOf: (extension) => named ?? typeOfExtension(extension),
    isTyped: named !== undefined,
    load: load === undefined ? load : checkFunction(load as AssetLoader, `${subject}'s load`),
    own,
  };
}

/** @internal */
export function readManifest(manifest: Record<string, unknown>, base: string): ListedBundle[] {
  return Object.entries(manifest).map(([bundle, assets]) => {
    if (!isPlainObject(assets)) {
      const expected = "an object of assets, as in { level: { hero: 'hero.png' } }";
      throw invalid(`The bundle ${show(bundle)}`, expected, assets);
    }
    const listed = Object.entries(assets).map(([name, entry]) => ({
      names: [name],
      entry: readEntry(entry, base, describeAsset(name)),
    }));
    return [bundle, listed];
  });
}
