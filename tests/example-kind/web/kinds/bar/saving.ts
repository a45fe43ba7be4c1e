import type { SavedKind } from '../../core/saving/saved-kind.js';
import { SAVED_TEXTURED, TEXTURED_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { Bar } from './bar.js';

export const saved: SavedKind = {
  nodes: {
    Bar: {
      ...SAVED_TEXTURED,
      Class: Bar,
      defaults: { ...TEXTURED_DEFAULTS, length: 0, growth: 0 },
    },
  },
};
