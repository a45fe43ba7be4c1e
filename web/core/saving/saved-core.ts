// What is saved of the core's own classes: plain nodes, textures, effects, materials and filters.
import { DomNode } from '../../host/dom/dom-node.js';
import { loadAnyImage } from '../../host/loading/images.js';
import { loadAtlas } from '../../host/loading/load-atlas.js';
import { show } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { BlurFilter, DropShadowFilter, GlowFilter } from '../filters/blur-filters.js';
import { ColorMatrixFilter } from '../filters/color-matrix-filter.js';
import { BackdropBlurFilter, BloomFilter } from '../filters/light-filters.js';
import { OutlineFilter } from '../filters/outline-filter.js';
import { ColorLookupFilter, NoiseFilter } from '../filters/tone-filters.js';
import { DisplacementFilter, PixelateFilter, ShockwaveFilter } from '../filters/warp-filters.js';
import { Effect } from '../materials/effect.js';
import { Material } from '../materials/material.js';
import { Node } from '../scene/node.js';
import type { Atlas } from '../textures/atlas.js';
import { Texture } from '../textures/texture.js';
import type { SavedKind, SavedResourceType, SavingScene, Values } from './saved-kind.js';
import { NODE_DEFAULTS } from './saved-nodes.js';

// A number could be a value, so a texture's index is wrapped.
function describeUniforms(entries: [string, unknown][]): Values {
  return Object.fromEntries(
    entries.map(([name, value]) => [name, value instanceof Texture ? { texture: value } : value]),
  );
}

function describeTexture(texture: Texture, scene: SavingScene): Values | string {
  if (texture.destroyed) return 'a texture that has been destroyed';
  const { $partOf } = texture;
  if ($partOf && scene.hasFileOf($partOf.node as Node)) return $partOf.origin;
  if (!texture.$origin) return 'a texture from Texture.from(), which has no address';
  const duration = texture.$origin.type === 'crop' && texture.duration;
  return { ...texture.$origin, ...(duration && { duration }) };
}

function findFrame({ atlas, name, slice, animation, step }: Values): Texture {
  const { slices, animations } = atlas as Atlas;
  if (name !== undefined) return (atlas as Atlas).get(name as string);
  const found = slices[slice as string] ?? animations[animation as string]?.[step as number];
  if (found) return found;
  throw new QuadrilleError('UNKNOWN_FRAME', `The atlas has no ${show(slice ?? animation)}.`);
}

function crop({ texture, ...numbers }: Values): Texture {
  const { x, y, width, height, duration } = numbers as Record<string, number>;
  const part = (texture as Texture).crop(x!, y!, width!, height!);
  part.$duration = duration! > 0 ? duration! : null;
  return part;
}

function savedFilter(Class: new (values: Values) => object, keys: string[]): SavedResourceType {
  return {
    Class,
    resourceKeys: ['texture'],
    describe: (filter) => Object.fromEntries(keys.map((key) => [key, Reflect.get(filter, key)])),
    create: (values) => new Class(values),
  };
}

export const savedCore: SavedKind = {
  nodes: {
    Node: { Class: Node, defaults: NODE_DEFAULTS },
    DomNode: {
      Class: DomNode,
      defaults: { ...NODE_DEFAULTS, anchorX: 0, anchorY: 0, space: 'local' },
      findUnsaved: ({ element }: DomNode) => element !== null && 'element is a part of the page',
    },
  },
  resources: {
    image: { Class: Texture, describe: describeTexture, load: loadAnyImage },
    atlas: {
      resourceKeys: ['texture'],
      load: (url, values, job) => loadAtlas(url, { ...values, ...job }),
    },
    frame: { resourceKeys: ['atlas'], create: findFrame },
    white: { create: () => Texture.white },
    crop: { resourceKeys: ['texture'], create: crop },
    Effect: {
      Class: Effect,
      describe: ({ $options, $defaults }: Effect) => ({
        ...$options,
        uniforms: describeUniforms($defaults),
      }),
      create: (values) => new Effect(values),
    },
    Material: {
      Class: Material,
      resourceKeys: ['effect'],
      describe: ({ effect, defines, uniforms, filterPadding }: Material) => ({
        effect,
        defines,
        ...(filterPadding !== (effect.$options.padding ?? 0) && { filterPadding }),
        uniforms: describeUniforms(Object.entries(uniforms)),
      }),
      create: ({ effect, ...options }) => new Material(effect as Effect, options),
    },
    BlurFilter: savedFilter(BlurFilter, ['blur']),
    OutlineFilter: savedFilter(OutlineFilter, ['thickness', 'color']),
    BloomFilter: savedFilter(BloomFilter, ['blur', 'threshold', 'strength']),
    BackdropBlurFilter: savedFilter(BackdropBlurFilter, ['blur']),
    DisplacementFilter: savedFilter(DisplacementFilter, [
      'texture',
      'scaleX',
      'scaleY',
      'offsetX',
      'offsetY',
      'textureScale',
    ]),
    ShockwaveFilter: savedFilter(ShockwaveFilter, [
      'centerX',
      'centerY',
      'radius',
      'width',
      'amplitude',
    ]),
    PixelateFilter: savedFilter(PixelateFilter, ['size']),
    NoiseFilter: savedFilter(NoiseFilter, ['amount', 'seed']),
    ColorLookupFilter: savedFilter(ColorLookupFilter, ['texture', 'amount']),
    GlowFilter: savedFilter(GlowFilter, ['blur', 'color', 'strength']),
    DropShadowFilter: savedFilter(DropShadowFilter, [
      'blur',
      'color',
      'strength',
      'offsetX',
      'offsetY',
    ]),
    ColorMatrixFilter: savedFilter(ColorMatrixFilter, [
      'hue',
      'saturation',
      'brightness',
      'contrast',
      'matrix',
    ]),
  },
};
