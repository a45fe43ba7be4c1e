// The reconciler, and what it asks of a renderer. React calls these functions.
import { createContext, version } from 'react';
import { show } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import { classOf } from './define-element.js';
import { commitScenesWith } from './fresh-state.js';
import {
  finishMoves,
  place,
  reattach,
  release,
  releaseAbandoned,
  remove,
} from './instance-tree.js';
import { Instance } from './instance.js';
import {
  ContinuousEventPriority,
  createReconciler,
  DefaultEventPriority,
  DiscreteEventPriority,
} from './react-reconciler.js';
import type { Props } from './values.js';

/** The node under which a root or a portal renders. */
export interface Container {
  instance: Instance;
  /** What has been made since the last commit. A root and its portals share one list. */
  made: Instance[];
}

const NO_PRIORITY = 0;
const CONTINUOUS = /(move|over|out|enter|leave|wheel|drag)$/;
const HOST_CONTEXT = {};
const nothing = (): void => {};
const never = (): boolean => false;
const none = (): null => null;

let priority = NO_PRIORITY;

/** As in react-dom, the update of a click or a key is committed before the next event. */
function resolveUpdatePriority(): number {
  if (priority !== NO_PRIORITY) return priority;
  const { event } = globalThis;
  if (!(event instanceof UIEvent)) return DefaultEventPriority;
  return CONTINUOUS.test(event.type) ? ContinuousEventPriority : DiscreteEventPriority;
}

function createInstance(type: string, props: Props, { made }: Container): Instance {
  const instance = Instance.create(classOf(type), props);
  made.push(instance);
  return instance;
}

function createTextInstance(text: string): never {
  throw new QuadrilleError(
    'INVALID_VALUE',
    `The text ${show(text)} cannot be drawn here. Put it in a <Label> that has no other children.`,
  );
}

function commitUpdate(instance: Instance, _type: string, before: Props, after: Props): void {
  instance.update(after);
  if (before.attach !== after.attach) reattach(instance, before.attach);
}

function resetAfterCommit({ made }: Container): void {
  finishMoves();
  releaseAbandoned(made);
}

const host = {
  rendererPackageName: 'quadrille',
  supportsMutation: true,
  isPrimaryRenderer: false,

  createInstance,
  createTextInstance,
  shouldSetTextContent: (type: string, props: Props) => classOf(type).textOf(props) !== undefined,
  getPublicInstance: ({ node }: Instance) => node,
  commitUpdate,
  hideInstance: (instance: Instance) => instance.hide(),
  unhideInstance: (instance: Instance) => instance.unhide(),

  appendInitialChild: place,
  appendChild: place,
  insertBefore: place,
  removeChild: remove,
  appendChildToContainer: ({ instance }: Container, child: Instance) => place(instance, child),
  insertInContainerBefore: ({ instance }: Container, child: Instance, next: Instance) =>
    place(instance, child, next),
  removeChildFromContainer: ({ instance }: Container, child: Instance) => remove(instance, child),
  // This comes after the clean-ups of effects, which may still use their nodes.
  detachDeletedInstance: release,
  resetAfterCommit,

  resolveUpdatePriority,
  getCurrentUpdatePriority: () => priority,
  setCurrentUpdatePriority: (value: number) => (priority = value),
  supportsMicrotasks: true,
  scheduleMicrotask: (task: () => void) => queueMicrotask(task),
  scheduleTimeout: (task: () => void, delay: number) => setTimeout(task, delay),
  cancelTimeout: (id: number) => clearTimeout(id),
  noTimeout: -1,

  // The rest are for what a scene lacks: forms, style sheets, view transitions and refs to
  // fragments.
  getRootHostContext: () => HOST_CONTEXT,
  getChildHostContext: () => HOST_CONTEXT,
  HostTransitionContext: createContext(null),
  NotPendingTransition: null,
  finalizeInitialChildren: never,
  maySuspendCommit: never,
  maySuspendCommitOnUpdate: never,
  maySuspendCommitInSyncRender: never,
  shouldAttemptEagerTransition: never,
  prepareForCommit: none,
  startSuspendingCommit: none,
  waitForCommitToBeReady: none,
  resolveEventType: none,
  createFragmentInstance: none,
  resolveEventTimeStamp: () => -1.1,
  clearContainer: nothing,
  preparePortalMount: nothing,
  resetTextContent: nothing,
  suspendOnActiveViewTransition: nothing,
  trackSchedulerEvent: nothing,
};

// package.json allows any version, or npm would keep the whole package from an app with an older
// one.
if (parseInt(version) < 19) {
  const message = `quadrille/react needs React 19, and this app has ${version}. Upgrade React.`;
  throw new QuadrilleError('REACT_VERSION', message);
}

export const reconciler = createReconciler(host as never);
commitScenesWith(() => reconciler.flushSyncWork());
