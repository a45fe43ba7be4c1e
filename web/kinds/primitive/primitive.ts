import {
  checkChoice,
  checkIndices,
  checkList,
  checkOptions,
  checkPositive,
  checkRange,
  invalid,
} from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { copyData } from '../../core/copy-data.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { Drawable, type DrawableProperties } from '../../core/scene/drawable.js';
import { NODE_PROPERTIES } from '../../core/scene/node-properties.js';
import { leaveNumber, wasm } from '../../core/wasm/runtime.js';
import { putMesh } from '../../core/wasm/scratch.js';
import { MAX_COORDINATE, PRIMITIVE_MODE_NAMES } from '../../generated/constants.js';

const MAX_LENGTH = 8_000_000;

/** How a Primitive joins its vertices, as in GL's draw modes. */
export type PrimitiveMode = (typeof PRIMITIVE_MODE_NAMES)[number];

/** The arrays that `primitive.setGeometry()` sets together. */
export interface PrimitiveGeometry {
  /** x, y, x, y and so on. */
  positions?: ArrayLike<number>;
  /** One colour for all the vertices, or one for each. White by default. */
  colors?: Color | ArrayLike<Color>;
  /** The order in which to use the vertices. With `null` they are used as given. */
  indices?: ArrayLike<number> | null;
}

/** Options for `new Primitive()`. Each sets the property of the same name. */
export interface PrimitiveProperties extends DrawableProperties, PrimitiveGeometry {
  mode?: PrimitiveMode;
  pointSize?: number;
}

const PROPERTIES = ['mode', 'positions', 'colors', 'indices', 'pointSize', ...NODE_PROPERTIES];

const REMEDY = 'To change several at once, use setGeometry().';

/** Vertices are floats, so they are counted from the middle of their range if that is far from zero. */
function originOf(positions: ArrayLike<number>, axis: number): number {
  let [low, high] = [Infinity, -Infinity];
  for (let i = axis; i < positions.length; i += 2) {
    const value = checkRange(positions[i], 'Each of positions', -MAX_COORDINATE, MAX_COORDINATE);
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return Math.abs(low) > 16 * (high - low) && low <= high ? (low + high) / 2 : 0;
}

/** It leaves their origin for the next call into wasm. */
function packVertices(positions: ArrayLike<number>, colors: Color | ArrayLike<Color>): Uint32Array {
  const count = checkList(positions, 'positions', MAX_LENGTH).length / 2;
  if (!Number.isInteger(count)) throw invalid('The length of positions', 'even', positions.length);
  const each = typeof colors === 'object' ? checkList(colors, 'colors', MAX_LENGTH) : null;
  if (each && each.length !== count) {
    const problem = `There are ${each.length} colors for ${count} vertices. ${REMEDY}`;
    throw new QuadrilleError('INVALID_VALUE', problem);
  }
  const all = each ? 0 : parseColor(colors, 'colors');

  const [x, y] = [originOf(positions, 0), originOf(positions, 1)];
  leaveNumber(x, 0);
  leaveNumber(y, 1);
  const words = new Uint32Array(count * 3);
  const floats = new Float32Array(words.buffer);
  for (let i = 0; i < count; i++) {
    floats[i * 3] = positions[i * 2]! - x;
    floats[i * 3 + 1] = positions[i * 2 + 1]! - y;
    words[i * 3 + 2] = each ? parseColor(each[i], 'Each of colors') : all;
  }
  return words;
}

/**
 * Points, one-pixel lines or triangles, with a colour at each vertex, in one draw call of their
 * own.
 *
 * @example
 * new Primitive({ mode: 'line-strip', positions: [0, 0, 50, 20, 100, 5], colors: 'lime' });
 */
export class Primitive extends Drawable {
  #mode: PrimitiveMode = 'triangles';
  #pointSize = 1;
  /** The caller's own arrays, which is what the properties read as. */
  #geometry: Required<PrimitiveGeometry> = { positions: [], colors: 0xffffff, indices: null };
  /** @internal The same, as they were when each was set. */
  $drawn: Required<PrimitiveGeometry> = copyData(this.#geometry);

  constructor(properties?: PrimitiveProperties) {
    super();
    wasm.makePrimitive(this.$id);
    this.$assign(
      properties,
      'new Primitive()',
      PROPERTIES,
      ['positions', 'colors', 'indices'],
      (geometry) => this.setGeometry(geometry),
    );
  }

  /** How the vertices are joined. `'triangles'` by default. */
  get mode(): PrimitiveMode {
    return this.#mode;
  }
  set mode(value: PrimitiveMode) {
    this.#setMode(value, this.#pointSize);
  }

  /** The size of a point in CSS pixels, at any zoom. 1 by default. */
  get pointSize(): number {
    return this.#pointSize;
  }
  set pointSize(value: number) {
    this.#setMode(this.#mode, value);
  }

  /** x, y, x, y and so on. The array is copied, so assign it again after you change it. */
  get positions(): ArrayLike<number> {
    return this.#geometry.positions;
  }
  set positions(positions: ArrayLike<number>) {
    this.#send({ positions });
  }

  /** One colour for all vertices, or one for each. White by default. */
  get colors(): Color | ArrayLike<Color> {
    return this.#geometry.colors;
  }
  set colors(colors: Color | ArrayLike<Color>) {
    this.#send({ colors });
  }

  /** The order in which to use the vertices, or `null` to use them as they are listed. */
  get indices(): ArrayLike<number> | null {
    return this.#geometry.indices;
  }
  set indices(indices: ArrayLike<number> | null) {
    this.#send({ indices });
  }

  /** Sets arrays that must agree with each other, such as when the number of vertices changes. */
  setGeometry(geometry: PrimitiveGeometry): void {
    checkAlive(this);
    const given = checkOptions(geometry, 'setGeometry()', Object.keys(this.#geometry));
    this.#send(Object.fromEntries(Object.entries(given).filter(([, one]) => one !== undefined)));
  }

  #setMode(mode: PrimitiveMode, pointSize: number): void {
    if (isGone(this)) return;
    wasm.setPrimitiveMode(
      this.$id,
      checkChoice(mode, 'mode', PRIMITIVE_MODE_NAMES),
      checkPositive(pointSize, 'pointSize', 1024),
    );
    this.#mode = mode;
    this.#pointSize = pointSize;
  }

  #send(changes: PrimitiveGeometry): void {
    if (isGone(this)) return;
    const geometry = { ...this.$drawn, ...changes };
    const vertices = packVertices(geometry.positions, geometry.colors);
    const indices =
      geometry.indices === null ? [] : checkList(geometry.indices, 'indices', MAX_LENGTH);
    const count = vertices.length / 3;
    checkIndices(indices, count, ` ${REMEDY}`);
    // An empty list of indices draws nothing, where no list draws everything.
    const used = geometry.indices && indices.length === 0 ? 0 : count;
    putMesh(vertices, indices);
    wasm.setPrimitiveGeometry(this.$id, used, indices.length);
    Object.assign(this.#geometry, changes);
    Object.assign(this.$drawn, copyData(changes));
  }
}
