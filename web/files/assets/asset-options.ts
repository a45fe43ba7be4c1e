// The options of an Assets, and their checks.
import { checkFunction, checkText, entriesOf, invalid, show } from '../../core/checks.js';
import { checkSampling, TEXTURE_OPTIONS, type TextureOptions } from '../../core/textures/images.js';
import { absolute, checkAddress } from '../../host/loading/download.js';
import { checkResolution } from '../../host/loading/frames.js';
import type { LoadOptions } from '../../host/loading/load-options.js';
import { imageOptions } from '../../host/loading/load-texture.js';
import type { AssetLoaders } from './asset-types.js';
import type { Settings } from './plans.js';
import { IMAGE_FORMATS } from './sources.js';

/** Options for `new Assets()`. The texture options are defaults for every asset. */
export interface AssetsOptions<Loaders = AssetLoaders> extends TextureOptions {
  /** The folder that URLs are relative to. By default, the web page's. Its query is passed on. */
  base?: string | URL;
  /** The resolution to pick sources for. By default `devicePixelRatio`, or 1 in a worker. */
  resolution?: number;
  /** Formats to pick before any other, best first. By default AVIF, WebP, PNG, JPEG, and MP3. */
  formats?: readonly string[];
  /** Your own loaders, by an asset's name or by an extension such as `'.mp3'`. */
  loaders?: Loaders;
  /** True if the images' colours are already multiplied by their alpha. */
  premultiplied?: boolean;
  /** Called with each file's absolute URL. It can return another URL to fetch instead. */
  locate?: LoadOptions['locate'];
}

/** @internal */
export const assetsOptionNames = (): string[] => [
  ...['base', 'resolution', 'formats', 'loaders', 'locate', 'premultiplied'],
  ...TEXTURE_OPTIONS,
];

/** @internal The folder's whole address, with a slash before any query. */
export function folderOf(base: unknown = '.'): string {
  return absolute(checkAddress(base)).replace(/\/?(?=[?#]|$)/, '/');
}

/** @internal */
export function readSettings(given: AssetsOptions, urlOf: Settings['urlOf']): Settings {
  const { resolution, formats = [...IMAGE_FORMATS, 'mp3'], loaders, locate, ...rest } = given;
  if (locate !== undefined) checkFunction(locate, 'locate');
  if (!Array.isArray(formats)) throw invalid('formats', "a list such as ['webp', 'png']", formats);
  checkSampling(rest);
  const checked = entriesOf(loaders, 'loaders').map(
    ([key, load]) => [key, checkFunction(load, `The loader of ${show(key)}`)] as const,
  );
  return {
    resolution: checkResolution(resolution) ?? globalThis.devicePixelRatio ?? 1,
    formats: formats.map((format) => checkText(format, 'A format').toLowerCase()),
    shared: imageOptions(rest),
    loaders: new Map(checked),
    urlOf,
  };
}
