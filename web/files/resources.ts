// How a scene file describes what its nodes share: by address, or else by its settings.
import { isPlainObject, show } from '../core/checks.js';
import { BlurFilter, DropShadowFilter, GlowFilter } from '../core/filters/blur-filters.js';
import { ColorMatrixFilter } from '../core/filters/color-matrix-filter.js';
import { Effect } from '../core/materials/effect.js';
import { Material } from '../core/materials/material.js';
import { Geometry } from '../kinds/mesh/geometry.js';
import { BitmapFont } from '../kinds/text/bitmap-font.js';
import { Texture } from '../core/textures/texture.js';
import type { Values } from './node-kinds.js';

/** By their names in a file, with their properties. */
export const filterKinds = () =>
  ({
    BlurFilter: [BlurFilter, 'blur'],
    GlowFilter: [GlowFilter, 'blur', 'color', 'strength'],
    DropShadowFilter: [DropShadowFilter, 'blur', 'color', 'strength', 'offsetX', 'offsetY'],
    ColorMatrixFilter: [ColorMatrixFilter, 'hue', 'saturation', 'brightness', 'contrast', 'matrix'],
  }) as const;

// A number could be a value, so a texture's index is wrapped.
function describeUniforms(entries: [string, unknown][]): Values {
  return Object.fromEntries(
    entries.map(([name, value]) => [name, value instanceof Texture ? { texture: value } : value]),
  );
}

/**
 * Its entry in the file, in which other resources still stand for themselves, and the class that
 * loading would give it. Text in their place says why it has none.
 */
export function describeResource(resource: object): [Values, { prototype: object }] | string {
  if (resource instanceof Texture || resource instanceof BitmapFont) {
    const noun = resource instanceof Texture ? 'texture' : 'font';
    if (resource.destroyed) return `a ${noun} that has been destroyed`;
    if (!resource.$origin) return 'a texture from Texture.from(), which has no address';
    const duration =
      resource instanceof Texture && resource.$origin.type === 'crop' && resource.duration;
    return [{ ...resource.$origin, ...(duration && { duration }) }, resource.constructor];
  }
  if (resource instanceof Geometry) return [{ type: 'Geometry', ...resource.$origin }, Geometry];
  if (resource instanceof Effect) {
    const uniforms = describeUniforms(resource.$defaults);
    return [{ type: 'Effect', ...resource.$options, uniforms }, Effect];
  }
  if (resource instanceof Material) {
    const { effect, defines, uniforms } = resource;
    const values = describeUniforms(Object.entries(uniforms));
    return [{ type: 'Material', effect, defines, uniforms: values }, Material];
  }
  for (const [type, [Class, ...keys]] of Object.entries(filterKinds())) {
    if (!(resource instanceof Class)) continue;
    const values = keys.map((key) => [key, Reflect.get(resource, key) as unknown]);
    return [{ type, ...(Object.fromEntries(values) as Values) }, Class];
  }
  const isAtlas = isPlainObject(resource) && resource.type === 'atlas';
  return isAtlas ? [resource, Object] : `${show(resource)}, which is not data`;
}

/** From the root of its server, or relative to `base` if there is one. Null if it will not last. */
export function saveAddress(address: string, page: string, base?: string): string | null {
  const url = new URL(address);
  if (url.protocol === 'blob:') return null;
  const from = new URL(base ?? page);
  if (url.origin !== from.origin || url.origin === 'null') return address;
  if (base === undefined) return url.pathname + url.search;
  const folders = from.pathname.split('/').slice(0, -1);
  const steps = url.pathname.split('/');
  while (steps.length > 1 && folders[0] === steps[0])
    [folders, steps].forEach((all) => all.shift());
  const path = folders.map(() => '../').join('') + steps.join('/') + url.search;
  // A colon in the first step would make that a scheme.
  return /^[^/]*:/.test(path) ? `./${path}` : path;
}
