import { VALUE_STRIDE } from '../../generated/constants.js';
import { invalid, listNames, show } from '../checks.js';
import type { Color } from '../color.js';
import { QuadrilleError } from '../errors.js';
import { Material } from '../materials/material.js';
import { noteStages } from '../materials/stages.js';
import { gatherVector } from '../materials/values.js';
import { checkNotDrawing } from '../wasm/drawing.js';
import { flag, heap, wasm } from '../wasm/runtime.js';
import { isGone, markDirty } from './columns.js';
import { Drawable, type DrawableProperties } from './drawable.js';
import { NODE_PROPERTIES } from './node-properties.js';

export interface ShadedProperties extends DrawableProperties {
  material?: Material | null;
}

/** @internal */
export const SHADED_PROPERTIES = ['material', ...NODE_PROPERTIES] as const;

/** The index of an attribute's first float in the heap, and its size. */
function locate(node: Shaded, name: string): [at: number, size: number] {
  const places = node.$material?.$places;
  const place = places?.[name];
  if (place !== undefined) return [node.$values + (place & ~3), (place & 3) + 1];
  const problem = places
    ? `The material's effect has no attribute ${show(name)}. ${listNames(Object.keys(places))}`
    : `The node has no material, so it has no attribute ${show(name)}. Set \`material\` first.`;
  throw new QuadrilleError('UNKNOWN_ATTRIBUTE', problem);
}

function setSlowly(node: Shaded, name: string, ...parts: unknown[]): void {
  if (isGone(node)) return;
  const [at, size] = locate(node, name);
  const values = gatherVector(parts, size, `The attribute ${name}`);
  for (let i = 0; i < size; i++) heap.f32[at + i * VALUE_STRIDE] = values[i]!;
  markDirty(node, flag.values);
}

/** What the nodes that take a material have in common. */
export abstract class Shaded extends Drawable {
  /** @internal */
  $material: Material | null = null;
  /** @internal With a material, the index of the node's first value in the view of floats. */
  $values = 0;

  /** `null` is the built-in shader. Another material starts the node's attributes at zero. */
  get material(): Material | null {
    return this.$material;
  }
  set material(value: Material | null) {
    if (value !== null && !(value instanceof Material)) {
      throw invalid('material', 'null or a Material, as in new Material(effect)', value);
    }
    if (isGone(this) || value === this.$material) return;
    checkNotDrawing("change a node's material");
    this.$values = wasm.setMaterial(this.$id, value ? value.$values.id : 0) >> 2;
    this.$material = value;
    if (value) noteStages(value.effect.$stages);
  }

  /**
   * Sets this node's value of an attribute that its material's effect declares. A vector can also
   * be given as one array, and a vec3 or vec4 as a colour.
   */
  setAttribute(name: string, x: number, y?: number, z?: number, w?: number): void;
  setAttribute(name: string, value: ArrayLike<number> | Color): void;
  // It stays small enough to be inlined, or every fraction passed to it would be boxed.
  setAttribute(name: string, x: unknown, y?: number, z?: number, w?: number): void {
    const place = this.$material?.$places[name];
    const last = w !== undefined ? 3 : z !== undefined ? 2 : y !== undefined ? 1 : 0;
    if (
      place === undefined ||
      (place & 3) !== last ||
      this.$id === 0 ||
      !Number.isFinite(x) ||
      (last > 0 && !Number.isFinite(y)) ||
      (last > 1 && !Number.isFinite(z)) ||
      (last > 2 && !Number.isFinite(w))
    ) {
      setSlowly(this, name, x, y, z, w);
      return;
    }
    const { f32 } = heap;
    let at = this.$values + place - last;
    f32[at] = x as number;
    if (last > 0) f32[(at += VALUE_STRIDE)] = y!;
    if (last > 1) f32[(at += VALUE_STRIDE)] = z!;
    if (last > 2) f32[at + VALUE_STRIDE] = w!;
    markDirty(this, flag.values);
  }

  /** A number for a float, and otherwise a new array. They are 32-bit floats. */
  getAttribute<Value extends number | number[] = number>(name: string): Value;
  getAttribute(name: string): number | number[] {
    const [at, size] = locate(this, name);
    const read = (i: number): number => (isGone(this) ? 0 : heap.f32[at + i * VALUE_STRIDE]!);
    const values = Array.from({ length: size }, (_, i) => read(i));
    return size === 1 ? values[0]! : values;
  }
}
