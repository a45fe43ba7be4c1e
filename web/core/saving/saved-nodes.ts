// What is saved of the classes that every kind's nodes extend.
import { INPUT_DEFAULTS } from '../input/node-input.js';
import { ISOLATION_DEFAULTS } from '../scene/isolation.js';
import type { Shaded } from '../scene/shaded.js';
import type { Entry, Values } from './saved-kind.js';

export const NODE_DEFAULTS = {
  ...{ name: '', x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1, skewX: 0, skewY: 0 },
  ...{ z: 0, rotationX: 0, rotationY: 0, scaleZ: 1, pivotX: 0, pivotY: 0, timeScale: 1 },
  ...{ opacity: 1, tint: 0xffffff, visible: true, filters: null },
  ...{ localZOrder: 0, globalZOrder: null, cullingMask: null },
  blendMode: 'normal',
  ...ISOLATION_DEFAULTS,
  ...INPUT_DEFAULTS,
};

export const TEXTURED_DEFAULTS = {
  ...NODE_DEFAULTS,
  texture: null,
  material: null,
  attributes: null,
};

export function readTextured(node: Shaded): Values {
  if (!node.material) return { attributes: null };
  const names = node.material.effect.$attributes.map(({ name }) => name);
  return { attributes: Object.fromEntries(names.map((name) => [name, node.getAttribute(name)])) };
}

/** To spread into the type of a node that has a texture, a material and attributes. */
export const SAVED_TEXTURED = {
  read: readTextured,
  resourceKeys: ['texture', 'material'],
  otherKeys: ['attributes'],
  restore(node: Shaded, { attributes = {} }: Entry): void {
    for (const [name, value] of Object.entries(attributes as Values)) {
      node.setAttribute(name, value as number);
    }
  },
};
