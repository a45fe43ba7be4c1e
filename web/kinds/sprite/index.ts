export {
  AnimatedSprite,
  type AnimatedSpriteProperties,
  type AnimationEvent,
} from './animated-sprite.js';
export type { SpriteGeometry } from './sprite-geometry.js';
export type { FillDirection, SpriteMode } from './sprite-mode.js';
export { Sprite, type SpriteProperties } from './sprite.js';
