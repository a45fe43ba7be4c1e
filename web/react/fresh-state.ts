// One DOM event can become several of a node's: a release is a pointerup, a click and perhaps a
// pointerenter. The browser would let React commit between those, so that is done here.
import { flushSync } from 'react-dom';
import type { NodeEvent } from '../core/input/node-event.js';

let handled: WeakRef<NodeEvent> | undefined;
let commitScenes = (): void => {};

/** The reconciler is made from the instances that call this module, and so introduces itself. */
export function commitScenesWith(commit: () => void): void {
  commitScenes = commit;
}

/** Commits what the handlers of an earlier event have set, if this one has the same cause. */
export function beforeHandler(event: NodeEvent | undefined): void {
  if (!event?.nativeEvent) return;
  const last = handled?.deref();
  if (last === event) return;
  handled = new WeakRef(event);
  if (last?.nativeEvent !== event.nativeEvent) return;
  flushSync(() => {});
  commitScenes();
}
