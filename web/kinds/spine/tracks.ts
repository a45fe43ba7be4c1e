// The tracks of the runtime's AnimationState, under this project's rules.
import type { AnimationState, TrackEntry } from '@esotericsoftware/spine-core';
import { checkWhole } from '../../core/checks.js';
import type { Node } from '../../core/scene/node.js';
import { announce } from './events.js';

const MAX_TRACKS = 256;
// What the runtime calls the animation that fades a track out.
const EMPTY = '<empty>';

export function checkTrack(track: number): number {
  return checkWhole(track, 'track', 0, MAX_TRACKS - 1);
}

/** Null for a track that has no animation, or that is fading out. */
export function nameOf(entry: TrackEntry | null | undefined): string | null {
  const name = entry?.animation?.name ?? EMPTY;
  return name === EMPTY ? null : name;
}

/** It passes over the events between the two times. */
export function seek(entry: TrackEntry, time: number): void {
  entry.trackTime = time;
  entry.setAnimationLast(time > 0 ? entry.getAnimationTime() : -1);
  if (time > 0) entry.trackLast = entry.nextTrackLast = time;
}

export function setLoop(entry: TrackEntry, loop: boolean): void {
  if (entry.loop === loop) return;
  // The runtime counts every lap in this time, and would take the animation to be long over.
  entry.trackTime = entry.getAnimationTime() - entry.animationStart;
  entry.trackLast = Math.min(entry.trackLast, entry.trackTime);
  entry.nextTrackLast = Math.min(entry.nextTrackLast, entry.trackTime);
  entry.loop = loop;
}

/** With no delay of its own, its fade ends as the entry before it does. */
export function setQueuedFade(entry: TrackEntry, fade: number, delay: number): void {
  entry.mixDuration = fade;
  if (delay === 0 && entry.previous)
    entry.delay = Math.max(entry.previous.getTrackComplete() - fade, 0);
}

/** Sends the state's events to the node's listeners. */
export function forwardEvents(state: AnimationState, node: Node): void {
  const send = (type: string, entry: TrackEntry, key?: Parameters<typeof announce>[4]): void => {
    const name = nameOf(entry);
    if (name !== null) announce(node, type, name, entry.trackIndex, key);
  };
  state.addListener({
    start: (entry) => send('start', entry),
    interrupt: (entry) => send('interrupt', entry),
    end: (entry) => send('end', entry),
    complete: (entry) => send(entry.loop ? 'loop' : 'complete', entry),
    event: (entry, key) => send('event', entry, key),
  });
}
