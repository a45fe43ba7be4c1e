// What is saved of each kind of node: the properties that differ from these.
import { RenderNode } from '../kinds/assembled/render-node.js';
import { INPUT_DEFAULTS } from '../core/input/node-input.js';
import { Billboard } from '../kinds/mesh/billboard.js';
import { Light, LIGHT_DEFAULTS } from '../kinds/mesh/light.js';
import { Mesh } from '../kinds/mesh/mesh.js';
import { Model3D } from '../kinds/mesh/model-3d.js';
import { AnimatedSprite } from '../kinds/sprite/animated-sprite.js';
import { ClippingNode } from '../kinds/clip/clipping-node.js';
import { CustomNode } from '../kinds/custom/custom-node.js';
import { MotionStreak } from '../kinds/streak/motion-streak.js';
import { Primitive } from '../kinds/primitive/primitive.js';
import { RenderTexture } from '../kinds/target/render-texture.js';
import { SpriteBatchNode } from '../kinds/batch/sprite-batch-node.js';
import { ParticleBatchNode } from '../kinds/particles/particle-batch-node.js';
import { ParticleSystem } from '../kinds/particles/particle-system.js';
import { readOptional } from '../core/scene/columns.js';
import { Node } from '../core/scene/node.js';
import { Sprite } from '../kinds/sprite/sprite.js';
import { modeStateOf } from '../kinds/sprite/sprite-mode.js';
import type { Textured } from '../core/scene/textured.js';
import { DrawNode } from '../kinds/shape/draw-node.js';
import { LayerColor } from '../kinds/shape/layer-color.js';
import { Label } from '../kinds/text/label.js';
import { DEFAULT_STYLE } from '../kinds/text/label-style.js';
import { TileMap } from '../kinds/tilemap/tile-map.js';
import { TileMapLayer } from '../kinds/tilemap/tile-map-layer.js';
import { column } from '../core/wasm/runtime.js';

export type Values = Record<string, unknown>;

/** `read` gives the values that no property of the same name has as they should be saved. */
export interface Kind {
  Class: { prototype: Node };
  defaults: Values;
  read?: (node: never) => Values;
}

const NODE = {
  ...{ name: '', x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1, skewX: 0, skewY: 0 },
  ...{ z: 0, rotationX: 0, rotationY: 0, scaleZ: 1 },
  ...{ opacity: 1, tint: 0xffffff, visible: true, filters: null },
  ...{ localZOrder: 0, globalZOrder: null, cullingMask: null },
  ...INPUT_DEFAULTS,
};
const DRAWABLE = { ...NODE, blendMode: 'normal' };
const TEXTURED = { ...DRAWABLE, texture: null, material: null, attributes: null };
const SPRITE = {
  ...TEXTURED,
  ...{ anchorX: null, anchorY: null, width: null, height: null, mode: 'simple', borders: null },
  ...{ tileOffsetX: 0, tileOffsetY: 0, tileScaleX: 1, tileScaleY: 1, geometry: null },
  ...{ fillDirection: 'right', fillStart: 0, fillAmount: 1 },
};

function readTextured(node: Textured): Values {
  const names = node.material?.effect.$attributes.map(({ name }) => name) ?? [];
  return { attributes: Object.fromEntries(names.map((name) => [name, node.getAttribute(name)])) };
}

