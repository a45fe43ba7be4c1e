// Fetches a map and all that it names, and has them read.
import type { Point } from '../../core/points.js';
import type { TextureOptions } from '../../core/textures/images.js';
import type { Texture } from '../../core/textures/texture.js';
import { checkUtf8, readText } from '../../host/loading/document.js';
import { absolute, type Download, download, resolvePath } from '../../host/loading/download.js';
import { loadAnyImage, namedBy } from '../../host/loading/images.js';
import { type Job, madeBy, portion, together } from '../../host/loading/load-options.js';
import { openReaders, type Read, Refusal, refuse } from '../../host/loading/readers.js';
import { buildTileMap } from './build-tile-map.js';
import { unpackBlocks, usedCells } from './map-cells.js';
import {
  MAX_MAP_MEGABYTES,
  type MapFile,
  type MapReferences,
  type MapSampling,
} from './map-file.js';
import type { TileMap } from './tile-map.js';

const MAX_FILES = 1024;
const MAX_IMAGES = 4096;

interface Source extends MapReferences {
  url: string;
  /** The place among the sources of each of its files. */
  links: number[];
}

async function toJson(blob: Blob): Promise<string> {
  const text = await readText(blob);
  if (text.trim() === '') throw new SyntaxError('it is empty');
  if (!/^\s*[<{]/.test(text)) {
    throw new SyntaxError('it is neither XML nor JSON. Save it from Tiled as .tmx or .tmj');
  }
  checkUtf8(text);
  return /^\s*</.test(text) ? (await import('../../host/loading/xml.js')).xmlToJson(text) : text;
}

async function readSource(read: Read, { blob, url }: Download): Promise<Source> {
  try {
    const [references] = read<MapReferences>('mapDocument', await toJson(blob));
    return { ...references, url, links: [] };
  } catch (cause) {
    throw refuse('map', url, cause);
  }
}

/** The map first. Each round fetches, side by side, the files that the last one named. */
async function fetchSources(read: Read, map: Download, job: Job): Promise<Source[]> {
  const sources = [await readSource(read, map)];
  const places = new Map([[sources[0]!.url, 0]]);
  for (let done = 0; done < sources.length;) {
    const tasks: ((job: Job) => Promise<Source>)[] = [];
    for (const source of sources.slice(done)) {
      source.links = source.files.map((path) => {
        const url = resolvePath(path, source.url);
        if (places.has(url)) return places.get(url)!;
        tasks.push((part) =>
          download(url, MAX_MAP_MEGABYTES, part)
            .then((file) => readSource(read, file))
            .catch((cause: unknown) => {
              throw namedBy(source.url, cause);
            }),
        );
        return places.set(url, places.size).size - 1;
      });
    }
    if (places.size > MAX_FILES) {
      throw new SyntaxError(`it has more than ${MAX_FILES} tileset and template files`);
    }
    done = sources.length;
    sources.push(...(await together(tasks, job)));
  }
  return sources;
}

/** Each image once, and for each source, the places of its own among them. */
async function loadImages(
  sources: Source[],
  sampling: TextureOptions,
  job: Job,
): Promise<[Texture[], number[][]]> {
  const places = new Map<string, number>();
  const tasks: ((job: Job) => Promise<Texture>)[] = [];
  const numbers = sources.map((source) =>
    source.images.map(({ path, colorKey }) => {
      const url = resolvePath(path, source.url);
      if (!places.has(colorKey + url)) {
        places.set(colorKey + url, tasks.length);
        tasks.push((part) =>
          loadAnyImage(url, { ...sampling, ...(colorKey && { colorKey }) }, part).catch(
            (cause: unknown) => {
              throw namedBy(source.url, cause);
            },
          ),
        );
      }
      return places.get(colorKey + url)!;
    }),
  );
  if (tasks.length > MAX_IMAGES) throw new SyntaxError(`it has more than ${MAX_IMAGES} images`);
  return [await together(tasks, job), numbers];
}

/** The "files" that src/formats/tiled_map.h takes. */
function bundle(sources: Source[], images: Texture[], numbers: number[][]): object[] {
  return sources.map(({ document, links }, i) => ({
    document,
    links,
    images: numbers[i]!.map((number) => {
      const { width, height } = images[number]!;
      return { number, width, height };
    }),
  }));
}

async function readBundle(
  read: Read,
  files: object[],
  cellOrigin: Point | undefined,
  job: Job,
): Promise<MapFile> {
  const readWith = (used?: object): [MapFile, Uint32Array] =>
    read('tileMap', JSON.stringify({ files, used, cellOrigin }));
  const [file, gids] = readWith();
  await unpackBlocks(file, gids, job);
  const used = file.facts.infinite && usedCells(file);
  if (!used) return file;
  // Everything's place depends on which cells have tiles, and that is known only now.
  const [placed] = readWith(used);
  placed.layers.forEach((layer, i) => (layer.blocks = file.layers[i]!.blocks));
  return placed;
}

/** `cellOrigin` is where a saved scene had the map's first cell. */
export async function readTileMap(
  address: string,
  map: Download,
  sampling: MapSampling,
  job: Job,
  cellOrigin?: Point,
): Promise<TileMap> {
  let sources: Source[] = [];
  let images: Texture[] = [];
  try {
    const read = await openReaders();
    sources = await fetchSources(read, map, portion(job, 0.3, 0.3));
    let numbers: number[][];
    [images, numbers] = await loadImages(sources, sampling, portion(job, 0.3, 1));
    const file = await readBundle(read, bundle(sources, images, numbers), cellOrigin, job);
    job.signal?.throwIfAborted();
    return madeBy(
      job,
      buildTileMap(file, images, { url: absolute(address), filter: sampling.filter }),
    );
  } catch (cause) {
    for (const image of images) image.destroy();
    throw refuse('map', sources[cause instanceof Refusal ? cause.file : 0]?.url ?? address, cause);
  }
}
