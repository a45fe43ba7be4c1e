// `quadrille/react/spine`: elements for Spine figures, apart because they need Spine's runtime.
import { BakedSpine as BakedSpineClass } from './kinds/spine/baked-spine.js';
import { Spine as SpineClass } from './kinds/spine/spine.js';
import { defineElement } from './react/define-element.js';
import type { ElementOf } from './react/element-types.js';

/** A Spine figure. New `data` mounts it afresh. */
export const Spine: ElementOf<typeof SpineClass> = /* @__PURE__ */ defineElement(SpineClass, {
  name: 'Spine',
  fixed: ['data'],
});
export type Spine = SpineClass;

/** A Spine figure for crowds. New `data` mounts it afresh. */
export const BakedSpine: ElementOf<typeof BakedSpineClass> = /* @__PURE__ */ defineElement(
  BakedSpineClass,
  { name: 'BakedSpine', fixed: ['data'] },
);
export type BakedSpine = BakedSpineClass;
