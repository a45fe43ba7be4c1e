// The game's emitters.
import { ParticleSystem } from 'quadrille';
import { atlas } from './art.js';
import { GLOWING, UNDIMMED } from './view.js';

const emitter = (frame, config, properties = GLOWING) =>
  new ParticleSystem({ config: { texture: atlas.get(frame), ...config }, ...properties });

/** Returns `burst(point, count)`. Particles stay where they start, so one emitter does for all. */
export function addBursts(parent, startColor, endColor, speed) {
  const system = emitter('spark', {
    maxParticles: 400,
    emissionRate: 0,
    lifespan: 0.7,
    lifespanVariance: 0.3,
    speed,
    speedVariance: 0.7 * speed,
    directionVariance: Math.PI,
    gravityY: 120,
    startSize: 34,
    startSizeVariance: 16,
    endSize: 0,
    startColor,
    endColor,
  });
  parent.addChild(system);
  return ({ x, y }, count, height = 40) => Object.assign(system, { x, y: y - height }).burst(count);
}

export const embers = (spread, speed) =>
  emitter('spark', {
    maxParticles: 28,
    lifespan: 1.5,
    lifespanVariance: 0.6,
    xVariance: spread,
    yVariance: spread,
    speed,
    directionVariance: 1.1,
    gravityY: -24,
    startSize: 18,
    startSizeVariance: 9,
    endSize: 0,
    startColor: '#ffe9a0',
    endColor: '#ff6f9c',
  });

export const ripples = () =>
  emitter('ripple', {
    emissionRate: 6,
    startSize: 40,
    endSize: 190,
    startColor: '#9fe8ff88',
    endColor: '#9fe8ff00',
  });

export const fallingPetals = () =>
  emitter(
    'petal',
    {
      maxParticles: 12,
      lifespan: 5,
      xVariance: 110,
      yVariance: 50,
      direction: 0.8,
      directionVariance: 0.4,
      speed: 55,
      startSize: 17,
      endSize: 9,
      startRotationVariance: 3,
      endRotation: 0,
      endRotationVariance: 9,
      startColor: '#ff9dc0',
      endColor: '#ff9dc020',
    },
    { y: -170, ...UNDIMMED },
  );
