// Fetches a .gltf or a .glb with all that it needs, unpacks it, and has glTF-Transform read it.
import {
  type Document,
  type GLTF,
  type JSONDocument,
  Logger,
  PlatformIO,
} from '@gltf-transform/core';
import { messageOf, QuadrilleError } from '../../../core/errors.js';
import { readText } from '../../../host/loading/document.js';
import { download, resolveUri } from '../../../host/loading/download.js';
import { namedBy } from '../../../host/loading/images.js';
import { type Job, portion, together } from '../../../host/loading/load-options.js';
import { unpackDraco } from './draco.js';
import { bytesOf, checkAccessors } from './gltf-buffers.js';
import { checkRequired, EXTENSIONS, findExtensions, findUndrawn } from './gltf-extensions.js';
import { packingOf, unpackMeshopt } from './meshopt.js';

const MAX_MEGABYTES = 256;
const MAX_FILES = 1024;

/** Has the library take the main file from memory, and only note the files that it names. */
class Reader extends PlatformIO {
  readonly paths = new Set<string>();

  constructor(private readonly main: Uint8Array<ArrayBuffer>) {
    super();
    this.setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  }

  /** The main file is the one with no path. The others are empty until they are fetched. */
  protected readURI(path: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(path: string, type: 'text'): Promise<string>;
  protected readURI(path: string): Promise<Uint8Array<ArrayBuffer> | string> {
    if (path === '') return Promise.resolve(this.main);
    this.paths.add(path);
    return Promise.resolve(new Uint8Array());
  }

  protected resolve(_: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}

/** Leaves out the files that stand in for others, such as meshopt's fallback, or a KTX2 image. */
function neededPaths(json: GLTF.IGLTF): Set<string | undefined> {
  const buffers = (json.bufferViews ?? []).map((view) => (packingOf(view) ?? view).buffer);
  const images = (json.textures ?? []).map((texture) => {
    const better = texture.extensions?.EXT_texture_webp ?? texture.extensions?.EXT_texture_avif;
    return ((better ?? texture) as GLTF.ITexture).source;
  });
  return new Set([
    ...buffers.map((index) => json.buffers?.[index]?.uri),
    ...images.map((index) => json.images?.[index!]?.uri),
  ]);
}

async function fetchResources(
  file: JSONDocument,
  paths: Set<string>,
  url: string,
  job: Job,
): Promise<void> {
  if (paths.size > MAX_FILES) throw new SyntaxError(`it names more than ${MAX_FILES} files`);
  const needed = neededPaths(file.json);
  const fetchOne = async (path: string, part: Job): Promise<void> => {
    const { blob } = await download(resolveUri(path, url), MAX_MEGABYTES, part).catch(
      (cause: unknown) => {
        throw namedBy(url, cause);
      },
    );
    file.resources[path] = new Uint8Array(await blob.arrayBuffer());
  };
  const tasks = [...paths]
    .filter((path) => needed.has(path))
    .map((path) => (part: Job) => fetchOne(path, part));
  await together(tasks, job);
}

/** Also returns what cannot be drawn. Throws a SyntaxError if the file is at fault. */
export async function readGltf(
  blob: Blob,
  url: string,
  job: Job,
): Promise<{ document: Document; undrawn: string[] }> {
  let main = new Uint8Array(await blob.arrayBuffer());
  if ((await blob.slice(0, 4).text()) === 'glTF') {
    if (main.length < 20 || new DataView(main.buffer).getUint32(8, true) > main.length) {
      throw new SyntaxError('it is cut short');
    }
  } else {
    const text = await readText(blob);
    if (!/^\s*\{/.test(text))
      throw new SyntaxError('it is neither a .glb nor JSON that starts with a brace');
    main = new TextEncoder().encode(text);
  }
  try {
    const reader = new Reader(main);
    const file = await reader.readAsJSON('');
    const { json } = file;
    if (!/^2\./.test(String(json.asset?.version))) throw new SyntaxError('it is not glTF 2.0');
    checkRequired(json, url);
    checkAccessors(json);
    await fetchResources(file, reader.paths, url, portion(job, 0, 0));
    await unpackMeshopt(file);
    await unpackDraco(file);
    // Draco's counts have replaced the file's.
    checkAccessors(json);
    json.bufferViews?.forEach((view, i) => bytesOf(file, view, `bufferViews > ${i}`));
    // The library reads only the extensions that are listed, and would refuse the packed ones.
    Object.assign(json, { extensionsUsed: findExtensions(json), extensionsRequired: [] });
    return { document: await reader.readJSON(file), undrawn: findUndrawn(json) };
  } catch (cause) {
    job.signal?.throwIfAborted();
    if (cause instanceof QuadrilleError || cause instanceof SyntaxError) throw cause;
    throw new SyntaxError(`it is not valid glTF: ${messageOf(cause)}`, { cause });
  }
}
