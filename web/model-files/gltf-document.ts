// Fetches a .gltf or a .glb with all that it names, and has glTF-Transform read them.
import { type Document, type GLTF, Logger, PlatformIO } from '@gltf-transform/core';
import {
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { messageOf, QuadrilleError } from '../errors.js';
import { namedBy } from '../files/images.js';
import { readText } from '../loaders/document.js';
import { download, label, resolveUri } from '../loaders/download.js';
import { type Job, portion } from '../loaders/load-options.js';

const MAX_MEGABYTES = 256;
const MAX_FILES = 1024;
// Accessors can share their bytes, or have none, so a small file can ask for a great many.
const MAX_ELEMENTS = 50_000_000;
const EXTENSIONS = [
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
];
const BYTES: Record<number, number | undefined> = {
  5120: 1,
  5121: 1,
  5122: 2,
  5123: 2,
  5125: 4,
  5126: 4,
};
const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** Has the library take the main file from memory, and the rest through our own download. */
class Reader extends PlatformIO {
  #count = 0;

  constructor(
    private readonly url: string,
    private readonly main: Uint8Array<ArrayBuffer>,
    private readonly job: Job,
  ) {
    super();
    this.setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array<ArrayBuffer> | string> {
    if (uri === this.url) return this.main;
    if (++this.#count > MAX_FILES) throw new SyntaxError(`it names more than ${MAX_FILES} files`);
    const { blob } = await download(uri, MAX_MEGABYTES, this.job).catch((cause: unknown) => {
      throw namedBy(this.url, cause);
    });
    return new Uint8Array(await blob.arrayBuffer());
  }

  protected resolve(_: string, path: string): string {
    return resolveUri(path, this.url);
  }

  protected dirname(): string {
    return '';
  }
}

function checkHeader({ asset, extensionsRequired = [] }: GLTF.IGLTF, url: string): void {
  if (!/^2\./.test(String(asset?.version))) throw new SyntaxError('it is not glTF 2.0');
  const unknown = extensionsRequired.filter(
    (name) => !EXTENSIONS.some((one) => one.EXTENSION_NAME === name),
  );
  if (unknown.length === 0) return;
  throw new QuadrilleError(
    'UNSUPPORTED_EXTENSION',
    `The model ${label(url)} requires ${unknown.join(' and ')}. Export it without, and uncompressed.`,
  );
}

/** The library would read past the end of a view, into the next one or into zeros. */
function checkAccessors({ accessors = [], bufferViews = [] }: GLTF.IGLTF): void {
  let total = 0;
  accessors.forEach(({ bufferView, byteOffset = 0, componentType, count, type }, i) => {
    const bytes = BYTES[componentType]! * SIZES[type];
    if (!(bytes > 0 && count === count >>> 0))
      throw new SyntaxError(
        `"accessors > ${i}" has no valid type, or its count ${JSON.stringify(count)} is not a whole number`,
      );
    if ((total += count) > MAX_ELEMENTS)
      throw new SyntaxError(`its accessors have more than ${MAX_ELEMENTS} elements`);
    const view = bufferViews[bufferView!];
    if (
      bufferView === undefined ||
      (view && byteOffset + (count - 1) * (view.byteStride ?? bytes) + bytes <= view.byteLength)
    )
      return;
    throw new SyntaxError(`"accessors > ${i}" reaches outside its buffer view`);
  });
}

/** Throws a SyntaxError if the file is at fault. */
export async function readGltf(blob: Blob, url: string, job: Job): Promise<Document> {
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
    const reader = new Reader(url, main, portion(job, 0, 0));
    const file = await reader.readAsJSON(url);
    checkHeader(file.json, url);
    checkAccessors(file.json);
    file.json.buffers?.forEach(({ uri = '@glb.bin', byteLength }, i) => {
      if (file.resources[uri]!.length < byteLength)
        throw new SyntaxError(`"buffers > ${i}" is cut short`);
    });
    return await reader.readJSON(file);
  } catch (cause) {
    job.signal?.throwIfAborted();
    if (cause instanceof QuadrilleError || cause instanceof SyntaxError) throw cause;
    throw new SyntaxError(`it is not valid glTF: ${messageOf(cause)}`, { cause });
  }
}
