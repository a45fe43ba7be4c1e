import { checkBoolean, checkChoice, checkOptions, checkSeconds, invalid } from '../../core/checks.js';
import { BLEND_MODES, type BlendMode } from '../../core/materials/blend-mode.js';
import { FACTORS } from '../../core/materials/pass-state.js';
import { checkAlive, isGone, readByte, writeByte } from '../../core/scene/columns.js';
import { setKind } from '../../core/scene/wrappers.js';
import { type Off, type On, raise } from '../../core/scene/node-events.js';
import { refusePolygon } from '../sprite/sprite-mode.js';
import {
  checkTexture,
  Textured,
  TEXTURED_PROPERTIES,
  type TexturedProperties,
} from '../../core/scene/textured.js';
import type { Texture } from '../../core/textures/texture.js';
import { whiteTexture } from '../../core/textures/white.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { column, flag, leaveNumber, wasm } from '../../core/wasm/runtime.js';
import { putDoubles } from '../../core/wasm/scratch.js';
import {
  type BlendFunction,
  checkConfig,
  checkCount,
  type ParticleConfig,
  type ParticleSettings,
} from './particle-config.js';

export interface ParticleSystemProperties extends TexturedProperties {
  config?: ParticleConfig;
  seed?: number;
  emitting?: boolean;
  blendFunction?: BlendFunction | null;
}

const PROPERTIES = ['config', 'seed', 'emitting', 'blendFunction', ...TEXTURED_PROPERTIES];
// The orders of bindings/particle_bindings.cpp.
const [CREATE, CONFIGURE, SEED, START, STOP, CLEAR, BURST, REPORT, ADVANCE, COUNT, IS_EMITTING] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];
// BlendMode::Factors of src/core/blend_mode.h.
const FIRST_FUNCTION = 100;

function packFunction(value: BlendFunction): number {
  const { src, dst } = checkOptions(value, 'blendFunction', ['src', 'dst']);
  const source = checkChoice(src, 'blendFunction.src', FACTORS);
  return FIRST_FUNCTION + 10 * source + checkChoice(dst, 'blendFunction.dst', FACTORS);
}

/**
 * An emitter and its particles, which move in wasm and batch with sprites. It starts at once.
 *
 * @example
 * const fire = new ParticleSystem({ config: await loadParticles('fire.plist'), x: 400, y: 300 });
 */
export class ParticleSystem extends Textured {
  /** `'complete'` comes when it has stopped and its last particle has died. */
  declare on: On<'complete'>;
  declare off: Off<'complete'>;

  /** @internal Null unless it was chosen. */
  $seed: number | null = null;
  #settings!: Readonly<ParticleSettings>;

  constructor(properties?: ParticleSystemProperties) {
    super();
    setKind(this, 'particles');
    this.$show(null);
    this.#order(CREATE);
    this.#order(SEED, (Math.random() * 2 ** 32) >>> 0);
    this.$assign(properties ?? {}, 'new ParticleSystem()', PROPERTIES, ['config'], (given) => {
      this.config = (given as ParticleSystemProperties).config ?? {};
    });
  }

  /** @internal */
  override $show(texture: Texture | null): void {
    refusePolygon(texture, 'A ParticleSystem');
    super.$show(texture ?? whiteTexture());
  }

  /** It reads back whole and frozen. Assign another to change the particles that are yet to come. */
  get config(): Readonly<ParticleSettings> {
    return this.#settings;
  }
  set config(value: ParticleConfig) {
    if (isGone(this)) return;
    const [settings, numbers] = checkConfig(value);
    const { texture, blendMode, blendFunction } = value;
    if (texture) checkTexture(texture, 'texture');
    if (blendMode !== undefined) checkChoice(blendMode, 'blendMode', BLEND_MODES);
    if (blendFunction) packFunction(blendFunction);
    checkNotDrawing('change a ParticleSystem');
    if (texture !== undefined) this.texture = texture;
    if (blendMode !== undefined) this.blendMode = blendMode;
    if (blendFunction !== undefined) this.blendFunction = blendFunction;
    putDoubles(numbers);
    this.#order(CONFIGURE, settings.bursts.length);
    this.#settings = settings;
  }

  /** Setting it starts the random numbers afresh. Until then it is `null`, and every run differs. */
  get seed(): number | null {
    return this.$seed;
  }
  set seed(value: number) {
    if (isGone(this)) return;
    if (value !== value >>> 0) throw invalid('seed', 'a whole number from 0 to 2³² - 1', value);
    this.#order(SEED, value);
    this.$seed = value;
  }

  /** It reads `'normal'` while there is a `blendFunction`. Setting it takes that away. */
  override get blendMode(): BlendMode {
    return super.blendMode ?? 'normal';
  }
  override set blendMode(value: BlendMode) {
    super.blendMode = value;
  }

  /** GL's two factors, for a file whose blending is none of the modes. */
  get blendFunction(): Readonly<BlendFunction> | null {
    const code = readByte(this, column.blend) - FIRST_FUNCTION;
    if (code < 0) return null;
    return Object.freeze({ src: FACTORS[Math.floor(code / 10)]!, dst: FACTORS[code % 10]! });
  }
  set blendFunction(value: BlendFunction | null) {
    if (value !== null) writeByte(this, column.blend, flag.structure, packFunction(value));
    else if (this.blendFunction) this.blendMode = 'normal';
  }

  /** How many are alive. */
  get particleCount(): number {
    return isGone(this) ? 0 : wasm.orderParticles(this.$id, COUNT, 0);
  }

  /** It turns false at the end of the duration. Changing it is `start()` or `stop()`. */
  get emitting(): boolean {
    return !isGone(this) && wasm.orderParticles(this.$id, IS_EMITTING, 0) !== 0;
  }
  set emitting(value: boolean) {
    if (isGone(this)) return;
    if (checkBoolean(value, 'emitting') !== this.emitting) this.#order(value ? START : STOP);
  }

  /** Emits from the beginning of its duration. The living stay. */
  start(): void {
    this.#order(START);
  }

  /** Emits no more. The living live out their time. */
  stop(): void {
    this.#order(STOP);
  }

  /** Removes the living. */
  clear(): void {
    this.#order(CLEAR);
  }

  /** Emits so many now, from where the node is, as far as `maxParticles` allows. */
  burst(count: number): void {
    this.#order(BURST, checkCount(count, 'The count'));
  }

  /** Steps this system alone, so that it can first appear in full swing. */
  advance(seconds: number): void {
    leaveNumber(checkSeconds(seconds));
    raise(this, this.#order(ADVANCE));
  }

  /** @internal */
  override $ownEvents(): readonly string[] {
    return ['complete'];
  }

  /** @internal */
  override $reportEvents(): void {
    wasm.orderParticles(this.$id, REPORT, 0);
  }

  #order(order: number, value = 0): number {
    checkAlive(this);
    checkNotDrawing('change a ParticleSystem');
    return wasm.orderParticles(this.$id, order, value);
  }
}
