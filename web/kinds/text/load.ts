// The code that reads the file is fetched when the loader is first called.
import {
  samplingOptions,
  TEXTURE_OPTIONS,
  type TextureOptions,
} from '../../core/textures/images.js';
import type { FileLoader } from '../../host/loading/file-loader.js';
import { type LoadOptions, runLoader } from '../../host/loading/load-options.js';
import type { BitmapFont, Field } from './bitmap-font.js';

/** Options for `loadBitmapFont()`. */
export interface LoadBitmapFontOptions extends LoadOptions, TextureOptions {
  /** Declares a distance field, for a font whose file does not. */
  distanceField?:
    | Field['type']
    | {
        /** `'sdf'` has one channel, and `'msdf'` has three. */
        type: Field['type'];
        /** The field's range in texels. By default twice the file's padding, and at least 4. */
        range?: number;
      };
  /** The file's pixels per scene unit: 2 for `arcade@2x.fnt`. */
  resolution?: number;
}

/**
 * Loads a BMFont file, in text, XML, JSON or binary, and its pages.
 *
 * @example
 * const label = new Label({ font: await loadBitmapFont('arcade.fnt'), text: 'READY' });
 */
export function loadBitmapFont(
  url: string | URL,
  options?: LoadBitmapFontOptions,
): Promise<BitmapFont> {
  return runLoader(
    'loadBitmapFont()',
    options,
    ['distanceField', 'resolution', ...TEXTURE_OPTIONS],
    async (given, job) => (await import('./read-bitmap-font.js')).readBitmapFont(url, given, job),
  );
}

declare module '../../host/loading/file-loader.js' {
  interface FileTypes {
    fnt: BitmapFont;
  }
  interface FileOptions {
    /** For a bitmap font, declares a distance field that its file does not. */
    distanceField?: LoadBitmapFontOptions['distanceField'];
  }
}

/** @internal */
export const extensions = ['fnt'];

/** @internal */
export const loadFile: FileLoader['loadFile'] = (url, given, job) =>
  loadBitmapFont(url, { ...samplingOptions(given), resolution: given.resolution, ...job });
