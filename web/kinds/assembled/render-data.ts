import { invalid, listNames, show } from '../../core/checks.js';
import type { Color } from '../../core/color.js';
import { QuadrilleError } from '../../core/errors.js';
import { gatherVector } from '../../core/materials/values.js';
import { drawing } from '../../core/wasm/drawing.js';
import { heap, wasm } from '../../core/wasm/runtime.js';
import { READING } from '../../generated/constants.js';
import { type Field, SCALARS, VertexFormat } from './vertex-format.js';

const MAX_VERTICES = 1_000_000;
const MAX_TRIANGLES = 2_000_000;

type Views = InstanceType<(typeof SCALARS)[number]>[];

function outOfRange(what: string, index: unknown, count: number, things: string): QuadrilleError {
  return new QuadrilleError(
    'INDEX_OUT_OF_RANGE',
    `${what} is ${show(index)}, and there are ${count} ${things}. Call data.resize() with the ` +
      'numbers that you need first.',
  );
}

function checkCount(count: number, name: string, max: number): void {
  if (count >>> 0 !== count || count > max)
    throw invalid(name, `a whole number up to ${max}`, count);
}

/** All of an array is copied to wasm, since a part of it would be garbage. So it must not be vast. */
function withRoom(words: Uint32Array, kept: number, needed: number): Uint32Array {
  if (needed <= words.length && words.length <= 4 * needed + 256)
    return words.fill(0, kept, needed);
  const resized = new Uint32Array(kept === 0 ? needed : Math.ceil(needed * 1.5));
  resized.set(words.subarray(0, Math.min(kept, needed)));
  return resized;
}

/** The components of the attribute that is being set. */
const parts = new Float64Array(4);

/** What one of them is stored as, in a field of integers. */
function toStored(field: Field, component: number): number {
  const { min, max } = field;
  const value = parts[component]!;
  if (field.reading !== READING.integer) {
    // A little outside is rounding, or an easing that overshoots. Far outside is 0 to 255.
    if (Math.abs(value) < 2) return Math.round(Math.max(min, Math.min(max, value * max)));
    throw invalid(`The attribute ${field.name}`, `numbers from ${Math.sign(min)} to 1`, value);
  }
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalid(`The attribute ${field.name}`, `whole numbers from ${min} to ${max}`, value);
}

/** The vertices and triangles of one RenderNode. They last from one call to the next. */
export class RenderData {
  /** The layout of its vertices, which is its assembler's `format`. */
  readonly format: VertexFormat;
  /** @internal Since it was last sent. */
  $changed = true;

  /** In words. An offset is -1 if the format has no such `vec2`. */
  readonly #stride: number;
  readonly #positionAt: number;
  readonly #uvAt: number;
  /** Since it was last sent. Only that can leave a triangle without its vertex. */
  #wasResized = false;
  #vertexCount = 0;
  #triangleCount = 0;
  #words: Uint32Array = new Uint32Array(0);
  #floats: Float32Array = new Float32Array(0);
  #views: Views = [];
  #indices: Uint32Array = new Uint32Array(0);

  /** @internal */
  constructor(format: VertexFormat) {
    this.format = format;
    const offsetOfPair = (name: string): number =>
      format.attributes[name] === 'vec2' ? format.$fields[name]!.offset : -1;
    this.#stride = format.stride / 4;
    this.#positionAt = offsetOfPair('position');
    this.#uvAt = offsetOfPair('uv');
  }

  /** The number of vertices, as `resize` set it. */
  get vertexCount(): number {
    return this.#vertexCount;
  }

  /** The number of triangles, as `resize` set it. */
  get triangleCount(): number {
    return this.#triangleCount;
  }

