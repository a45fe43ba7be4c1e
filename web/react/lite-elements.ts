// The elements that both builds have. Each name is also the type of its node, for refs.
import { Node as NodeClass } from '../core/scene/node.js';
import { ClippingNode as ClippingNodeClass } from '../kinds/clip/clipping-node.js';
import { ScrollView as ScrollViewClass } from '../kinds/clip/scroll-view.js';
import { AnimatedSprite as AnimatedSpriteClass } from '../kinds/sprite/animated-sprite.js';
import { Sprite as SpriteClass } from '../kinds/sprite/sprite.js';
import { defineElement } from './define-element.js';
import type { ElementOf } from './element-types.js';

/** A group, which draws nothing itself. */
export const Node: ElementOf<typeof NodeClass> = /* @__PURE__ */ defineElement(NodeClass, {
  name: 'Node',
});
export type Node = NodeClass;

/** Draws a texture. */
export const Sprite: ElementOf<typeof SpriteClass> = /* @__PURE__ */ defineElement(SpriteClass, {
  name: 'Sprite',
});
export type Sprite = SpriteClass;

/** Shows frames in turn. Equal `frames` in a new array do not start it over. */
export const AnimatedSprite: ElementOf<typeof AnimatedSpriteClass> = /* @__PURE__ */ defineElement(
  AnimatedSpriteClass,
  { name: 'AnimatedSprite' },
);
export type AnimatedSprite = AnimatedSpriteClass;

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
