// Particle configs, as plain objects. `art` has the textures of art/motes.json.
const TURN = 2 * Math.PI;
const clear = (red, green, blue) => [red, green, blue, 0];

export const fire = (art) => ({
  ...{ texture: art.get('glow'), blendMode: 'add', maxParticles: 160 },
  ...{ lifespan: 0.9, lifespanVariance: 0.4, xVariance: 18, speed: 40, speedVariance: 20 },
  ...{ gravityY: -130, radialAcceleration: -30, startSize: 44, endSize: 8 },
  ...{ startColor: [1, 0.42, 0.1, 0.45], endColor: clear(0.9, 0.1, 0.2) },
});

export const smoke = (art) => ({
  ...{ texture: art.get('puff'), maxParticles: 36, lifespan: 3, speed: 38, gravityX: 9 },
  ...{ directionVariance: 0.2, startSize: 14, endSize: 80, endSizeVariance: 15 },
  ...{ startRotationVariance: 3, endRotation: 0, endRotationVariance: 3 },
  ...{ startColor: [0.85, 0.83, 0.95, 0.6], endColor: clear(0.5, 0.5, 0.7) },
});

export const fountain = (art) => ({
  ...{ texture: art.get('glow'), blendMode: 'add', maxParticles: 900, lifespan: 1.45 },
  ...{ speed: 330, speedVariance: 25, directionVariance: 0.16, gravityY: 460 },
  ...{ startSize: 5, endSize: 9, startColor: [0.6, 0.9, 1, 0.9], endColor: [0.1, 0.4, 1, 0.3] },
});

export const galaxy = (art) => ({
  ...{ texture: art.get('glow'), blendMode: 'add', mode: 'radius', maxParticles: 1500 },
  ...{
    lifespan: 4,
    startRadius: 72,
    startRadiusVariance: 8,
    endRadius: 2,
    directionVariance: 0.45,
  },
  ...{ orbitSpeed: 2.6, startSize: 4, startSizeVariance: 3, endSize: 7, positionType: 'grouped' },
  ...{ startColor: [0.4, 0.4, 1, 0.5], endColor: [1, 0.5, 0.5, 0.5] },
});

export const snow = (art) => ({
  ...{ texture: art.get('star'), maxParticles: 70, lifespan: 3.4, xVariance: 80 },
  ...{ direction: TURN / 4, directionVariance: 0.15, speed: 38, speedVariance: 6 },
  ...{ startSize: 14, startSizeVariance: 7, endRotation: 0, endRotationVariance: 5 },
  ...{ endColor: [0.7, 0.8, 1, 0.1] },
});

export const confetti = () => ({
  ...{ maxParticles: 400, emissionRate: 0, lifespan: 1.3, lifespanVariance: 0.3 },
  ...{ speed: 190, speedVariance: 70, directionVariance: 0.4, gravityY: 250, startSize: 6 },
  ...{ endSize: 2, endRotation: 0, endRotationVariance: 14 },
  ...{ startColor: [0.8, 0.6, 0.6, 1], startColorVariance: [0.3, 0.4, 0.5, 0] },
});

export const firework = (art) => ({
  ...{ texture: art.get('streak'), blendMode: 'add', maxParticles: 600, emissionRate: 0 },
  ...{ lifespan: 1.1, lifespanVariance: 0.3, speed: 85, speedVariance: 30, gravityY: 25 },
  ...{ directionVariance: TURN / 2, radialAcceleration: -70, alignToDirection: true },
  ...{ startSize: 20, endSize: 8, startColor: '#ffc145', endColor: clear(1, 0.2, 0.5) },
});

export const sparkles = (art) => ({
  ...{ texture: art.get('star'), blendMode: 'add', maxParticles: 120, lifespan: 1 },
  ...{ speed: 10, directionVariance: TURN / 2, startSize: 18, startSizeVariance: 8, endSize: 0 },
  ...{ startColor: '#3fe0b0', endColor: '#8f8cff' },
});

export const bubbles = (art) => ({
  ...{ texture: art.get('ring'), maxParticles: 22, lifespan: 3, xVariance: 55, speed: 18 },
  ...{ gravityY: -14, startSize: 6, endSize: 30, endSizeVariance: 10 },
  ...{ startColor: '#aef', endColor: [1, 0.7, 0.9, 0.2] },
});

export const vortex = (art) => ({
  ...{ texture: art.get('glow'), blendMode: 'add', maxParticles: 500, lifespan: 1.8, speed: 55 },
  ...{ directionVariance: TURN / 2, radialAcceleration: -90, tangentialAcceleration: 70 },
  ...{ startSize: 12, endSize: 4, startColor: [1, 0.4, 0.6, 0.6], endColor: [1, 0.8, 0.3, 0.4] },
});
