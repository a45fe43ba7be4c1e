import type { SavedKind } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { CustomNode } from './custom-node.js';

export const saved: SavedKind = {
  nodes: { CustomNode: { Class: CustomNode, defaults: NODE_DEFAULTS } },
};
