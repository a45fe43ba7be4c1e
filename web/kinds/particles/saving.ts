import type { SavedKind } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS, SAVED_TEXTURED, TEXTURED_DEFAULTS } from '../../core/saving/saved-nodes.js';
import type { Texture } from '../../core/textures/texture.js';
import type { Job } from '../../host/loading/load-options.js';
import { loadParticles } from './load-particles.js';
import { ParticleBatchNode } from './particle-batch-node.js';
import { ParticleSystem } from './particle-system.js';

async function loadParticleImage(url: string, options: object, job: Job): Promise<Texture> {
  const { texture } = await loadParticles(url, { ...options, ...job });
  if (texture) return texture;
  throw new SyntaxError(`${url} no longer has a texture`);
}

export const saved: SavedKind = {
  nodes: {
    ParticleSystem: {
      ...SAVED_TEXTURED,
      Class: ParticleSystem,
      defaults: {
        ...TEXTURED_DEFAULTS,
        config: null,
        seed: null,
        emitting: true,
        blendFunction: null,
      },
    },
    ParticleBatchNode: { Class: ParticleBatchNode, defaults: NODE_DEFAULTS },
  },
  resources: { particleImage: { load: loadParticleImage } },
};
