import { checkBoolean, checkOptions, checkRange } from '../../core/checks.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { wasm } from '../../core/wasm/runtime.js';
import { SPINE_PLAYBACK } from '../../generated/constants.js';
import { type BakedClip, bakedClip } from './baking.js';
import { announce, type SpineOff, type SpineOn } from './events.js';
import { checkSkin, type SpineSkin } from './skins.js';
import {
  MAX_SECONDS,
  SPINE_NODE_PROPERTIES,
  SpineNode,
  type SpineNodeProperties,
} from './spine-node.js';

export interface BakedSpineProperties extends SpineNodeProperties {
  frameRate?: number;
}

const PROPERTIES = [...SPINE_NODE_PROPERTIES, 'frameRate'];
// These choose its clip, which is baked once for them all.
const TOGETHER = ['data', 'skin', 'animation', 'frameRate', 'loop'];
const EVENTS = ['event', 'loop', 'complete'];
/** @internal */
export const USUAL_FRAME_RATE = 60;
// One step of time reports no more laps than this.
const MOST_LAPS = 16;

const checkRate = (value: number): number => checkRange(value, 'frameRate', 1, 240);

/**
 * A figure that plays poses which are worked out once, and shared by all that play the same
 * animation in the same skin. It has no skeleton of its own, so it does not mix or take attachments.
 *
 * @example
 * scene.addChild(new BakedSpine({ data, animation: 'walk', time: Math.random() }));
 */
export class BakedSpine extends SpineNode {
  /** `'event'` is a key of the artist's, `'loop'` comes as it starts over, and `'complete'` at its end. */
  declare on: SpineOn<'event' | 'loop' | 'complete'>;
  declare off: SpineOff<'event' | 'loop' | 'complete'>;

  #skin: SpineSkin = null;
  #animation: string | null = null;
  #frameRate = USUAL_FRAME_RATE;
  #clip!: BakedClip;
  // Goes up when it jumps to another time, after which the events of the last step are not sent.
  #jumps = 0;

  constructor(properties: BakedSpineProperties) {
    super(properties);
    this.$assign(properties, 'new BakedSpine()', PROPERTIES, TOGETHER, () => {
      const { skin = null, animation = null, frameRate = USUAL_FRAME_RATE } = properties;
      this.loop = properties.loop ?? true;
      this.#choose(checkSkin(this.$data, skin), animation, checkRate(frameRate));
    });
  }

  get skin(): SpineSkin {
    return this.#skin;
  }
  set skin(value: SpineSkin) {
    if (!isGone(this)) this.#choose(checkSkin(this.$data, value), this.#animation, this.#frameRate);
  }

  /** `null` is the setup pose. Another animation starts from its beginning. */
  get animation(): string | null {
    return this.#animation;
  }
  set animation(name: string | null) {
    if (isGone(this) || name === this.#animation) return;
    this.#choose(this.#skin, name, this.#frameRate);
    this.time = 0;
  }

  /** The poses that are baked for each second. It shows the nearest. */
  get frameRate(): number {
    return this.#frameRate;
  }
  set frameRate(value: number) {
    if (!isGone(this)) this.#choose(this.#skin, this.#animation, checkRate(value));
  }

  /** Of its animation, in seconds. */
  get duration(): number {
    return this.#clip.duration;
  }

  /** Seconds into its animation. Past the end, a loop starts over. */
  get time(): number {
    return this.$read(SPINE_PLAYBACK.time);
  }
  set time(value: number) {
    const { duration, id } = this.#clip;
    checkRange(value, 'time', 0, MAX_SECONDS);
    if (isGone(this)) return;
    const wraps = this.loop && value > duration && duration > 0;
    this.$write(SPINE_PLAYBACK.time, wraps ? value % duration : Math.min(value, duration));
    this.$write(SPINE_PLAYBACK.elapsed, 0);
    this.#jumps++;
    wasm.showSpineClip(this.$id, id);
  }

  get loop(): boolean {
    return this.$read(SPINE_PLAYBACK.loops) !== 0;
  }
  set loop(value: boolean) {
    this.$write(SPINE_PLAYBACK.loops, Number(checkBoolean(value, 'loop')));
  }

  /**
   * Starts an animation, or with no name, the present one or the first. The present one does not
   * restart, unless it has ended.
   */
  play(name?: string, options?: { loop?: boolean }): void {
    checkAlive(this);
    const hasEnded = !this.loop && this.time >= this.duration;
    const goesOn = name === undefined && this.#animation !== null && !hasEnded;
    const { loop = !goesOn || this.loop } = checkOptions(options, 'play()', ['loop']);
    checkBoolean(loop, 'loop');
    this.animation = name ?? this.#animation ?? this.animations[0] ?? '';
    if (!this.loop && this.time >= this.duration) this.time = 0;
    this.loop = loop;
    this.playing = true;
  }

  /** @internal */
  override $ownEvents(): readonly string[] {
    return EVENTS;
  }

  /** @internal */
  override $reportEvents(): void {
    this.$write(SPINE_PLAYBACK.reports, 1);
  }

  /** @internal Sends the events that the last step of time has passed. */
  override $tick(): void {
    const name = this.#animation;
    const elapsed = this.$read(SPINE_PLAYBACK.elapsed);
    if (name === null || elapsed === 0) return;
    const { duration, events } = this.#clip;
    const jumps = this.#jumps;
    const { loop } = this;
    let from = this.$read(SPINE_PLAYBACK.timeBefore);
    let to = from + elapsed;
    for (let lap = 0; lap < MOST_LAPS; lap++, from = 0, to -= duration) {
      const ends = loop ? to > duration : to >= duration;
      for (let i = 0; i < events.length && this.#jumps === jumps; i++) {
        const key = events[i]!;
        if (key.time >= from && (ends || key.time < to)) announce(this, 'event', name, 0, key);
      }
      if (!ends || this.#jumps !== jumps) return;
      announce(this, loop ? 'loop' : 'complete', name, 0);
      if (!loop || duration === 0) return;
    }
  }

  #choose(skin: SpineSkin, animation: string | null, frameRate: number): void {
    checkNotDrawing('change a BakedSpine');
    this.#clip = bakedClip(this.$data, skin, animation, frameRate);
    this.#skin = skin;
    this.#animation = animation;
    this.#frameRate = frameRate;
    wasm.showSpineClip(this.$id, this.#clip.id);
  }
}
