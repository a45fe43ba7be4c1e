import { checkBoolean } from '../../core/checks.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { Drawable, DRAWABLE_PROPERTIES, type DrawableProperties } from '../../core/scene/drawable.js';
import { setKind } from '../../core/scene/wrappers.js';
import type { Bounds } from '../../core/points.js';
import { result, wasm } from '../../core/wasm/runtime.js';
import { Order, order } from './orders.js';

export interface SolidProperties extends DrawableProperties {
  castShadow?: boolean;
}

/** @internal */
export const SOLID_PROPERTIES = ['castShadow', ...DRAWABLE_PROPERTIES];

/** What meshes and models have in common. */
export abstract class Solid extends Drawable {
  #castShadow = false;

  protected constructor() {
    super();
    setKind(this, 'mesh');
    this.castShadow = true;
  }

  /** Whether it shades others from a light that has `shadows`. */
  get castShadow(): boolean {
    return this.#castShadow;
  }
  set castShadow(value: boolean) {
    if (isGone(this)) return;
    order(Order.SetCastsShadow, this, Number(checkBoolean(value, 'castShadow')));
    this.#castShadow = value;
  }

  /** The box around its vertices as they are now, before its own position, turn and scale. */
  getLocalBox(): Bounds & { z: number; depth: number } {
    checkAlive(this);
    wasm.orderMeshes(Order.Measure, this.$id, 0, 0);
    const [x, y, z, right, bottom, back] = [0, 1, 2, 3, 4, 5].map((i) =>
      result(0) <= result(3) ? result(i) : 0,
    ) as [number, number, number, number, number, number];
    return { x, y, z, width: right - x, height: bottom - y, depth: back - z };
  }
}
