import type { SavedKind } from '../../core/saving/saved-kind.js';
import { SAVED_TEXTURED, TEXTURED_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { RenderNode } from './render-node.js';

export const saved: SavedKind = {
  nodes: {
    RenderNode: {
      ...SAVED_TEXTURED,
      Class: RenderNode,
      defaults: TEXTURED_DEFAULTS,
      findUnsaved: (node: RenderNode) => node.assembler !== null && 'assembler is code',
    },
  },
};
