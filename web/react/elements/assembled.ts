import { RenderNode as RenderNodeClass } from '../../kinds/assembled/render-node.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** Draws what its `assembler` makes. */
export const RenderNode: ElementOf<typeof RenderNodeClass> = /* @__PURE__ */ defineElement(
  RenderNodeClass,
  { name: 'RenderNode' },
);
export type RenderNode = RenderNodeClass;
