import {
  checkBoolean,
  checkFinite,
  checkPositive,
  entriesOf,
  invalid,
  listNames,
  show,
} from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { hasListeners, type Off, type On, TIME_EVENTS } from '../../core/scene/node-events.js';
import { checkTexture, refusePolygon } from '../../core/scene/textured.js';
import type { Texture } from '../../core/textures/texture.js';
import { heap, result, wasm } from '../../core/wasm/runtime.js';
import { Sprite, SPRITE_PROPERTIES, type SpriteProperties } from './sprite.js';

type Frames = readonly Texture[];

/** Options for `new AnimatedSprite()`. Each sets the property of the same name. */
export interface AnimatedSpriteProperties extends SpriteProperties {
  frames?: Frames;
  animations?: Readonly<Record<string, Frames>>;
  animation?: string | null;
  frameIndex?: number;
  playing?: boolean;
  speed?: number;
  loop?: boolean;
  fps?: number;
}

/** The events that an AnimatedSprite has besides those of every node. */
export type AnimationEvent = 'frame' | 'loop' | 'complete';

// Each depends on those before it, whatever the order of a constructor's keys.
const IN_ORDER = [
  'speed',
  'texture',
  'animations',
  'frames',
  'animation',
  'frameIndex',
  'playing',
] as const;
const PROPERTIES = [...new Set(['frames', ...IN_ORDER, 'loop', 'fps', ...SPRITE_PROPERTIES])];
const NO_FRAMES: Frames = Object.freeze([]);

function checkFrames(frames: unknown, name: string): Frames {
  if (!Array.isArray(frames)) throw invalid(name, 'an array of textures', frames);
  for (const frame of frames) checkTexture(frame, `Each of ${name}`);
  return Object.isFrozen(frames) ? (frames as Frames) : Object.freeze([...(frames as Frames)]);
}

/**
 * A sprite that shows frames in turn. It runs in wasm, so thousands cost no JavaScript.
 *
 * @example
 * const hero = new AnimatedSprite({ animations: atlas.animations });
 * hero.play('walk');
 */
export class AnimatedSprite extends Sprite {
  /**
   * Adds a listener, and returns a function that removes it. Besides a node's events, `'frame'`
   * fires when playback changes the frame, `'loop'` when it starts over, and `'complete'` when it
   * ends.
   */
  declare on: On<AnimationEvent>;
  /** Removes a listener that `on` added. */
  declare off: Off<AnimationEvent>;

  #frames = NO_FRAMES;
  #animations: Readonly<Record<string, Frames>> = Object.freeze({});
  #animation: string | null = null;
  #speed = 1;
  #loop = true;
  #fps = 12;

  constructor(properties?: AnimatedSpriteProperties) {
    super();
    this.$assign(properties, 'new AnimatedSprite()', PROPERTIES, IN_ORDER, (values) => {
      for (const [key, value] of Object.entries(values)) {
        if (value !== undefined) Reflect.set(this, key, value);
      }
    });
  }

  /** The current frame. Setting it empties `frames`. */
  override get texture(): Texture | null {
    const frame = this.destroyed ? undefined : this.#frames[this.frameIndex];
    return frame ?? super.texture;
  }
  override set texture(value: Texture | null) {
    if (isGone(this)) return;
    super.texture = value;
    this.#load(NO_FRAMES, 0);
    this.#animation = null;
  }

