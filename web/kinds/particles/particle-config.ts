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
type VariedName = keyof typeof VARIED;

export interface BlendFunction {
  src: BlendFactor;
  dst: BlendFactor;
}

export interface ParticleBurst {
  /** Seconds from the start. */
  time: number;
  count: number;
}

/** docs/particles.md explains each. Lengths are pixels, times seconds, and angles radians. */
export type ParticleSettings = {
  [Name in VariedName]: Name extends `end${string}` ? number | null : number;
} & Record<`${VariedName | 'x' | 'y'}Variance` | `gravity${'X' | 'Y'}`, number> & {
    mode: (typeof MODES)[number];
    positionType: (typeof PARTICLE_SPACE_NAMES)[number];
    alignToDirection: boolean;
    maxParticles: number;
    emissionRate: number | null;
    duration: number | null;
    bursts: readonly ParticleBurst[];
    startColor: Color | Channels;
    endColor: Color | Channels | null;
    startColorVariance: Channels;
    endColorVariance: Channels;
  };

/** The last three are passed on to the system's own properties. */
export interface ParticleConfig extends Partial<ParticleSettings> {
  texture?: Texture | null;
  blendMode?: BlendMode;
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
