// A sprite's mode and the settings of all modes. Most sprites have neither, so they are kept apart.
import { isGone, markDirty } from '../../core/scene/columns.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { flag, heap, wasm } from '../../core/wasm/runtime.js';
import { type FILL_DIRECTION_NAMES, SPRITE_MODE_NAMES } from '../../generated/constants.js';
import { sendGeometry, type SpriteGeometry } from './sprite-geometry.js';
import type { Sprite } from './sprite.js';

// In the order of SpriteSettings in src/kinds/sprite/sprite_modes.h.
const DEFAULTS = [NaN, NaN, NaN, NaN, 0, 0, 1, 1, 0, 0, 1];

/** How a sprite's texture fills its rectangle. */
export type SpriteMode = (typeof SPRITE_MODE_NAMES)[number];
/** The direction in which a sprite in the `'filled'` mode grows. */
export type FillDirection = (typeof FILL_DIRECTION_NAMES)[number];

/** @internal */
export interface ModeState {
  mode: SpriteMode;
  settings: number[];
  /** Where wasm has the settings, in the view of doubles. Zero in the simple mode. */
  at: number;
  /** With the caller's own arrays. */
  geometry: Readonly<SpriteGeometry> | null;
}

const newState = (): ModeState => ({
  mode: 'simple',
  settings: [...DEFAULTS],
  at: 0,
  geometry: null,
});
const UNTOUCHED = newState();

/** @internal */
export function modeStateOf(sprite: Sprite): Readonly<ModeState> {
  return sprite.$mode ?? UNTOUCHED;
}

function edit(sprite: Sprite): ModeState {
  return (sprite.$mode ??= newState());
}

export function writeSetting(sprite: Sprite, index: number, value: number): void {
  if (isGone(sprite)) return;
  const { settings, at } = edit(sprite);
  if (settings[index] === value) return;
  settings[index] = value;
  if (at !== 0) heap.f64[at + index] = value;
  markDirty(sprite, flag.content);
}

export function setMode(sprite: Sprite, mode: SpriteMode): void {
  if (isGone(sprite)) return;
  checkNotDrawing("change a sprite's mode");
  const state = edit(sprite);
  state.mode = mode;
  state.at = wasm.setSpriteMode(sprite.$id, SPRITE_MODE_NAMES.indexOf(mode)) >> 3;
  if (state.at !== 0) heap.f64.set(state.settings, state.at);
}

export function setGeometry(sprite: Sprite, geometry: SpriteGeometry | null): void {
  if (isGone(sprite)) return;
  checkNotDrawing("change a sprite's geometry");
  const state = edit(sprite);
  const old = state.geometry;
  if (geometry === null) {
    if (old) wasm.clearSpriteGeometry(sprite.$id);
    state.geometry = null;
    return;
  }
  sendGeometry(sprite, geometry);
  const hasSameArrays =
    old?.positions === geometry.positions &&
    old.uvs === geometry.uvs &&
    old.indices === geometry.indices &&
    old.colors === geometry.colors;
  if (!hasSameArrays) state.geometry = Object.freeze({ ...geometry });
}
