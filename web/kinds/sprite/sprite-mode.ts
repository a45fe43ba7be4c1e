// A sprite's mode and the settings of all modes. Most sprites have neither, so they are kept apart.
import { checkFinite, checkIndices, checkList, checkOptions, invalid } from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { copyData } from '../../core/copy-data.js';
import { isGone, markDirty } from '../../core/scene/columns.js';
import type { Node } from '../../core/scene/node.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { flag, heap, wasm } from '../../core/wasm/runtime.js';
import { putMesh } from '../../core/wasm/scratch.js';
import { type FILL_DIRECTION_NAMES, SPRITE_MODE_NAMES } from '../../generated/constants.js';

// In the order of SpriteSettings in src/kinds/sprite/sprite_modes.h.
const DEFAULTS = [NaN, NaN, NaN, NaN, 0, 0, 1, 1, 0, 0, 1];

const MAX_LENGTH = 6_000_000;
const WORDS_PER_VERTEX = 5;

export type SpriteMode = (typeof SPRITE_MODE_NAMES)[number];
export type FillDirection = (typeof FILL_DIRECTION_NAMES)[number];

export interface SpriteGeometry {
  /** x, y, x, y and so on, in the texture's pixels from its top left. */
  positions: ArrayLike<number>;
  /** A pair for each vertex, from 0 to 1 across the texture. */
  uvs: ArrayLike<number>;
  /** Three for each triangle. By default, the vertices in order. */
  indices?: ArrayLike<number>;
  /** One for each vertex. */
  colors?: ArrayLike<Color>;
}

interface PackedGeometry {
  /** With the caller's own arrays. */
  given: Readonly<SpriteGeometry>;
  /** With those as they were when it was set. */
  drawn: SpriteGeometry;
  words: Uint32Array;
  indices: Uint32Array;
}

interface ModeState {
  mode: SpriteMode;
  settings: Float64Array;
  /** Where wasm has the settings, in the view of doubles. Zero in the simple mode. */
  at: number;
  geometry: PackedGeometry | null;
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

function sendGeometry(sprite: Node, { words, indices }: PackedGeometry): void {
  putMesh(words, indices);
  wasm.setSpriteMesh(sprite.$id, words.length / WORDS_PER_VERTEX, words.length, indices.length);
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

function packIndices(given: ArrayLike<number> | undefined, count: number): Uint32Array {
  const indices = given === undefined ? Uint32Array.from({ length: count }, (_, i) => i) : given;
  if (checkList(indices, 'indices', MAX_LENGTH).length % 3 !== 0) {
    const name = given ? 'The length of indices' : 'With no indices, the number of vertices';
    throw invalid(name, 'a multiple of 3', indices.length);
  }
  checkIndices(indices, count);
  return Uint32Array.from(indices);
}

function packGeometry(geometry: SpriteGeometry): PackedGeometry {
  const keys = ['positions', 'uvs', 'indices', 'colors'];
  const { positions, uvs, colors } = checkOptions(geometry, 'geometry', keys) as SpriteGeometry;
  const count = checkList(positions, 'positions', MAX_LENGTH).length / 2;
  if (!Number.isInteger(count)) throw invalid('The length of positions', 'even', positions.length);
  if (checkList(uvs, 'uvs', MAX_LENGTH).length !== 2 * count) {
    throw invalid('The length of uvs', `${2 * count}, like that of positions`, uvs.length);
  }
  if (colors !== undefined && checkList(colors, 'colors', MAX_LENGTH).length !== count) {
    throw invalid('The length of colors', `${count}, one for each vertex`, colors.length);
  }
  const words = new Uint32Array(count * WORDS_PER_VERTEX);
  const floats = new Float32Array(words.buffer);
  for (let i = 0, at = 0; i < count; i++, at += WORDS_PER_VERTEX) {
    for (let axis = 0; axis < 2; axis++) {
      floats[at + axis] = checkFinite(positions[2 * i + axis], 'Each of positions');
      floats[at + 2 + axis] = checkFinite(uvs[2 * i + axis], 'Each of uvs');
    }
    const argb = colors ? parseColor(colors[i], 'Each of colors') : -1;
    words[at + 4] = (argb & 0xff00ff00) | ((argb >> 16) & 0xff) | ((argb & 0xff) << 16);
  }
  return {
    given: Object.freeze({ ...geometry }),
    drawn: copyData(geometry),
    words,
    indices: packIndices(geometry.indices, count),
  };
}

export function setGeometry(sprite: Node, geometry: SpriteGeometry | null): void {
  if (isGone(sprite)) return;
  checkNotDrawing("change a sprite's geometry");
  const packed = geometry === null ? null : packGeometry(geometry);
  const state = edit(sprite);
  state.geometry = packed;
  if (state.mode !== 'mesh') return;
  if (packed) sendGeometry(sprite, packed);
  else setMode(sprite, 'mesh');
}