  /** @internal */
  override $textures(): Frames {
    return this.texture ? [this.texture, ...this.#frames] : [];
  }

  /** The textures to show in turn. Setting it shows the first. */
  get frames(): Frames {
    return this.#frames;
  }
  set frames(value: Frames) {
    if (isGone(this)) return;
    const frames = checkFrames(value, 'frames');
    if (this.mode === 'tiled') for (const frame of frames) refusePolygon(frame, 'A tiled sprite');
    super.texture = frames[0] ?? null;
    this.#load(frames, 0);
    this.#animation = null;
  }

  /**
   * Arrays of frames by name, such as `atlas.animations`. A sprite with no `frames` takes the
   * first.
   */
  get animations(): Readonly<Record<string, Frames>> {
    return this.#animations;
  }
  set animations(value: Readonly<Record<string, Frames>>) {
    if (isGone(this)) return;
    const entries = entriesOf(value, 'animations');
    for (const [name, frames] of entries) {
      if (!Array.isArray(frames))
        throw invalid(`animations.${name}`, 'an array of textures', frames);
    }
    if (entries[0] && !this.texture) this.#choose(...entries[0]);
    else this.#animation = null;
    this.#animations = value;
  }

  /** The name of the current animation, or `null`. Setting another shows its first frame. */
  get animation(): string | null {
    return this.#animation;
  }
  set animation(name: string | null) {
    if (isGone(this)) return;
    if (name === this.#animation) return;
    if (typeof name === 'string' && Object.hasOwn(this.#animations, name)) {
      this.#choose(name, this.#animations[name]!);
      return;
    }
    throw new QuadrilleError(
      'UNKNOWN_ANIMATION',
      `The sprite's \`animations\` has no ${show(name)}. ${listNames(Object.keys(this.#animations), name)}`,
    );
  }

  /** The index in `frames` of the current frame. */
  get frameIndex(): number {
    if (isGone(this)) return 0;
    this.#describe();
    return result(0);
  }
  set frameIndex(index: number) {
    if (isGone(this)) return;
    const frame = Number.isInteger(index) ? this.#frames[index] : undefined;
    if (!frame) throw invalid('frameIndex', `a whole number below ${this.#frames.length}`, index);
    super.texture = frame;
    wasm.seekAnimation(this.$id, index, 0);
  }

  /** Whether the frames are advancing. False by default. */
  get playing(): boolean {
    if (isGone(this)) return false;
    this.#describe();
    return result(1) !== 0;
  }
  set playing(value: boolean) {
    if (isGone(this)) return;
    if (checkBoolean(value, 'playing')) this.play();
    else this.stop();
  }

  /** Multiplies the frame rate. 1 by default. A negative speed plays backwards. */
  get speed(): number {
    return this.#speed;
  }
  set speed(value: number) {
    if (isGone(this)) return;
    this.#speed = checkFinite(value, 'speed');
    this.#setPlaying(this.playing);
  }

  /** Whether it starts over after the last frame. True by default. */
  get loop(): boolean {
    return this.#loop;
  }
  set loop(value: boolean) {
    if (isGone(this)) return;
    this.#loop = checkBoolean(value, 'loop');
    this.#setPlaying(this.playing);
  }

  /** Frames per second, for frames with no `duration` of their own. 12 by default. */
  get fps(): number {
    return this.#fps;
  }
  set fps(value: number) {
    if (isGone(this)) return;
    const index = this.frameIndex;
    if (checkPositive(value, 'fps', 1000) === this.#fps) return;
    this.#fps = value;
    this.#load(this.#frames, index);
  }

  /**
   * Starts an animation, given by name or as frames. Calling it with the current animation, or with
   * none, does not restart that unless it has ended. So you can call it on every frame.
   */
  play(animation?: string | Frames): void {
    checkAlive(this);
    const before = this.#frames;
    if (typeof animation === 'string') this.animation = animation;
    else if (animation !== undefined && !this.#isOn(animation)) this.frames = animation;
    if (this.#frames.length === 0) {
      throw new QuadrilleError(
        'INVALID_VALUE',
        'play() needs frames. Set `frames` or `animations`.',
      );
    }
    this.#describe();
    const hadEnded = result(2) !== 0;
    const isAtBackwardEnd = this.#speed < 0 && result(0) === 0 && result(1) === 0;
    if (hadEnded || isAtBackwardEnd || before !== this.#frames) {
      this.frameIndex = this.#speed < 0 ? this.#frames.length - 1 : 0;
    }
    this.#setPlaying(true);
  }

  /** Holds the current frame. */
  stop(): void {
    this.#setPlaying(false);
  }

  /** @internal Seconds for which the current frame has been shown. They tell whether it has ended. */
  get $frameTime(): number {
    this.#describe();
    return Math.max(result(3), 0);
  }
  /** @internal */
  set $frameTime(seconds: number) {
    wasm.seekAnimation(this.$id, this.frameIndex, seconds);
  }

  /** @internal */
  override $isOver(): boolean {
    this.#describe();
    return result(2) !== 0;
  }

  /** @internal */
  override $ownEvents(): readonly string[] {
    return TIME_EVENTS;
  }

  /** @internal */
  override $reportEvents(): void {
    this.#setPlaying(this.playing);
  }

  #isOn(frames: Frames): boolean {
    return (
      frames?.length === this.#frames.length && frames.every((one, i) => one === this.#frames[i])
    );
  }

  #choose(name: string, frames: Frames): void {
    this.frames = frames;
    this.#animation = name;
  }

  #describe(): void {
    wasm.describeAnimation(this.$id);
  }

  #load(frames: Frames, index: number): void {
    const at = wasm.scratchAddress(4 * frames.length) >> 3;
    frames.forEach((frame, i) => {
      heap.f64[at + 2 * i] = frame.$frame;
      heap.f64[at + 2 * i + 1] = frame.duration ?? 1 / this.#fps;
    });
    wasm.setAnimationSteps(this.$id, frames.length);
    wasm.seekAnimation(this.$id, index, 0);
    this.#frames = frames;
  }

  #setPlaying(playing: boolean): void {
    checkAlive(this);
    wasm.setAnimationMode(
      this.$id,
      this.#speed,
      this.#loop,
      playing,
      hasListeners(this, TIME_EVENTS),
    );
  }
}
