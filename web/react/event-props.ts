import { eventsOf } from '../core/scene/node-events.js';
import type { Node } from '../core/scene/node.js';

export const looksLikeHandler = (key: string): boolean => /^on[A-Z]/.test(key);

/** `'pointerdown'` for `onPointerDown`. Undefined unless nodes of this prototype have the event. */
export function eventOfProp(prototype: Node, key: string): string | undefined {
  if (!looksLikeHandler(key)) return undefined;
  const type = key === 'onDoubleClick' ? 'dblclick' : key.slice(2).toLowerCase();
  return eventsOf(prototype).includes(type) ? type : undefined;
}
