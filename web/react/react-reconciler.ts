// React's reconciler. The package carries its own copy, since a host is written for one version of
// it. tools/lib/react-bundle.js builds this file apart from the rest.
export { default as createReconciler } from 'react-reconciler';
export {
  ConcurrentRoot,
  ContinuousEventPriority,
  DefaultEventPriority,
  DiscreteEventPriority,
} from 'react-reconciler/constants.js';
