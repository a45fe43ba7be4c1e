import { RenderTexture as RenderTextureClass } from '../../kinds/target/render-texture.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** Draws its children into a texture. A new `resolution` or `filter` mounts it afresh. */
export const RenderTexture: ElementOf<typeof RenderTextureClass> = /* @__PURE__ */ defineElement(
  RenderTextureClass,
  { name: 'RenderTexture', fixed: ['resolution', 'filter'] },
);
export type RenderTexture = RenderTextureClass;
