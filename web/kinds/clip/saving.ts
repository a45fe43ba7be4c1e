import type { SavedKind, Values } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { ClippingNode } from './clipping-node.js';
import { SCROLL_DEFAULTS, ScrollView } from './scroll-view.js';

const readRect = ({ rect }: ClippingNode): Values => ({ rect: rect && { ...rect } });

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
      read: readRect,
      links: { stencil: 'strong' },
    },
    ScrollView: {
      Class: ScrollView,
      defaults: { ...NODE_DEFAULTS, ...SCROLL_DEFAULTS, rect: null },
      // It makes its own hit area.
      read: (view: ScrollView) => ({ ...readRect(view), ...view.$given(), hitArea: null }),
      findUnsaved: ({ stencil, inverted }: ScrollView) =>
        (stencil !== null || inverted) && 'its clip is not its rectangle',
    },
  },
};
