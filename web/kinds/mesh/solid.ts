import { checkBoolean } from '../../core/checks.js';
import type { Bounds } from '../../core/points.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { Drawable, type DrawableProperties } from '../../core/scene/drawable.js';
import { NODE_PROPERTIES } from '../../core/scene/node-properties.js';
import type { Node } from '../../core/scene/node.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { result, wasm } from '../../core/wasm/runtime.js';

/** The options that a Mesh and a Model3D share. */
export interface SolidProperties extends DrawableProperties {
  castShadow?: boolean;
}

/** @internal */
export const SOLID_PROPERTIES = ['castShadow', ...NODE_PROPERTIES];

/** @internal The id of a mesh or a light, for a call that changes it. */
export function idToEdit(node: Node): number {
  checkAlive(node);
  checkNotDrawing('change a mesh or a light');
  return node.$id;
}

/** What meshes and models have in common. */
export abstract class Solid extends Drawable {
  #castShadow = false;

  protected constructor() {
    super();
    wasm.makeMesh(this.$id);
    this.castShadow = true;
  }

  /** Whether it casts a shadow from lights that have `shadows`. True by default. */
  get castShadow(): boolean {
    return this.#castShadow;
  }
  set castShadow(value: boolean) {
    if (isGone(this)) return;
    wasm.setCastsShadow(idToEdit(this), checkBoolean(value, 'castShadow'));
    this.#castShadow = value;
  }

  /** The box around its vertices as they are now, before its own position, turn and scale. */
  getLocalBox(): Bounds & {
    /** The z of the box's nearest face. */
    z: number;
    /** The box's extent along z. */
    depth: number;
  } {
    checkAlive(this);
    wasm.measureMesh(this.$id);
    const [x, y, z, right, bottom, back] = [0, 1, 2, 3, 4, 5].map((i) =>
      result(0) <= result(3) ? result(i) : 0,
    ) as [number, number, number, number, number, number];
    return { x, y, z, width: right - x, height: bottom - y, depth: back - z };
  }
}
