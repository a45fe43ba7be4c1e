// In the order of src/core/blend_mode.h.
export const BLEND_MODES = ['normal', 'add', 'multiply', 'screen', 'erase'] as const;

export type BlendMode = (typeof BLEND_MODES)[number];
