import { AnimatedSprite as AnimatedSpriteClass } from '../../kinds/sprite/animated-sprite.js';
import { Sprite as SpriteClass } from '../../kinds/sprite/sprite.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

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
