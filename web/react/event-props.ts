import { eventsOf } from '../core/scene/node-events.js';
import type { Node } from '../core/scene/node.js';

export const looksLikeHandler = (key: string): boolean => /^on[A-Z]/.test(key);

/** `'pointerdown'` for `onPointerDown`. Undefined unless nodes of this prototype have the event. */
export function eventOfProp(prototype: Node, key: string): string | undefined {
  if (!looksLikeHandler(key)) return undefined;
  const type = key === 'onDoubleClick' ? 'dblclick' : key.slice(2).toLowerCase();
  return eventsOf(prototype).includes(type) ? type : undefined;
}

/** The other way round, for a message. */
export function propOfEvent(type: string): string {
  const words = type.replace('dbl', 'double').split(/(?<=pointer|lost|key|context|content|double)/);
  return `on${words.map((word) => word[0]!.toUpperCase() + word.slice(1)).join('')}`;
}
