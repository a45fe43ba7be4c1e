import type { SavedKind } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { Primitive } from './primitive.js';

export const saved: SavedKind = {
  nodes: {
    Primitive: {
      Class: Primitive,
      defaults: {
        ...NODE_DEFAULTS,
        ...{
          mode: 'triangles',
          pointSize: 1,
          positions: null,
          colors: 0xffffff,
          indices: undefined,
        },
      },
      read: ({ $drawn }: Primitive) => ({ ...$drawn, indices: $drawn.indices ?? undefined }),
    },
  },
};
