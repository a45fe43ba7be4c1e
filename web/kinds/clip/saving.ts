import type { SavedKind } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { ClippingNode } from './clipping-node.js';

export const saved: SavedKind = {
  nodes: {
    ClippingNode: {
      Class: ClippingNode,
      defaults: {
        ...NODE_DEFAULTS,
        rect: null,
        stencil: null,
        alphaThreshold: 0.5,
        inverted: false,
      },
      read: ({ rect }: ClippingNode) => ({ rect: rect && { ...rect } }),
      links: { stencil: 'strong' },
    },
  },
};
