import type { Entry, SavedKind, Values } from '../../core/saving/saved-kind.js';
import { readTextured, SAVED_TEXTURED, TEXTURED_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { readOptional } from '../../core/scene/columns.js';
import { column } from '../../core/wasm/runtime.js';
import { AnimatedSprite } from './animated-sprite.js';
import { Sprite } from './sprite.js';
import { drawnGeometry } from './sprite-geometry.js';
import { modeStateOf } from './sprite-mode.js';

const SPRITE_DEFAULTS = {
  ...TEXTURED_DEFAULTS,
  ...{ anchorX: null, anchorY: null, width: null, height: null, mode: 'simple', borders: null },
  ...{ tileOffsetX: 0, tileOffsetY: 0, tileScaleX: 1, tileScaleY: 1, geometry: null },
  ...{ fillDirection: 'right', fillStart: 0, fillAmount: 1 },
};

// What follows the texture must go on doing so.
function readSprite(sprite: Sprite): Values {
  return {
    attributes: readTextured(sprite).attributes,
    anchorX: readOptional(sprite, column.anchorX),
    anchorY: readOptional(sprite, column.anchorY),
    width: readOptional(sprite, column.width),
    height: readOptional(sprite, column.height),
    geometry: sprite.geometry && drawnGeometry(sprite, sprite.geometry),
    borders: Number.isNaN(modeStateOf(sprite).settings[0]) ? null : sprite.borders,
  };
}

function readFrames({ frames, animations, animation, texture }: AnimatedSprite): Values {
  // Given `animations` and nothing to show, a new sprite would take the first of them.
  if (frames.length === 0) return { frames: texture ? undefined : [], animation: null };
  // The program may have changed its lists since it chose from them.
  const listed = animation === null ? undefined : animations[animation];
  const isListed = listed?.length === frames.length && frames.every((one, i) => one === listed[i]);
  return { texture: null, ...(isListed ? { frames: undefined } : { animation: null }) };
}

/** To spread into the type of a class that extends Sprite. */
export const SAVED_SPRITE = { ...SAVED_TEXTURED, defaults: SPRITE_DEFAULTS, read: readSprite };

export const saved: SavedKind = {
  nodes: {
    Sprite: { ...SAVED_SPRITE, Class: Sprite },
    AnimatedSprite: {
      ...SAVED_SPRITE,
      Class: AnimatedSprite,
      defaults: {
        ...SPRITE_DEFAULTS,
        ...{ frames: undefined, animations: null, animation: null, frameIndex: 0 },
        ...{ playing: false, speed: 1, loop: true, fps: 12, frameTime: 0 },
      },
      read: (node: AnimatedSprite) => ({
        ...readSprite(node),
        ...readFrames(node),
        frameTime: node.$frameTime,
      }),
      otherKeys: [...SAVED_SPRITE.otherKeys, 'frameTime'],
      restore(node: AnimatedSprite, entry: Entry): void {
        SAVED_SPRITE.restore(node, entry);
        if ('frameTime' in entry) node.$frameTime = entry.frameTime as number;
      },
      resourceKeys: [...SAVED_SPRITE.resourceKeys, 'frames', 'animations'],
    },
  },
};
