// The code that reads the file, and makes its nodes, is fetched when the loader is first called.
import { invalid } from '../../core/checks.js';
import { init } from '../../host/init.js';
import { checkAddress, download } from '../../host/loading/download.js';
import type { FileLoader } from '../../host/loading/file-loader.js';
import { type LoadOptions, runLoader } from '../../host/loading/load-options.js';
import { MAX_MEGABYTES } from './max-size.js';
import type { Svg } from './svg.js';

/**
 * Loads an SVG file, as .svg or .svgz. Its scripts never run, and nothing that it names is fetched.
 *
 * @example
 * const world = renderer.scene.addChild(await loadSvg('world.svg'));
 * world.get('fr').fill = 'tomato';
 */
export function loadSvg(url: string | URL, options?: LoadOptions): Promise<Svg> {
  return runLoader('loadSvg()', options, [], async (_, job) => {
    if (typeof url === 'string' && /^\s*</.test(url))
      throw invalid(
        'The address',
        "a URL, or for markup 'data:image/svg+xml,' + encodeURIComponent(markup)",
        url,
      );
    const address = checkAddress(url);
    const [{ readSvg }, file] = await Promise.all([
      import('./read-svg.js'),
      download(address, MAX_MEGABYTES, job),
      init(),
    ]);
    return readSvg(address, file, job);
  });
}

declare module '../../host/loading/file-loader.js' {
  interface FileTypes {
    svg: Svg;
    svgz: Svg;
  }
}

/** @internal */
export const extensions = ['svg', 'svgz'];

/** @internal */
export const loadFile: FileLoader['loadFile'] = (url, _, job) => loadSvg(url, job);
