import type { SavedKind } from '../../core/saving/saved-kind.js';
import { DRAWABLE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { DrawNode } from './draw-node.js';
import { LayerColor } from './layer-color.js';
import { operationFrom, type Recipe } from './operation.js';

export const saved: SavedKind = {
  nodes: {
    DrawNode: {
      Class: DrawNode,
      defaults: { ...DRAWABLE_DEFAULTS, operations: null },
      read: (node: DrawNode) => ({ operations: node.$recipes() }),
      otherKeys: ['operations'],
      restore(node: DrawNode, { operations = [] }) {
        for (const recipe of operations as Recipe[]) node.$paint(operationFrom(recipe));
      },
    },
    LayerColor: {
      Class: LayerColor,
      defaults: {
        ...DRAWABLE_DEFAULTS,
        color: 0xffffff,
        gradient: null,
        width: null,
        height: null,
      },
      read: (node: LayerColor) => ({ gradient: node.$drawnGradient }),
    },
  },
};
