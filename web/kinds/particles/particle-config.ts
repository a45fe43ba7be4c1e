// An emitter's settings: what each takes, what it starts as, and how wasm is given them.
import { checkBoolean, checkChoice, checkOptions, checkRange, invalid } from '../../core/checks.js';
import type { Color } from '../../core/color.js';
import type { BlendMode } from '../../core/materials/blend-mode.js';
import type { BlendFactor } from '../../core/materials/pass-state.js';
import { checkVector } from '../../core/materials/values.js';
import type { Texture } from '../../core/textures/texture.js';
import { MAX_PARTICLES, PARTICLE_SPACE_NAMES } from '../../generated/constants.js';

const MAX_VALUE = 1e9;

const MODES = ['gravity', 'radius'] as const;

// These two are in the order of src/kinds/particles/particle_config.h. An end that is null is the start.
const VARIED = {
  lifespan: 1,
  direction: -Math.PI / 2,
  speed: 0,
  radialAcceleration: 0,
  tangentialAcceleration: 0,
  startRadius: 0,
  endRadius: null,
  orbitSpeed: 0,
  startSize: 16,
  endSize: null,
  startRotation: 0,
  endRotation: null,
};
const COLORS = { startColor: [1, 1, 1, 1], endColor: null };

type Channels = readonly [red: number, green: number, blue: number, alpha: number];

/** The two factors of GL's `blendFunc`. */
export interface BlendFunction {
  /** What the particle's colour is multiplied by. */
  src: BlendFactor;
  /** What the colour behind it is multiplied by. */
  dst: BlendFactor;
}

/** A number of particles that are emitted at one moment. */
export interface ParticleBurst {
  /** Seconds from the start of emission. */
  time: number;
  /** How many particles to emit. */
  count: number;
}

/** An emitter's settings, in pixels, seconds and radians. Each variance is 0 by default. */
export type ParticleSettings = {
  /** Whether particles fly under `'gravity'`, the default, or orbit at a `'radius'`. */
  mode: (typeof MODES)[number];
  /** What live particles move with: the scene (`'free'`), the parent, or the emitter. */
  positionType: (typeof PARTICLE_SPACE_NAMES)[number];
  /** Adds a particle's initial direction to its rotation. False by default. */
  alignToDirection: boolean;
  /** The most that can be alive at once. 100 by default. */
  maxParticles: number;
  /** Particles per second. `null` is `maxParticles / lifespan`, or 0 if there are `bursts`. */
  emissionRate: number | null;
  /** Seconds for which the system emits. `null`, the default, is for ever. */
  duration: number | null;
  /** Groups of particles to emit at set times. */
  bursts: readonly ParticleBurst[];
  /** Gravity mode: how far left or right of the emitter a particle can start. */
  xVariance: number;
  /** Gravity mode: how far above or below the emitter a particle can start. */
  yVariance: number;
  /** Gravity mode: acceleration to the right, in the emitter's space. 0 by default. */
  gravityX: number;
  /** Gravity mode: acceleration downwards, in the emitter's space. 0 by default. */
  gravityY: number;
  /** Seconds for which a particle lives. 1 by default. */
  lifespan: number;
  /** The random spread on either side of `lifespan`. */
  lifespanVariance: number;
  /** The initial direction in radians, clockwise from +x. Up by default. */
  direction: number;
  /** The random spread on either side of `direction`. */
  directionVariance: number;
  /** Gravity mode: the initial speed in pixels per second. 0 by default. */
  speed: number;
  /** The random spread on either side of `speed`. */
  speedVariance: number;
  /** Gravity mode: acceleration away from the emitter. 0 by default. */
  radialAcceleration: number;
  /** The random spread on either side of `radialAcceleration`. */
  radialAccelerationVariance: number;
  /** Gravity mode: acceleration clockwise around the emitter. 0 by default. */
  tangentialAcceleration: number;
  /** The random spread on either side of `tangentialAcceleration`. */
  tangentialAccelerationVariance: number;
  /** Radius mode: the initial distance from the emitter. 0 by default. */
  startRadius: number;
  /** The random spread on either side of `startRadius`. */
  startRadiusVariance: number;
  /** Radius mode: the final distance. `null`, the default, keeps the initial one. */
  endRadius: number | null;
  /** The random spread on either side of `endRadius`. */
  endRadiusVariance: number;
  /** Radius mode: radians per second around the emitter. 0 by default. */
  orbitSpeed: number;
  /** The random spread on either side of `orbitSpeed`. */
  orbitSpeedVariance: number;
  /** The initial side of a particle's square, in pixels. 16 by default. */
  startSize: number;
  /** The random spread on either side of `startSize`. */
  startSizeVariance: number;
  /** The final size. `null`, the default, keeps the initial one. */
  endSize: number | null;
  /** The random spread on either side of `endSize`. */
  endSizeVariance: number;
  /** The initial rotation in radians. 0 by default. */
  startRotation: number;
  /** The random spread on either side of `startRotation`. */
  startRotationVariance: number;
  /** The final rotation. `null`, the default, keeps the initial one. */
  endRotation: number | null;
  /** The random spread on either side of `endRotation`. */
  endRotationVariance: number;
  /** The initial colour, or red, green, blue and alpha from 0 to 1. White by default. */
  startColor: Color | Channels;
  /** The random spread on either side of each channel of `startColor`. */
  startColorVariance: Channels;
  /** The final colour. `null`, the default, keeps the initial one. */
  endColor: Color | Channels | null;
  /** The random spread on either side of each channel of `endColor`. */
  endColorVariance: Channels;
};

