// The code that reads the file is fetched alongside it, when the loader is first called.
import { checkChoice, checkOptions, checkPositive } from '../../core/checks.js';
import {
  checkSampling,
  samplingOptions,
  TEXTURE_OPTIONS,
  type TextureOptions,
} from '../../core/textures/images.js';
import { init } from '../../host/init.js';
import { checkAddress, download } from '../../host/loading/download.js';
import type { FileLoader } from '../../host/loading/file-loader.js';
import { checkResolution } from '../../host/loading/frames.js';
import { type LoadOptions, portion, runLoader } from '../../host/loading/load-options.js';
import type { BitmapFont, Field } from './bitmap-font.js';
import type { FontFile } from './font-file.js';

const MAX_MEGABYTES = 16;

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

function checkField(given: LoadBitmapFontOptions['distanceField']): FontFile['field'] {
  if (given === undefined) return null;
  const { type, range } =
    typeof given === 'string'
      ? { type: given, range: undefined }
      : checkOptions(given, 'distanceField', ['type', 'range']);
  checkChoice(type, 'distanceField', ['sdf', 'msdf']);
  return {
    type: type!,
    range: range === undefined ? range : checkPositive(range, 'distanceField.range', 1024),
  };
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
    async (given, job) => {
      checkSampling(given);
      checkResolution(given.resolution);
      const field = checkField(given.distanceField);
      const address = checkAddress(url);
      const [{ readBitmapFont }, file] = await Promise.all([
        import('./read-bitmap-font.js'),
        download(address, MAX_MEGABYTES, portion(job, 0, 0.1)),
        init(),
      ]);
      return readBitmapFont(address, file, given, field, job);
    },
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
