import type { SavedKind } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { SpriteBatchNode } from './sprite-batch-node.js';

export const saved: SavedKind = {
  nodes: { SpriteBatchNode: { Class: SpriteBatchNode, defaults: NODE_DEFAULTS } },
};
