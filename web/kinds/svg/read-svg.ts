// Reads a file that has been fetched into an Svg.
import { QuadrilleError } from '../../core/errors.js';
import { warn } from '../../core/warnings.js';
import { absolute, type Download, label } from '../../host/loading/download.js';
import { type Job, madeBy } from '../../host/loading/load-options.js';
import { buildNodes } from './nodes/build.js';
import { decodeSource } from './nodes/raster-source.js';
import { parseSvg } from './reader/document.js';
import { readDrawing } from './reader/elements.js';
import { Svg, type SvgFile } from './svg.js';

/** @internal */
export async function readSvg(url: string, downloaded: Download, job: Job): Promise<Svg> {
  if (!('DOMParser' in globalThis)) {
    const message = `Could not load ${label(url)}: a worker has neither DOMParser nor <img>, which an SVG needs. Load it in a page.`;
    throw new QuadrilleError('LOAD_FAILED', message);
  }
  try {
    const drawing = readDrawing(await parseSvg(downloaded));
    await Promise.all(drawing.rasters.map(decodeSource));
    job.signal?.throwIfAborted();
    if (drawing.outsideFiles.size > 0) {
      const names = [...drawing.outsideFiles].slice(0, 3).map(label).join(', ');
      const message = `${label(url)} names ${names}, and nothing outside an SVG is fetched. Embed what it links to.`;
      warn(new QuadrilleError('INVALID_SVG', message));
    }
    const { width, height } = drawing;
    const file: SvgFile = {
      url: absolute(url),
      width,
      height,
      build: (svg) => buildNodes(svg, drawing),
    };
    return madeBy(job, new Svg(file));
  } catch (cause) {
    job.signal?.throwIfAborted();
    if (!(cause instanceof SyntaxError || cause instanceof RangeError)) throw cause;
    const code = cause instanceof RangeError ? 'FILE_TOO_LARGE' : 'INVALID_SVG';
    throw new QuadrilleError(code, `Could not read ${label(url)}: ${cause.message}.`, { cause });
  }
}
