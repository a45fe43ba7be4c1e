// Plays an animation once through the runtime, and has wasm keep the triangles of each frame.
import type { Animation, Event } from '@esotericsoftware/spine-core';
import { show } from '../../core/checks.js';
import { whenCollected } from '../../core/collector.js';
import { QuadrilleError } from '../../core/errors.js';
import { wasm } from '../../core/wasm/runtime.js';
import { MAX_SPINE_BAKED_BYTES } from '../../generated/constants.js';
import { makeRig } from './rigs.js';
import { hasPhysics, makeState, runtime } from './runtime.js';
import type { SpineSkin } from './skins.js';
import type { SpineData } from './spine-data.js';

const MAX_FRAMES = 7200;

export interface BakedClip {
  id: number;
  duration: number;
  /** In order of time. */
  events: Event[];
}

const free = (id: number): void => wasm.destroySpineClip(id);

function tooLarge(animation: Animation | null, limit: string): QuadrilleError {
  return new QuadrilleError(
    'TOO_MANY_VERTICES',
    `Baking ${animation ? show(animation.name) : 'the setup pose'} would pass the limit of ` +
      `${limit}. Lower frameRate, or use a Spine.`,
  );
}

function bakeFrames(
  id: number,
  data: SpineData,
  skin: SpineSkin,
  animation: Animation | null,
  rate: number,
): void {
  const duration = animation?.duration ?? 0;
  const count = Math.ceil(duration * rate) + 1;
  if (!(count <= MAX_FRAMES)) throw tooLarge(animation, `${MAX_FRAMES} frames`);
  const { skeleton, writer } = makeRig(data, skin);
  const state = makeState(data.skeletonData);
  const entry = animation && state.setAnimation(0, animation.name, false);
  // Physics first runs through a lap that is not kept, so that a loop's end meets its start.
  for (let frame = hasPhysics(skeleton) ? 1 - count : 0; frame < count; frame++) {
    if (entry) entry.trackTime = (frame < 0 ? frame + count - 1 : frame) / rate;
    state.apply(skeleton);
    skeleton.updateWorldTransform(runtime.Physics.update);
    skeleton.update(1 / rate);
    if (frame >= 0 && !wasm.bakeSpinePose(id, writer.write()))
      throw tooLarge(animation, `${MAX_SPINE_BAKED_BYTES / 2 ** 20} MB`);
  }
}

/** With no animation, the setup pose. The data keeps the clip for the next figure that asks. */
export function bakedClip(
  data: SpineData,
  skin: SpineSkin,
  name: string | null,
  rate: number,
): BakedClip {
  const animation = name === null ? null : data.$find('animations', name);
  const key = JSON.stringify([skin, name, rate]);
  const known = data.$clips.get(key);
  if (known) return known;

  const duration = animation?.duration ?? 0;
  const id = wasm.createSpineClip(rate, duration);
  try {
    bakeFrames(id, data, skin, animation, rate);
  } catch (error) {
    free(id);
    throw error;
  }
  wasm.finishSpineClip(id);
  const events = (animation?.timelines ?? []).flatMap((timeline) =>
    timeline instanceof runtime.EventTimeline ? timeline.events : [],
  );
  const clip = { id, duration, events };
  whenCollected(clip, free, id);
  data.$clips.set(key, clip);
  return clip;
}
