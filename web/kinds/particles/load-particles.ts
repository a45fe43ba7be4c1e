// The code that reads the file is fetched when the loader is first called.
import { TEXTURE_OPTIONS, type TextureOptions } from '../../core/textures/images.js';
import type { Texture } from '../../core/textures/texture.js';
import { type LoadOptions, runLoader } from '../../host/loading/load-options.js';
import type { ParticleConfig } from './particle-config.js';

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
    async (given, job) => (await import('./particle-file.js')).readParticles(url, given, job),
  );
}
