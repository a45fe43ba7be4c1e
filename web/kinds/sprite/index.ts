export {
  AnimatedSprite,
  type AnimatedSpriteProperties,
  type AnimationEvent,
} from './animated-sprite.js';
export type { FillDirection, SpriteGeometry, SpriteMode } from './sprite-mode.js';
export { Sprite, type SpriteProperties } from './sprite.js';
