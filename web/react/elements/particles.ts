import { ParticleBatchNode as ParticleBatchNodeClass } from '../../kinds/particles/particle-batch-node.js';
import { ParticleSystem as ParticleSystemClass } from '../../kinds/particles/particle-system.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** An emitter. A new `seed` mounts it afresh. */
export const ParticleSystem: ElementOf<typeof ParticleSystemClass> = /* @__PURE__ */ defineElement(
  ParticleSystemClass,
  { name: 'ParticleSystem', fixed: ['seed'] },
);
export type ParticleSystem = ParticleSystemClass;

/** A group of emitters that are batched. */
export const ParticleBatchNode: ElementOf<typeof ParticleBatchNodeClass> =
  /* @__PURE__ */ defineElement(ParticleBatchNodeClass, { name: 'ParticleBatchNode' });
export type ParticleBatchNode = ParticleBatchNodeClass;
