import type { SavedKind } from '../../core/saving/saved-kind.js';
import { SAVED_TEXTURED, TEXTURED_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { MotionStreak } from './motion-streak.js';

export const saved: SavedKind = {
  nodes: {
    MotionStreak: {
      ...SAVED_TEXTURED,
      Class: MotionStreak,
      defaults: {
        ...TEXTURED_DEFAULTS,
        width: 16,
        fadeTime: 0.5,
        minSegment: 2,
        taper: true,
        space: null,
      },
      links: { space: 'weak' },
    },
  },
};