  /**
   * Sets the numbers of vertices and triangles, and keeps the values that fit. New values are zero,
   * except the standard format's colour, which is white.
   */
  resize(vertexCount: number, triangleCount: number): void {
    checkCount(vertexCount, 'The number of vertices', MAX_VERTICES);
    checkCount(triangleCount, 'The number of triangles', MAX_TRIANGLES);
    if (vertexCount === this.#vertexCount && triangleCount === this.#triangleCount) return;
    this.#edit();
    this.#wasResized = true;
    const stride = this.#stride;
    const words = withRoom(this.#words, this.#vertexCount * stride, vertexCount * stride);
    if (words !== this.#words) this.#adopt(words);
    if (this.format === VertexFormat.standard) {
      for (let i = this.#vertexCount; i < vertexCount; i++) words[(i + 1) * stride - 1] = -1;
    }
    this.#indices = withRoom(this.#indices, this.#triangleCount * 3, triangleCount * 3);
    this.#vertexCount = vertexCount;
    this.#triangleCount = triangleCount;
  }

  /** Sets one attribute of one vertex. One of three or four components can be given a colour. */
  set(name: string, vertex: number, x: number, y?: number, z?: number, w?: number): void;
  set(name: string, vertex: number, value: ArrayLike<number> | Color): void;
  set(name: string, vertex: number, x: unknown, y?: number, z?: number, w?: number): void {
    // Most calls end here, and this is small enough to be inlined.
    const at = name === 'position' ? this.#positionAt : name === 'uv' ? this.#uvAt : -1;
    const isPair = Number.isFinite(x) && Number.isFinite(y) && z === undefined && w === undefined;
    if (at < 0 || !isPair || !this.#hasVertex(vertex) || !drawing.active) {
      this.#setAny(name, vertex, x, y, z, w);
      return;
    }
    this.$changed = true;
    this.#floats[at + vertex * this.#stride] = x as number;
    this.#floats[at + vertex * this.#stride + 1] = y!;
  }

  #setAny(name: string, vertex: number, x: unknown, y?: number, z?: number, w?: number): void {
    const field = this.format.$fields[name];
    const count = w !== undefined ? 4 : z !== undefined ? 3 : y !== undefined ? 2 : 1;
    if (
      field?.count !== count ||
      !this.#hasVertex(vertex) ||
      !Number.isFinite(x) ||
      (count > 1 && !Number.isFinite(y)) ||
      (count > 2 && !Number.isFinite(z)) ||
      (count > 3 && !Number.isFinite(w))
    ) {
      this.#setSlowly(name, vertex, [x, y, z, w]);
      return;
    }
    // Through an array, so that no fraction is boxed on its way to a call that is not inlined.
    parts[0] = x as number;
    if (count > 1) parts[1] = y!;
    if (count > 2) parts[2] = z!;
    if (count > 3) parts[3] = w!;
    this.#store(field, vertex);
  }

  /** Joins three vertices. They are clockwise on the front, if the material culls. */
  setTriangle(triangle: number, a: number, b: number, c: number): void {
    const exists = triangle >>> 0 === triangle && triangle < this.#triangleCount;
    const hasCorners = this.#hasVertex(a) && this.#hasVertex(b) && this.#hasVertex(c);
    if (!exists || !hasCorners || !drawing.active) this.#refuseTriangle(exists, triangle, a, b, c);
    this.$changed = true;
    const indices = this.#indices;
    indices[3 * triangle] = a;
    indices[3 * triangle + 1] = b;
    indices[3 * triangle + 2] = c;
  }

  #refuseTriangle(exists: boolean, triangle: number, ...corners: number[]): void {
    if (!exists)
      throw outOfRange('The index of a triangle', triangle, this.#triangleCount, 'triangles');
    this.#edit();
    for (const corner of corners) this.#checkVertex(corner);
  }

  /** @internal Makes it the node's geometry, unless a triangle has lost a vertex to a resize. */
  $send(node: number): void {
    const count = 3 * this.#triangleCount;
    for (let i = 0; this.#wasResized && i < count; i++) this.#checkVertex(this.#indices[i]!);
    const format = this.format.$address();
    const words = this.#words;
    const at = wasm.scratchAddress(words.length + this.#indices.length) >> 2;
    heap.u32.set(words, at);
    heap.u32.set(this.#indices, at + words.length);
    wasm.setVertices(node, format, this.#vertexCount, words.length, count);
    this.$changed = this.#wasResized = false;
  }

  #edit(): void {
    this.$changed = true;
    if (drawing.active) return;
    throw new QuadrilleError(
      'INVALID_VALUE',
      "An assembler's data can be written only during updateRenderData() or fillBuffers(), with no " +
        'await. Call node.markDirty(), and write it there.',
    );
  }

  #adopt(words: Uint32Array): void {
    const buffer = words.buffer as ArrayBuffer;
    this.#words = words;
    this.#floats = new Float32Array(buffer);
    this.#views = SCALARS.map((View) => new View(buffer));
  }

  #hasVertex(vertex: number): boolean {
    return vertex >>> 0 === vertex && vertex < this.#vertexCount;
  }

  #checkVertex(vertex: number): void {
    if (this.#hasVertex(vertex)) return;
    throw outOfRange('The index of a vertex', vertex, this.#vertexCount, 'vertices');
  }

  #store(field: Field, vertex: number): void {
    this.#edit();
    const at = field.offset + vertex * field.stride;
    for (let i = 0; i < field.count; i++) {
      if (field.reading === READING.float) this.#floats[at + i] = parts[i]!;
      else this.#views[field.scalar]![at + i] = toStored(field, i);
    }
  }

  #setSlowly(name: string, vertex: number, given: unknown[]): void {
    const field = this.format.$fields[name];
    if (!field) {
      throw new QuadrilleError(
        'UNKNOWN_ATTRIBUTE',
        `The VertexFormat has no ${show(name)}. ${listNames(Object.keys(this.format.$fields))}`,
      );
    }
    this.#checkVertex(vertex);
    const premultiplied = this.format !== VertexFormat.standard;
    parts.set(gatherVector(given, field.count, `The attribute ${name}`, premultiplied));
    this.#store(field, vertex);
  }
}
