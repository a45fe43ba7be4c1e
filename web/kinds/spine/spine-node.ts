import { checkBoolean, checkRange, invalid, isPlainObject } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { Drawable, type DrawableProperties } from '../../core/scene/drawable.js';
import { NODE_PROPERTIES } from '../../core/scene/node-properties.js';
import { registerWrapper } from '../../core/scene/wrappers.js';
import { heap, wasm } from '../../core/wasm/runtime.js';
import { SPINE_PLAYBACK } from '../../generated/constants.js';
import { label } from '../../host/loading/download.js';
import type { SpineSkin } from './skins.js';
import { SpineData } from './spine-data.js';

export interface SpineNodeProperties extends DrawableProperties {
  data: SpineData;
  skin?: SpineSkin;
  /** The name of the animation to start with. */
  animation?: string | null;
  /** Whether that animation starts over at its end. True by default. */
  loop?: boolean;
  /** Seconds into that animation at which to start. */
  time?: number;
  speed?: number;
  playing?: boolean;
}

/** @internal */
export const SPINE_NODE_PROPERTIES = [
  ...['data', 'skin', 'animation', 'loop', 'time', 'speed', 'playing'],
  ...NODE_PROPERTIES,
];

/** @internal */
export const MAX_SECONDS = 1e9;
const MAX_SPEED = 1000;

/** What a Spine and a BakedSpine have in common. */
export abstract class SpineNode extends Drawable {
  /** @internal */
  readonly $data: SpineData;
  /** @internal The index of its playback in the view of doubles. */
  readonly $playback: number;

  protected constructor(properties: SpineNodeProperties) {
    if (!isPlainObject(properties))
      throw invalid('The properties', 'an object such as { data }', properties);
    const data: unknown = properties.data;
    if (!(data instanceof SpineData)) throw invalid('data', 'what loadSpine() gives', data);
    if (data.destroyed) {
      const message = `The SpineData of ${label(data.$origin.url)} has been destroyed or unloaded. Load it again.`;
      throw new QuadrilleError('TEXTURE_DESTROYED', message);
    }
    super();
    this.$data = data;
    this.$playback = wasm.makeSpine(this.$id) >> 3;
    registerWrapper(this);
  }

  /** The skeleton and atlas that it shows, from `loadSpine`. */
  get data(): SpineData {
    return this.$data;
  }

  /** The names of its animations. */
  get animations(): string[] {
    return this.$data.animations;
  }

  /** Multiplies the playback rate. 1 by default. It cannot be negative. */
  get speed(): number {
    return this.$read(SPINE_PLAYBACK.speed);
  }
  set speed(value: number) {
    this.$write(SPINE_PLAYBACK.speed, checkRange(value, 'speed', 0, MAX_SPEED));
  }

  /** True by default. False holds the pose, and the node then costs a frame nothing. */
  get playing(): boolean {
    return this.$read(SPINE_PLAYBACK.isPlaying) !== 0;
  }
  set playing(value: boolean) {
    this.$write(SPINE_PLAYBACK.isPlaying, Number(checkBoolean(value, 'playing')));
  }

  /** Holds the current pose. */
  stop(): void {
    checkAlive(this);
    this.playing = false;
  }

  /** @internal */
  $read(field: number): number {
    return isGone(this) ? 0 : heap.f64[this.$playback + field]!;
  }

  /** @internal */
  $write(field: number, value: number): void {
    if (!isGone(this)) heap.f64[this.$playback + field] = value;
  }
}
