import type { Event } from '@esotericsoftware/spine-core';
import type { NodeEvent } from '../../core/input/node-event.js';
import type { Node } from '../../core/scene/node.js';
import { emit, type ListenOptions, type NodeEventType } from '../../core/scene/node-events.js';

/** What a figure's listeners are given. */
export interface SpineEvent {
  readonly animation: string;
  readonly track: number;
  /** For `'event'`, the name that the artist gave it, and then its values. Otherwise empty. */
  readonly name: string;
  readonly int: number;
  readonly float: number;
  readonly string: string;
  /** The path of its sound, if it has one. */
  readonly audio: string | null;
  readonly volume: number;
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
