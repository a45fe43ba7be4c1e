// Reads the manifest that AssetPack writes, and those that are written for PixiJS in its form. They
// list all of a game's files, so one that is not drawn is data, and is no mistake.
import { checkText, invalid, isPlainObject, show } from '../../core/checks.js';
import { download } from '../../host/loading/download.js';
import { openAtlas } from '../../host/loading/load-atlas.js';
import { MAX_JSON_MEGABYTES, parseJson } from '../../host/loading/load-data.js';
import { portion, runLoader } from '../../host/loading/load-options.js';
import type { LoadTextureOptions } from '../../host/loading/load-texture.js';
import { fileNameOf, kindExtensions, type LoadFile } from '../file-types.js';
import { describeAsset, type Listed, type ListedBundle } from './manifest.js';
import { IMAGE_FORMATS, readSources, type Source } from './sources.js';

/** As in PixiJS, the contents say whether JSON is an atlas. */
const loadJsonOrAtlas: LoadFile = (url, given, options) =>
  runLoader('A JSON file', options, [], async (_, job) => {
    const file = await download(String(url), MAX_JSON_MEGABYTES, portion(job, 0, 0.1));
    const data = await parseJson(file);
    const isAtlas =
      isPlainObject(data) && data.frames instanceof Object && isPlainObject(data.meta);
    return isAtlas ? openAtlas(String(url), given, job, file) : data;
  });

function typeOf(extension: string): string | LoadFile {
  if (extension === 'json') return loadJsonOrAtlas;
  if (extension === 'plist') return 'atlas';
  if (extension === 'xml') return 'fnt';
  if (kindExtensions().includes(extension)) return extension;
  return ['', ...IMAGE_FORMATS].includes(extension) ? 'image' : 'blob';
}

/** PixiJS's texture options, under the names that they have here. */
function readHints(data: unknown): LoadTextureOptions {
  const { scaleMode, autoGenerateMipmaps, resolution } = isPlainObject(data)
    ? data
    : ({} as Record<string, unknown>);
  const hints = { filter: scaleMode, mipmaps: autoGenerateMipmaps, resolution };
  return Object.fromEntries(Object.entries(hints).filter(([, value]) => value !== undefined));
}

/** Some versions list a font's images too, and each file of a multipack. The first names the rest. */
function withoutPages(sources: Source[]): Source[] {
  const fonts = sources.filter(({ extension }) => extension === 'fnt');
  if (fonts.length > 0) return fonts;
  const pageOf = ({ url }: Source): string | undefined =>
    /-(\d+)(@[\d.]+x)?(\.\w+)?\.json$/.exec(fileNameOf(url))?.[1];
  const hasPages = sources.some((source) => pageOf(source) === '0');
  return hasPages ? sources.filter((source) => (pageOf(source) ?? '0') === '0') : sources;
}

function readAsset(asset: unknown, base: string, place: string): Listed {
  if (!isPlainObject(asset)) throw invalid(place, 'an object such as { alias, src }', asset);
  const { alias, src, data } = asset;
  const names = [alias ?? []].flat().map((name) => checkText(name, `${place}'s alias`));
  const all = readSources(src, base, names.length > 0 ? describeAsset(names[0]!) : place);
  const sources = withoutPages(all);
  const written = [src].flat().map((one) => String(isPlainObject(one) ? one.src : one));
  return {
    names: names.length > 0 ? names : written,
    entry: { sources, typeOf, hints: readHints(data) },
  };
}

/** @internal `bundles` is that member of the manifest. */
export function readAssetPack(bundles: unknown[], base: string): ListedBundle[] {
  return bundles.map((bundle, index) => {
    if (!isPlainObject(bundle))
      throw invalid(`Bundle ${index}`, 'an object such as { name, assets }', bundle);
    const name = checkText(bundle.name, `The name of bundle ${index}`);
    const { assets } = bundle;
    const list: unknown = isPlainObject(assets)
      ? Object.entries(assets).map(([alias, entry]) => ({
          ...(isPlainObject(entry) ? entry : { src: entry }),
          alias,
        }))
      : assets;
    if (!Array.isArray(list))
      throw invalid(`The assets of the bundle ${show(name)}`, 'a list', list);
    return [
      name,
      list.map((asset, i) => readAsset(asset, base, `In the bundle ${show(name)}, asset ${i}`)),
    ];
  });
}