// What follows the texture must go on doing so.
function readSprite(sprite: Sprite): Values {
  const sizes = (['anchorX', 'anchorY', 'width', 'height'] as const).map((name) => [
    name,
    readOptional(sprite, column[name]),
  ]);
  return {
    ...readTextured(sprite),
    ...(Object.fromEntries(sizes) as Values),
    geometry: modeStateOf(sprite).geometry?.drawn ?? null,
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

// The artist may go on to move the map's origin and to renumber its tiles.
function readMap(map: TileMap): Values {
  const numbered = map.layers.some((layer) => layer.$isEdited) ? map.tilesets : [];
  const tilesets = numbered.map(({ name, firstGid, columns }) => ({ name, firstGid, columns }));
  return { ...map.$origin, cellOrigin: map.$cellOrigin, tilesets };
}

/** By their names in a file. Each comes before those that it extends. */
export const nodeKinds = (): Record<string, Kind> => ({
  AnimatedSprite: {
    Class: AnimatedSprite,
    defaults: {
      ...SPRITE,
      ...{ frames: undefined, animations: null, animation: null, frameIndex: 0 },
      ...{ playing: false, speed: 1, loop: true, fps: 12 },
    },
    read: (node: AnimatedSprite) => ({ ...readSprite(node), ...readFrames(node) }),
  },
  Billboard: { Class: Billboard, defaults: SPRITE, read: readSprite },
  Mesh: {
    Class: Mesh,
    defaults: { ...DRAWABLE, geometry: null, material: null, texture: null, castShadow: true },
  },
  Model3D: {
    Class: Model3D,
    defaults: {
      ...DRAWABLE,
      url: '',
      castShadow: true,
      speed: 1,
      animation: null,
      time: 0,
      loop: true,
      playing: false,
    },
    read: ({ $asset }: Model3D) => ({ url: $asset.url }),
  },
  Light: {
    Class: Light,
    defaults: { ...NODE, ...LIGHT_DEFAULTS, type: undefined, lightType: 'directional' },
    read: ({ type }: Light) => ({ type: undefined, lightType: type }),
  },
  Sprite: { Class: Sprite, defaults: SPRITE, read: readSprite },
  Label: { Class: Label, defaults: { ...DRAWABLE, ...DEFAULT_STYLE }, read: Label.$styleOf },
  DrawNode: {
    Class: DrawNode,
    defaults: { ...DRAWABLE, operations: null },
    read: (node: DrawNode) => ({ operations: node.$recipes() }),
  },
  LayerColor: {
    Class: LayerColor,
    defaults: { ...DRAWABLE, color: 0xffffff, gradient: null, width: null, height: null },
    read: (node: LayerColor) => ({ gradient: node.$drawnGradient }),
  },
  Primitive: {
    Class: Primitive,
    defaults: {
      ...DRAWABLE,
      ...{ mode: 'triangles', pointSize: 1, positions: null, colors: 0xffffff, indices: undefined },
    },
    read: ({ $drawn }: Primitive) => ({ ...$drawn, indices: $drawn.indices ?? undefined }),
  },
  ClippingNode: {
    Class: ClippingNode,
    defaults: { ...NODE, rect: null, stencil: null, alphaThreshold: 0.5, inverted: false },
    read: ({ rect }: ClippingNode) => ({ rect: rect && { ...rect } }),
  },
  RenderTexture: {
    Class: RenderTexture,
    defaults: {
      ...NODE,
      ...{ width: 0, height: 0, resolution: 1, filter: undefined, autoUpdate: true, clear: true },
    },
    read: (node: RenderTexture) => ({ filter: node.$filter }),
  },
  MotionStreak: {
    Class: MotionStreak,
    defaults: { ...TEXTURED, width: 16, fadeTime: 0.5, minSegment: 2, taper: true, space: null },
    read: readTextured,
  },
  ParticleSystem: {
    Class: ParticleSystem,
    defaults: { ...TEXTURED, config: null, seed: null, emitting: true, blendFunction: null },
    read: readTextured,
  },
  TileMap: {
    Class: TileMap,
    defaults: {
      ...NODE,
      url: '',
      filter: 'nearest',
      parallax: true,
      cellOrigin: null,
      tilesets: null,
    },
    read: readMap,
  },
  TileMapLayer: {
    Class: TileMapLayer,
    defaults: { ...NODE, parallaxX: 1, parallaxY: 1, tiles: null },
    read: (layer: TileMapLayer) => ({ tiles: layer.$edits() }),
  },
  RenderNode: { Class: RenderNode, defaults: TEXTURED, read: readTextured },
  CustomNode: { Class: CustomNode, defaults: NODE },
  SpriteBatchNode: { Class: SpriteBatchNode, defaults: NODE },
  ParticleBatchNode: { Class: ParticleBatchNode, defaults: NODE },
  Node: { Class: Node, defaults: NODE },
});
