import { ClippingNode as ClippingNodeClass } from '../../kinds/clip/clipping-node.js';
import { ScrollView as ScrollViewClass } from '../../kinds/clip/scroll-view.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** Shows its children only inside `rect`, or inside the child that has `attach="stencil"`. */
export const ClippingNode: ElementOf<typeof ClippingNodeClass> = /* @__PURE__ */ defineElement(
  ClippingNodeClass,
  { name: 'ClippingNode' },
);
export type ClippingNode = ClippingNodeClass;

/** A clip whose children scroll. */
export const ScrollView: ElementOf<typeof ScrollViewClass> = /* @__PURE__ */ defineElement(
  ScrollViewClass,
  { name: 'ScrollView' },
);
export type ScrollView = ScrollViewClass;
