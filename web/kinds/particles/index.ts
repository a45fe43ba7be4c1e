export { loadParticles, type LoadParticlesOptions } from './load-particles.js';
export { ParticleBatchNode } from './particle-batch-node.js';
export type {
  BlendFunction,
  ParticleBurst,
  ParticleConfig,
  ParticleSettings,
} from './particle-config.js';
export { ParticleSystem, type ParticleSystemProperties } from './particle-system.js';