/** What a ParticleSystem takes as its `config`. Settings that are left out get their defaults. */
export interface ParticleConfig extends Partial<ParticleSettings> {
  /** Sets the system's `texture`. */
  texture?: Texture | null;
  /** Sets the system's `blendMode`. */
  blendMode?: BlendMode;
  /** Sets the system's `blendFunction`. */
  blendFunction?: BlendFunction | null;
}

const LOOKS = ['texture', 'blendMode', 'blendFunction'] as const;

const withVariances = (values: object, variance: unknown): [string, unknown][] =>
  Object.entries(values).flatMap((entry) => [entry, [`${entry[0]}Variance`, variance]]);

const DEFAULTS: Record<string, unknown> = {
  mode: 'gravity',
  positionType: 'free',
  alignToDirection: false,
  maxParticles: 100,
  emissionRate: null,
  duration: null,
  xVariance: 0,
  yVariance: 0,
  gravityX: 0,
  gravityY: 0,
  ...Object.fromEntries([...withVariances(VARIED, 0), ...withVariances(COLORS, [0, 0, 0, 0])]),
  bursts: [],
};

export function checkCount(value: unknown, name: string): number {
  return Math.floor(checkRange(value, name, 0, MAX_PARTICLES));
}

function checkBursts(bursts: unknown): readonly ParticleBurst[] {
  if (!Array.isArray(bursts)) throw invalid('bursts', 'an array of { time, count }', bursts);
  const checked = bursts.map((burst: ParticleBurst) => {
    const { time = 0, count } = checkOptions(burst, 'A burst', ['time', 'count']);
    return Object.freeze({
      time: checkRange(time, "A burst's time", 0, MAX_VALUE),
      count: checkCount(count, "A burst's count"),
    });
  });
  return Object.freeze(checked.sort((a, b) => a.time - b.time));
}

/** Returns the value to keep, and adds what wasm needs of it to `numbers`. */
function checkSetting(name: string, value: unknown, numbers: number[]): unknown {
  if (name === 'bursts') {
    const bursts = checkBursts(value);
    for (const { time, count } of bursts) numbers.push(time, count);
    return bursts;
  }
  if (name.includes('Color')) {
    const channels = value === null ? null : Array.from(checkVector(value, 4, name, false));
    if (name.endsWith('Color'))
      channels?.forEach((one) => checkRange(one, `A channel of ${name}`, 0, 1));
    numbers.push(...(channels ?? [NaN, NaN, NaN, NaN]));
    return Object.freeze(channels);
  }
  if (name === 'duration' && (value === Infinity || value === -1)) value = null;
  if (name === 'mode' || name === 'positionType') {
    numbers.push(checkChoice(value, name, name === 'mode' ? MODES : PARTICLE_SPACE_NAMES));
  } else if (name === 'alignToDirection') {
    numbers.push(Number(checkBoolean(value, name)));
  } else if (name === 'maxParticles') {
    numbers.push((value = checkCount(value, name)));
  } else {
    const least = /Variance|Rate|duration|lifespan|Size/.test(name) ? 0 : -MAX_VALUE;
    numbers.push(value === null ? NaN : checkRange(value, name, least, MAX_VALUE));
  }
  return value;
}

/** The settings with every default filled in, and the same as wasm takes them. */
export function checkConfig(config: ParticleConfig): [Readonly<ParticleSettings>, number[]] {
  const known = [...Object.keys(DEFAULTS), ...LOOKS];
  const given = checkOptions(config ?? null, 'config', known) as typeof DEFAULTS;
  const numbers: number[] = [];
  const entries = Object.entries(DEFAULTS).map(([name, usual]) => [
    name,
    checkSetting(name, given[name] ?? usual, numbers),
  ]);
  const settings = Object.fromEntries(entries) as ParticleSettings;
  const last = settings.bursts.at(-1)?.time ?? 0;
  if (last > (settings.duration ?? last))
    throw invalid("A burst's time", 'within the duration', last);
  return [Object.freeze(settings), numbers];
}
