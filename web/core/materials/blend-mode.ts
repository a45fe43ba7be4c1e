import { BLEND_MODE_NAMES, FIRST_READING_BLEND_MODE } from '../../generated/constants.js';
import { checkChoice } from '../checks.js';

/**
 * How a node's colours combine with those behind it: CSS's modes, `'add'` and `'erase'`.
 * `'plus-lighter'` is CSS's name for `'add'`, and reads back as that.
 */
export type BlendMode = (typeof BLEND_MODE_NAMES)[number] | 'plus-lighter';

/** The modes that GL blends in by itself. */
export type DirectBlendMode = 'normal' | 'add' | 'multiply' | 'screen' | 'erase';

/** @internal */
export const DIRECT_BLEND_MODES = BLEND_MODE_NAMES.slice(0, FIRST_READING_BLEND_MODE);

/** @internal Returns its number. */
export function checkBlendMode(mode: unknown): number {
  return checkChoice(mode === 'plus-lighter' ? 'add' : mode, 'blendMode', BLEND_MODE_NAMES);
}

/** @internal As in src/core/blend_mode.h. */
export function readsBackdrop(mode: number): boolean {
  return mode >= FIRST_READING_BLEND_MODE && mode < BLEND_MODE_NAMES.length;
}
