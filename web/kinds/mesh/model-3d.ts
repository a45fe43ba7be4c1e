import {
  checkBoolean,
  checkFinite,
  checkOptions,
  checkRange,
  listNames,
  show,
} from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive, isGone, markDirty } from '../../core/scene/columns.js';
import type { Off, On } from '../../core/scene/node-events.js';
import { flag, heap, wasm } from '../../core/wasm/runtime.js';
import { putWords } from '../../core/wasm/scratch.js';
import { PLAYBACK } from '../../generated/constants.js';
import { idToEdit, Solid, SOLID_PROPERTIES, type SolidProperties } from './solid.js';

/** @internal What a model shares with its clones. */
export interface ModelAsset {
  url: string;
  /** Each name's place in the rig, and its seconds. */
  clips: Map<string, [place: number, duration: number]>;
  /** Frees the textures, geometries and materials that the rig names. Until then it holds them. */
  free(): void;
  users: number;
}

/** Options for `model.play()`. */
export interface PlayOptions {
  /** Seconds of cross-fade from the current pose. 0 by default. */
  fade?: number;
  /** Whether the animation starts over at its end. True by default. */
  loop?: boolean;
}

/**
 * A glTF model, which `loadModel` makes. One of its units is one pixel until it is scaled.
 *
 * @example
 * const fox = scene.addChild(await loadModel('fox.glb'));
 * fox.play('Run', { fade: 0.3 });
 */
export class Model3D extends Solid {
  /**
   * Adds a listener, and returns a function that removes it. Besides a node's events, `'loop'`
   * fires when the animation starts over, and `'complete'` when it ends.
   */
  declare on: On<'loop' | 'complete'>;
  /** Removes a listener that `on` added. */
  declare off: Off<'loop' | 'complete'>;

  /** @internal */
  readonly $asset: ModelAsset;
  readonly #playback: number;
  #animation: string | null = null;

  /** @internal */
  constructor(asset: ModelAsset, rig: Uint32Array | Model3D) {
    if (!asset?.clips)
      throw new QuadrilleError('INVALID_VALUE', 'Make a model with loadModel() or clone().');
    super();
    this.$asset = asset;
    asset.users++;
    const isCopy = rig instanceof Model3D;
    if (!isCopy) putWords(rig);
    this.#playback =
      (isCopy ? wasm.shareRig(this.$id, rig.$id) : wasm.loadRig(this.$id, rig.length)) >> 3;
  }

  /** The names of its animations. An unnamed one is called by its index, as in `animation 0`. */
  get animations(): string[] {
    return [...this.$asset.clips.keys()];
  }

  /** The current animation, or `null` for the rest pose. */
  get animation(): string | null {
    return this.#animation;
  }
  set animation(name: string | null) {
    if (isGone(this)) return;
    this.#start(name, 0);
  }

  /** The length of the current animation in seconds. */
  get duration(): number {
    return this.$asset.clips.get(this.#animation!)?.[1] ?? 0;
  }

  /** Seconds into the current animation. */
  get time(): number {
    return this.#read(PLAYBACK.time);
  }
  set time(value: number) {
    this.#write(PLAYBACK.time, checkFinite(value, 'time'));
  }

  /** Multiplies the playback rate. 1 by default. A negative speed plays backwards. */
  get speed(): number {
    return this.#read(PLAYBACK.speed);
  }
  set speed(value: number) {
    this.#write(PLAYBACK.speed, checkFinite(value, 'speed'));
  }

  /** Whether the animation starts over at its end. True by default. */
  get loop(): boolean {
    return this.#read(PLAYBACK.loops) !== 0;
  }
  set loop(value: boolean) {
    this.#write(PLAYBACK.loops, Number(checkBoolean(value, 'loop')));
  }

  /** Whether the animation is advancing. False until `play` is called. */
  get playing(): boolean {
    return this.#read(PLAYBACK.isPlaying) !== 0;
  }
  set playing(value: boolean) {
    this.#write(PLAYBACK.isPlaying, Number(checkBoolean(value, 'playing')));
  }

  /**
   * Starts an animation, unless it is already playing. With no name, it plays the current one, or
   * else the first.
   */
  play(name?: string, options?: PlayOptions): void {
    checkAlive(this);
    const isPaused = name === undefined && this.time < this.duration;
    const { fade = 0, loop = !isPaused || this.loop } = checkOptions(options, 'play()', [
      'fade',
      'loop',
    ]);
    checkBoolean(loop, 'loop');
    const clip = name ?? this.#animation ?? this.animations[0] ?? '';
    if (clip !== this.#animation || !(this.playing || isPaused))
      this.#start(clip, checkRange(fade, 'fade', 0, 1e9));
    this.loop = loop;
    this.playing = true;
  }

  /** Holds the current pose. */
  stop(): void {
    checkAlive(this);
    this.playing = false;
  }

  /** A copy that shares its meshes, textures and animations. It starts in the rest pose. */
  clone(properties?: SolidProperties): Model3D {
    checkAlive(this);
    const copy = new Model3D(this.$asset, this);
    copy.$assign(properties, 'clone()', SOLID_PROPERTIES);
    return copy;
  }

  /** @internal */
  override $ownEvents(): readonly string[] {
    return ['loop', 'complete'];
  }

  /** @internal */
  override $reportEvents(): void {
    wasm.reportModelEvents(idToEdit(this));
  }

  /** @internal */
  override $release(): void {
    if (--this.$asset.users === 0) this.$asset.free();
  }

  #start(name: string | null, fade: number): void {
    const clip = name === null ? [0, 0] : this.$asset.clips.get(name);
    if (!clip) {
      const message = `The model has no animation ${show(name)}. ${listNames(this.animations, name)}`;
      throw new QuadrilleError('UNKNOWN_ANIMATION', message);
    }
    wasm.playModel(idToEdit(this), clip[0]!, fade);
    this.#animation = name;
    this.time = this.speed < 0 ? clip[1]! : 0;
  }

  #read(field: number): number {
    return isGone(this) ? 0 : heap.f64[this.#playback + field]!;
  }

  #write(field: number, value: number): void {
    if (isGone(this)) return;
    heap.f64[this.#playback + field] = value;
    markDirty(this, flag.position);
  }
}
