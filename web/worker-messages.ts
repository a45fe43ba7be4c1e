// What `quadrille/page` and `quadrille/worker` say to each other. Two greetings cross the worker's
// own port, since either side may be ready first, and all else a port of their own.
import type { Input, Mirror, Wishes } from './input/page-link.js';
import type { ElementSize } from './renderer/element-size.js';

export type Greeting =
  | { quadrille: 'offer' | 'ask' }
  | { quadrille: 'canvas'; canvas: OffscreenCanvas; size: ElementSize; port: MessagePort };

export interface ToWorker {
  size?: ElementSize;
  input?: Input;
  isHidden?: boolean;
  closes?: true;
}

export interface ToPage {
  wishes?: Wishes;
  mirrors?: Mirror[];
  closes?: true;
}

/** Calls back with our messages, and keeps them from the listeners that are added later. */
export function onGreeting(
  port: EventTarget,
  signal: AbortSignal,
  listener: (greeting: Greeting) => void,
): void {
  const filter = (event: Event): void => {
    const greeting = (event as MessageEvent<Greeting | undefined>).data;
    if (!greeting?.quadrille) return;
    event.stopImmediatePropagation();
    listener(greeting);
  };
  port.addEventListener('message', filter, { signal, capture: true });
}
