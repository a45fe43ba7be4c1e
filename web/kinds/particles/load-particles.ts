// The code that reads the file is fetched alongside it, when the loader is first called.
import { checkTexture } from '../../core/scene/textured.js';
import { checkSampling, TEXTURE_OPTIONS, type TextureOptions } from '../../core/textures/images.js';
import type { Texture } from '../../core/textures/texture.js';
import { init } from '../../host/init.js';
import { checkAddress, download } from '../../host/loading/download.js';
import { type LoadOptions, portion, runLoader } from '../../host/loading/load-options.js';
import { compileReaders } from '../../host/loading/readers.js';
import type { ParticleConfig } from './particle-config.js';

const MAX_MEGABYTES = 16;

/** Options for `loadParticles()`. */
export interface LoadParticlesOptions extends LoadOptions, TextureOptions {
  /** A texture to use in place of the file's own. */
  texture?: Texture | null;
}

/**
 * Loads a Particle Designer or Cocos emitter, as a property list or JSON, and its texture.
 *
 * @example
 * const config = await loadParticles('fire.plist');
 */
export function loadParticles(
  url: string | URL,
  options?: LoadParticlesOptions,
): Promise<ParticleConfig> {
  return runLoader(
    'loadParticles()',
    options,
    ['texture', ...TEXTURE_OPTIONS],
    async (given, job) => {
      const address = checkAddress(url);
      checkSampling(given);
      if (given.texture) checkTexture(given.texture, 'texture');
      const [{ readParticles }, file] = await Promise.all([
        import('./particle-file.js'),
        download(address, MAX_MEGABYTES, portion(job, 0, 0.5)),
        init(),
        compileReaders(),
      ]);
      return readParticles(address, file, given, job);
    },
  );
}
