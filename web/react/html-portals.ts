// The HTML of a scene's DomNodes. Only react-dom can render it, so it is handed to the page's tree.
import { type ReactNode, useSyncExternalStore } from 'react';

export class HtmlPortals {
  readonly #byKey = new Map<string, ReactNode>();
  #list: ReactNode[] | null = null;
  #changed: (() => void) | null = null;

  /** Null removes it. */
  set(key: string, portal: ReactNode): void {
    if (portal) this.#byKey.set(key, portal);
    else this.#byKey.delete(key);
    this.#list = null;
    this.#changed?.();
  }

  readonly subscribe = (changed: () => void): (() => void) => {
    this.#changed = changed;
    return () => (this.#changed = null);
  };

  readonly list = (): ReactNode[] => (this.#list ??= [...this.#byKey.values()]);
}

export function HtmlOutlet({ portals }: { portals: HtmlPortals }): ReactNode {
  return useSyncExternalStore(portals.subscribe, portals.list);
}
