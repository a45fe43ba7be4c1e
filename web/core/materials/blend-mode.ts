import type { BLEND_MODE_NAMES } from '../../generated/constants.js';

export type BlendMode = (typeof BLEND_MODE_NAMES)[number];
