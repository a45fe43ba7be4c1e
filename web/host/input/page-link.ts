// What passes between a renderer and the page that shows its canvas. All of it is plain data, as
// the renderer may be in a worker.
import type { AccessibleState } from '../../core/input/node-input.js';
import type { Bounds, Point } from '../../core/points.js';
import type { Size } from '../../core/textures/images.js';

/** What a NodeEvent takes from the DOM's, with the values that it has if that has none. */
const DOM_FIELDS = {
  ...{ pointerId: -1, pointerType: '', isPrimary: false, button: 0, buttons: 0, pressure: 0 },
  ...{ deltaX: 0, deltaY: 0, movementX: 0, movementY: 0, timeStamp: 0 },
  ...{ key: '', code: '', repeat: false },
  ...{ altKey: false, ctrlKey: false, metaKey: false, shiftKey: false },
};

export type Input = typeof DOM_FIELDS & {
  type: string;
  /** In the renderer's CSS pixels. */
  x: number;
  y: number;
  /** Whether the point is outside the picture, or in a part that CSS crops away. */
  isOffPicture?: boolean;
  /** Of the Mirror that it is for, in place of a point. */
  mirror?: number;
};

/** When a finger is kept from the browser. `unlessScrolling` gives way if the page can scroll. */
export type Claim = 'always' | 'unlessScrolling' | 'never';

/** What the page must know before the next event, since it cannot wait for a worker's answer. */
export interface Wishes {
  cursor: string | null;
  /** The events that a listener under the pointer takes in the browser's place. */
  takes: string[];
  /** By pointerId, for each finger or pen that the scene has heard of. */
  fingers: Map<number, Claim>;
}

/** The element that stands for an accessible node. Places are in the renderer's CSS pixels. */
export interface Mirror {
  id: number;
  /** Of the nearest accessible ancestor, or 0. */
  parent: number;
  /** A click leaves alone a focus that its listener has put somewhere. */
  takesFocus: 'always' | 'ifFree' | null;
  label: string;
  role: string;
  state: AccessibleState | null;
  /** Of the node's visible part, or of all of it if none is visible. */
  box: Bounds;
  /** The polygon that the node's clips leave, which its focus ring stays inside. */
  region: Point[];
}

/** `native` is there only on the page's own thread. */
export type Receiver = (input: Input, native?: Event) => void;

export interface PageLink {
  wish(wishes: Wishes): void;
  /** `size` is the renderer's. */
  mirror(mirrors: Mirror[], size: Size): void;
  close(): void;
}

export function inputFrom(event: Event, more: Partial<Input>): Input {
  const input: Record<string, unknown> = { ...DOM_FIELDS, type: event.type, x: NaN, y: NaN };
  for (const name in DOM_FIELDS) input[name] = Reflect.get(event, name) ?? input[name];
  return Object.assign(input as Input, more);
}
