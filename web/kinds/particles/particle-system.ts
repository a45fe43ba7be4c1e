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
  /** `'complete'` comes when it has stopped and its last particle has died. */
  declare on: On<'complete'>;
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

  /** It reads back whole and frozen. Assign another to change the particles that are yet to come. */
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

  /** Setting it starts the random numbers afresh. Until then it is `null`, and every run differs. */
  get seed(): number | null {
    return this.$seed;
  }
  set seed(value: number) {
    if (isGone(this)) return;
    if (value !== value >>> 0) throw invalid('seed', 'a whole number from 0 to 2³² - 1', value);
    wasm.seedParticles(this.#idToEdit(), value);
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

  /** How many are alive. */
  get particleCount(): number {
    return isGone(this) ? 0 : wasm.particleCount(this.$id);
  }

  /** It turns false at the end of the duration. Changing it is `start()` or `stop()`. */
  get emitting(): boolean {
    return !isGone(this) && wasm.isEmitting(this.$id);
  }
  set emitting(value: boolean) {
    if (isGone(this)) return;
    if (checkBoolean(value, 'emitting') === this.emitting) return;
    if (value) wasm.startParticles(this.#idToEdit());
    else wasm.stopParticles(this.#idToEdit());
  }

  /** Emits from the beginning of its duration. The living stay. */
  start(): void {
    wasm.startParticles(this.#idToEdit());
  }

  /** Emits no more. The living live out their time. */
  stop(): void {
    wasm.stopParticles(this.#idToEdit());
  }

  /** Removes the living. */
  clear(): void {
    wasm.clearParticles(this.#idToEdit());
  }

  /** Emits so many now, from where the node is, as far as `maxParticles` allows. */
  burst(count: number): void {
    wasm.burstParticles(this.#idToEdit(), checkCount(count, 'The count'));
  }

  /** Steps this system alone, so that it can first appear in full swing. */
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
