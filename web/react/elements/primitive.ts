import { Primitive as PrimitiveClass } from '../../kinds/primitive/primitive.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** Points, one-pixel lines or triangles, with a colour at each vertex. */
export const Primitive: ElementOf<typeof PrimitiveClass> = /* @__PURE__ */ defineElement(
  PrimitiveClass,
  { name: 'Primitive' },
);
export type Primitive = PrimitiveClass;
