export {
  ClippingNode,
  type ClippingNodeProperties,
  type ClipRect,
  type ClipRectOptions,
} from './clipping-node.js';
