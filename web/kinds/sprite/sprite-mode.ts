// A sprite's mode and the settings of all modes. Most sprites have neither, so they are kept apart.
import { isGone, markDirty } from '../../core/scene/columns.js';
import type { Node } from '../../core/scene/node.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { flag, heap, wasm } from '../../core/wasm/runtime.js';
import { type FILL_DIRECTION_NAMES, SPRITE_MODE_NAMES } from '../../generated/constants.js';
import {
  keepGeometry,
  type KeptGeometry,
  sendGeometry,
  type SpriteGeometry,
} from './sprite-geometry.js';

// In the order of SpriteSettings in src/kinds/sprite/sprite_modes.h.
const DEFAULTS = [NaN, NaN, NaN, NaN, 0, 0, 1, 1, 0, 0, 1];

export type SpriteMode = (typeof SPRITE_MODE_NAMES)[number];
export type FillDirection = (typeof FILL_DIRECTION_NAMES)[number];

interface ModeState {
  mode: SpriteMode;
  settings: Float64Array;
  /** Where wasm has the settings, in the view of doubles. Zero in the simple mode. */
  at: number;
  geometry: KeptGeometry | null;
}

const states = new WeakMap<Node, ModeState>();
const newState = (): ModeState => ({
  mode: 'simple',
  settings: Float64Array.from(DEFAULTS),
  at: 0,
  geometry: null,
});
const UNTOUCHED = newState();

export function modeStateOf(sprite: Node): Readonly<ModeState> {
  return states.get(sprite) ?? UNTOUCHED;
}

function edit(sprite: Node): ModeState {
  let state = states.get(sprite);
  if (!state) states.set(sprite, (state = newState()));
  return state;
}

export function writeSetting(sprite: Node, index: number, value: number): void {
  if (isGone(sprite)) return;
  const { settings, at } = edit(sprite);
  if (settings[index] === value) return;
  settings[index] = value;
  if (at !== 0) heap.f64[at + index] = value;
  markDirty(sprite, flag.content);
}

export function setMode(sprite: Node, mode: SpriteMode): void {
  if (isGone(sprite)) return;
  checkNotDrawing("change a sprite's mode");
  const state = edit(sprite);
  state.mode = mode;
  state.at = wasm.setSpriteMode(sprite.$id, SPRITE_MODE_NAMES.indexOf(mode)) >> 3;
  if (state.at !== 0) heap.f64.set(state.settings, state.at);
  if (mode === 'mesh' && state.geometry) sendGeometry(sprite, state.geometry);
}

export function setGeometry(sprite: Node, geometry: SpriteGeometry | null): void {
  if (isGone(sprite)) return;
  checkNotDrawing("change a sprite's geometry");
  const state = edit(sprite);
  const kept = (state.geometry = geometry === null ? null : keepGeometry(geometry, state.geometry));
  if (state.mode !== 'mesh') return;
  if (kept) sendGeometry(sprite, kept);
  else setMode(sprite, 'mesh');
}
