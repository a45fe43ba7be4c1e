// What `quadrille/page` and `quadrille/worker` say to each other. The page offers a port of their
// own, and offers another whenever a worker calls on the roll, since it may not have been listening.
// The worker accepts with a message on that port. So the program's own listeners on the page hear
// nothing.
import type { ElementSize } from './canvas/element-size.js';
import type { Input, PageLink, Wishes } from './input/page-link.js';

/** The name of a BroadcastChannel. */
export const ROLL = 'quadrille';

export interface Offer {
  quadrille: MessagePort;
}

/** The first has the canvas and its size. */
export interface ToWorker {
  canvas?: OffscreenCanvas;
  size?: ElementSize;
  /** Its point is as if the picture had the last `size`. */
  input?: Input;
  isHidden?: boolean;
  closes?: true;
}

export interface ToPage {
  wishes?: Wishes;
  mirrors?: Parameters<PageLink['mirror']>;
  closes?: true;
}
