// The code that reads the file, and makes its nodes, is fetched when the loader is first called.
import type { FileLoader } from '../../host/loading/file-loader.js';
import { type LoadOptions, runLoader } from '../../host/loading/load-options.js';
import type { Svg } from './svg.js';

/**
 * Loads an SVG file, as .svg or .svgz. Its scripts never run, and nothing that it names is fetched.
 *
 * @example
 * const world = renderer.scene.addChild(await loadSvg('world.svg'));
 * world.get('fr').fill = 'tomato';
 */
export function loadSvg(url: string | URL, options?: LoadOptions): Promise<Svg> {
  return runLoader('loadSvg()', options, [], async (_, job) =>
    (await import('./read-svg.js')).readSvg(url, job),
  );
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
