import {
  checkBoolean,
  checkChoice,
  checkOptions,
  checkSeconds,
  invalid,
} from '../../core/checks.js';
import { type BlendMode, checkBlendMode } from '../../core/materials/blend-mode.js';
import { checkAlive, isGone, readByte } from '../../core/scene/columns.js';
import { setBlend } from '../../core/scene/isolation.js';
import { type Off, type On, raise } from '../../core/scene/node-events.js';
import {
  checkTexture,
  refusePolygon,
  Textured,
  TEXTURED_PROPERTIES,
  type TexturedProperties,
} from '../../core/scene/textured.js';
import { Texture } from '../../core/textures/texture.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { column, leaveNumber, wasm } from '../../core/wasm/runtime.js';
import { putDoubles } from '../../core/wasm/scratch.js';
import { BLEND_FACTOR_NAMES, FIRST_BLEND_FUNCTION } from '../../generated/constants.js';
import {
  type BlendFunction,
  checkConfig,
  checkCount,
  type ParticleConfig,
  type ParticleSettings,
} from './particle-config.js';

/** Options for `new ParticleSystem()`. Each sets the property of the same name. */
export interface ParticleSystemProperties extends TexturedProperties {
  config?: ParticleConfig;
  seed?: number;
  emitting?: boolean;
  blendFunction?: BlendFunction | null;
}

const PROPERTIES = ['config', 'seed', 'emitting', 'blendFunction', ...TEXTURED_PROPERTIES];

function packFunction(value: BlendFunction): number {
  const { src, dst } = checkOptions(value, 'blendFunction', ['src', 'dst']);
  const source = checkChoice(src, 'blendFunction.src', BLEND_FACTOR_NAMES);
  return (
    FIRST_BLEND_FUNCTION + 10 * source + checkChoice(dst, 'blendFunction.dst', BLEND_FACTOR_NAMES)
  );
}

/**
 * An emitter and its particles, which move in wasm and batch with sprites. It starts at once.
 *
 * @example
 * const fire = new ParticleSystem({ config: await loadParticles('fire.plist'), x: 400, y: 300 });
 */
export class ParticleSystem extends Textured {
  /**
   * Adds a listener, and returns a function that removes it. Besides a node's events, `'complete'`
   * fires when emission has ended and the last particle has died.
   */
  declare on: On<'complete'>;
  /** Removes a listener that `on` added. */
  declare off: Off<'complete'>;

  /** @internal Null unless it was chosen. */
  $seed: number | null = null;
  #settings!: Readonly<ParticleSettings>;

  constructor(properties?: ParticleSystemProperties) {
    super();
    wasm.makeParticles(this.$id);
    this.$show(null);
    wasm.seedParticles(this.#idToEdit(), (Math.random() * 2 ** 32) >>> 0);
    this.$assign(properties ?? {}, 'new ParticleSystem()', PROPERTIES, ['config'], (given) => {
      this.config = (given as ParticleSystemProperties).config ?? {};
    });
  }

  /** @internal */
  override $show(texture: Texture | null): void {
    refusePolygon(texture, 'A ParticleSystem');
    super.$show(texture ?? Texture.white);
  }

  /**
   * The emitter's settings. It reads back frozen, with every default. Assigning replaces them all.
   */
  get config(): Readonly<ParticleSettings> {
    return this.#settings;
  }
  set config(value: ParticleConfig) {
    if (isGone(this)) return;
    const [settings, numbers] = checkConfig(value);
    const { texture, blendMode, blendFunction } = value;
    if (texture) checkTexture(texture, 'texture');
    if (blendMode !== undefined) checkBlendMode(blendMode);
    if (blendFunction) packFunction(blendFunction);
    checkNotDrawing('change a ParticleSystem');
    if (texture !== undefined) this.texture = texture;
    if (blendMode !== undefined) this.blendMode = blendMode;
    if (blendFunction !== undefined) this.blendFunction = blendFunction;
    putDoubles(numbers);
    wasm.configureParticles(this.#idToEdit(), settings.bursts.length);
    this.#settings = settings;
  }

  /**
   * An integer that makes the particles repeatable. With `null`, the default, every run differs.
   */
  get seed(): number | null {
    return this.$seed;
  }
  set seed(value: number) {
    if (isGone(this)) return;
    if (value !== value >>> 0) throw invalid('seed', 'a whole number from 0 to 2³² - 1', value);
    wasm.seedParticles(this.#idToEdit(), value);
    this.$seed = value;
  }

  /**
   * How particles combine with what is behind them. Setting it removes any `blendFunction`, and it
   * reads as `'normal'` while there is one.
   */
  override get blendMode(): BlendMode {
    return super.blendMode ?? 'normal';
  }
  override set blendMode(value: BlendMode) {
    super.blendMode = value;
  }

  /** Two GL blend factors to use in place of `blendMode`, or `null`. */
  get blendFunction(): Readonly<BlendFunction> | null {
    const code = readByte(this, column.blend) - FIRST_BLEND_FUNCTION;
    if (code < 0) return null;
    return Object.freeze({
      src: BLEND_FACTOR_NAMES[Math.floor(code / 10)]!,
      dst: BLEND_FACTOR_NAMES[code % 10]!,
    });
  }
  set blendFunction(value: BlendFunction | null) {
    if (value !== null) setBlend(this, packFunction(value));
    else if (this.blendFunction) this.blendMode = 'normal';
  }

  /** The number of live particles. */
  get particleCount(): number {
    return isGone(this) ? 0 : wasm.particleCount(this.$id);
  }

  /**
   * Whether it is emitting. It becomes false when `duration` ends. Changing it calls `start()` or
   * `stop()`.
   */
  get emitting(): boolean {
    return !isGone(this) && wasm.isEmitting(this.$id);
  }
  set emitting(value: boolean) {
    if (isGone(this)) return;
    if (checkBoolean(value, 'emitting') === this.emitting) return;
    if (value) wasm.startParticles(this.#idToEdit());
    else wasm.stopParticles(this.#idToEdit());
  }

  /** Starts emitting from the beginning of its `duration`. Live particles stay. */
  start(): void {
    wasm.startParticles(this.#idToEdit());
  }

  /** Stops emitting. Live particles finish their lifespans. */
  stop(): void {
    wasm.stopParticles(this.#idToEdit());
  }

  /** Removes all live particles. */
  clear(): void {
    wasm.clearParticles(this.#idToEdit());
  }

  /** Emits this many particles now, up to `maxParticles`. */
  burst(count: number): void {
    wasm.burstParticles(this.#idToEdit(), checkCount(count, 'The count'));
  }

  /** Steps only this system. Use it to pre-warm an effect before it appears. */
  advance(seconds: number): void {
    leaveNumber(checkSeconds(seconds));
    raise(this, wasm.advanceParticles(this.#idToEdit()));
  }

  /** @internal */
  override $ownEvents(): readonly string[] {
    return ['complete'];
  }

  /** @internal */
  override $reportEvents(): void {
    wasm.reportParticleEvents(this.$id);
  }

  /** Its id, for a call that changes it. */
  #idToEdit(): number {
    checkAlive(this);
    checkNotDrawing('change a ParticleSystem');
    return this.$id;
  }
}
