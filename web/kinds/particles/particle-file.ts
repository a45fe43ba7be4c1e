import { messageOf, QuadrilleError } from '../../core/errors.js';
import { samplingOptions, type TextureOptions } from '../../core/textures/images.js';
import type { Texture } from '../../core/textures/texture.js';
import { readDocument } from '../../host/loading/document.js';
import {
  absolute,
  type Download,
  label,
  lastPart,
  resolvePath,
} from '../../host/loading/download.js';
import { loadAnyImage, namedBy, textureOf } from '../../host/loading/images.js';
import { type Job, madeBy, portion } from '../../host/loading/load-options.js';
import { openReaders, refuse } from '../../host/loading/readers.js';
import { fromBase64, unpack } from '../../host/loading/unpack.js';
import type { LoadParticlesOptions } from './load-particles.js';
import { checkConfig, type ParticleConfig } from './particle-config.js';

const MAX_IMAGE_BYTES = 64 * 2 ** 20;

/** What src/formats/particle_file.h gives. */
interface ParticleFile {
  config: ParticleConfig;
  image: string;
  imageData: string;
}

async function toJson(blob: Blob): Promise<string> {
  if (/<particleEmitterConfig/.test(await blob.slice(0, 256).text())) {
    throw new SyntaxError('it is a .pex file. Export it for Cocos, as a .plist or JSON');
  }
  return readDocument(blob, 'Give the address of a Particle Designer or Cocos .plist');
}

async function embeddedImage(data: string): Promise<Blob> {
  try {
    const bytes = fromBase64(data);
    // The first bytes of gzip and of zlib. No image begins with either.
    const isPacked = bytes[0] === 0x1f || bytes[0] === 0x78;
    return new Blob([isPacked ? await unpack(bytes, 'gzip', MAX_IMAGE_BYTES) : bytes]);
  } catch (cause) {
    throw new SyntaxError(`"textureImageData" ${messageOf(cause)}`, { cause });
  }
}

/** Cocos drops the folders from the name, unless the file is at the root of its resources. */
async function loadNamedImage(
  path: string,
  url: string,
  options: TextureOptions,
  job: Job,
): Promise<Texture> {
  const [beside, asWritten] = [resolvePath(lastPart(path), url), resolvePath(path, url)];
  try {
    return await loadAnyImage(beside, options, job);
  } catch (error) {
    const isMissing = error instanceof QuadrilleError && error.code === 'LOAD_FAILED';
    if (!isMissing || beside === asWritten) throw error;
    return loadAnyImage(asWritten, options, job);
  }
}

// The name beside embedded data is mostly that of a file on the artist's disk, so the data comes first.
async function loadImage(
  { image, imageData }: ParticleFile,
  [address, url]: [given: string, redirected: string],
  options: TextureOptions,
  job: Job,
): Promise<Texture | null> {
  if (imageData.trim() !== '') {
    const blob = await embeddedImage(imageData);
    const texture = await textureOf(blob, `The texture in ${label(url)}`, options, job);
    texture.$origin = { type: 'particleImage', url: absolute(address), ...options };
    return texture;
  }
  if (image === '') return null;
  return loadNamedImage(image, url, options, job).catch((cause: unknown) => {
    throw namedBy(url, cause, ' { texture } supplies another.');
  });
}

export async function readParticles(
  address: string,
  { blob, url }: Download,
  given: LoadParticlesOptions,
  job: Job,
): Promise<ParticleConfig> {
  try {
    const read = await openReaders();
    const [file] = read<ParticleFile>('particles', await toJson(blob));
    const config = { ...file.config, ...checkConfig(file.config)[0] };
    job.signal?.throwIfAborted();
    if (given.texture !== undefined) return { ...config, texture: given.texture };
    const options = samplingOptions(given);
    const texture = await loadImage(file, [address, url], options, portion(job, 0.5, 1));
    return madeBy(job, { ...config, texture }, texture);
  } catch (cause) {
    throw refuse('particles', url, cause);
  }
}
