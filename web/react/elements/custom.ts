import { CustomNode as CustomNodeClass } from '../../kinds/custom/custom-node.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** Runs your own WebGL calls. */
export const CustomNode: ElementOf<typeof CustomNodeClass> = /* @__PURE__ */ defineElement(
  CustomNodeClass,
  { name: 'CustomNode' },
);
export type CustomNode = CustomNodeClass;
