// Most of the runtime's time goes on waiting for memory, as each skeleton is thousands of small
// objects. A pose that depends only on one animation and its time needs no skeleton of its own. So
// figures in such poses take turns on one that they share, which stays in the cache.
import type { Animation, AnimationState, Skeleton } from '@esotericsoftware/spine-core';
import { PoseWriter } from './pose-writer.js';
import { makeSkeleton, makeState } from './runtime.js';
import { type SpineSkin, wear } from './skins.js';
import type { SpineData } from './spine-data.js';

/** A skeleton, and what sends its poses to wasm. */
export interface Rig {
  readonly skeleton: Skeleton;
  readonly writer: PoseWriter;
  /** A figure is in the middle of posing it. */
  isBusy: boolean;
}

export function makeRig(data: SpineData, skin: SpineSkin): Rig {
  const skeleton = makeSkeleton(data.skeletonData);
  wear(skeleton, data, skin);
  return { skeleton, writer: new PoseWriter(skeleton), isBusy: false };
}

/** Only that animation is ever applied to it, so all else stays in the setup pose. */
export function sharedRig(data: SpineData, skin: SpineSkin, animation: Animation): Rig {
  const key = JSON.stringify([skin, animation.name]);
  return data.$rigs.get(key) ?? data.$rigs.set(key, makeRig(data, skin)).get(key)!;
}

/** The animation that the state is about to apply alone and in full, if there is one. */
export function soleAnimation({ tracks }: AnimationState): Animation | null {
  for (let i = 1; i < tracks.length; i++) if (tracks[i]) return null;
  const entry = tracks.length > 0 ? tracks[0] : null;
  if (!entry || entry.mixingFrom || entry.reverse || entry.alpha !== 1) return null;
  return entry.delay > 0 || entry.trackTime >= entry.trackEnd ? null : entry.animation;
}

/** Sends no events. */
export function applyAt(skeleton: Skeleton, animation: string, time: number): void {
  const state = makeState(skeleton.data);
  state.setAnimation(0, animation, false).trackTime = time;
  state.apply(skeleton);
}
