import { Node as NodeClass } from '../../core/scene/node.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** A group, which draws nothing itself. */
export const Node: ElementOf<typeof NodeClass> = /* @__PURE__ */ defineElement(NodeClass, {
  name: 'Node',
});
export type Node = NodeClass;
