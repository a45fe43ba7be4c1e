export {
  ClippingNode,
  type ClippingNodeProperties,
  type ClipRect,
  type ClipRectOptions,
} from './clipping-node.js';
export { type ScrollDirection, ScrollView, type ScrollViewProperties } from './scroll-view.js';
