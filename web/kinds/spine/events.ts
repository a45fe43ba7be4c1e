import type { Event } from '@esotericsoftware/spine-core';
import type { NodeEvent } from '../../core/input/node-event.js';
import type { Node } from '../../core/scene/node.js';
import { emit, type ListenOptions, type NodeEventType } from '../../core/scene/node-events.js';

/** What the listeners of a Spine or BakedSpine's animation events receive. */
export interface SpineEvent {
  /** The name of the animation. */
  readonly animation: string;
  /** The index of the animation's track. */
  readonly track: number;
  /** For `'event'`, the name of the event in the editor. Otherwise `''`. */
  readonly name: string;
  /** For `'event'`, the key's integer value. */
  readonly int: number;
  /** For `'event'`, the key's float value. */
  readonly float: number;
  /** For `'event'`, the key's string value. */
  readonly string: string;
  /** For `'event'`, the path of its sound, or `null`. */
  readonly audio: string | null;
  /** The volume of that sound. */
  readonly volume: number;
  /** The stereo balance of that sound, from -1 for left to 1 for right. */
  readonly balance: number;
}

/** The `on` of a figure. */
export interface SpineOn<Own extends string, Bare extends string = never> {
  (type: Own, listener: (event: SpineEvent) => void, options?: ListenOptions): () => void;
  (type: Bare, listener: () => void, options?: ListenOptions): () => void;
  (type: NodeEventType, listener: (event: NodeEvent) => void, options?: ListenOptions): () => void;
}

/** The `off` of a figure. */
export interface SpineOff<Own extends string> {
  (type: Own, listener: (event: SpineEvent) => void): void;
  (type: NodeEventType, listener: (event: NodeEvent) => void): void;
}

/** @internal */
export function announce(
  node: Node,
  type: string,
  animation: string,
  track: number,
  key?: Event,
): void {
  const event: SpineEvent = {
    animation,
    track,
    name: key?.data.name ?? '',
    int: key?.intValue ?? 0,
    float: key?.floatValue ?? 0,
    string: key?.stringValue ?? '',
    audio: key?.data.audioPath || null,
    volume: key?.volume ?? 0,
    balance: key?.balance ?? 0,
  };
  emit(node, type, event as unknown as NodeEvent);
}
