// The loaders whose code is fetched when one of them is first called.
import type { Model3D } from '../kinds/mesh/model-3d.js';
import type { ParticleConfig } from '../kinds/particles/particle-config.js';
import type { SceneData } from './save-scene.js';
import type { Node } from '../core/scene/node.js';
import type { Field } from '../kinds/text/bitmap-face.js';
import type { BitmapFont } from '../kinds/text/bitmap-font.js';
import { TEXTURE_OPTIONS, type TextureOptions } from '../core/textures/images.js';
import type { Texture } from '../core/textures/texture.js';
import type { TileMap } from '../kinds/tilemap/tile-map.js';
import { type LoadOptions, runLoader } from '../host/loading/load-options.js';

export interface LoadParticlesOptions extends LoadOptions, TextureOptions {
  /** To use in place of the file's own. */
  texture?: Texture | null;
}

export interface LoadTileMapOptions extends LoadOptions {
  /** `'nearest'` by default, which keeps tiles with clear corners from showing their seams. */
  filter?: 'linear' | 'nearest';
}

export interface LoadBitmapFontOptions extends LoadOptions, TextureOptions {
  /** For a distance field that the file does not declare. `range` is the texels that it spans. */
  distanceField?: Field['type'] | { type: Field['type']; range?: number };
}

const files = (): Promise<typeof import('./index.js')> => import('./index.js');

/**
 * Loads a BMFont file, in text, XML, JSON or binary, and its pages.
 *
 * @example
 * const label = new Label({ font: await loadBitmapFont('arcade.fnt'), text: 'READY' });
 */
export function loadBitmapFont(
  url: string | URL,
  options?: LoadBitmapFontOptions,
): Promise<BitmapFont> {
  return runLoader(
    'loadBitmapFont()',
    options,
    ['distanceField', ...TEXTURE_OPTIONS],
    async (given, job) => (await import('../kinds/text/read-bitmap-font.js')).readBitmapFont(url, given, job),
  );
}

/**
 * Loads a Particle Designer or Cocos emitter, as a property list or JSON, and its texture.
 *
 * @example
 * const config = await loadParticles('fire.plist');
 */
export function loadParticles(
  url: string | URL,
  options?: LoadParticlesOptions,
): Promise<ParticleConfig> {
  return runLoader(
    'loadParticles()',
    options,
    ['texture', ...TEXTURE_OPTIONS],
    async (given, job) => (await files()).readParticles(url, given, job),
  );
}

/**
 * Loads a Tiled map, as TMX or JSON, with its tilesets, templates and images.
 *
 * @example
 * const map = renderer.scene.addChild(await loadTileMap('level.tmx'));
 */
export function loadTileMap(url: string | URL, options?: LoadTileMapOptions): Promise<TileMap> {
  return runLoader('loadTileMap()', options, ['filter'], async ({ filter }, job) =>
    (await files()).readTileMap(url, filter, job),
  );
}

/**
 * Loads a glTF 2.0 model, as .gltf or .glb, with its buffers and images.
 *
 * @example
 * const fox = renderer.scene.addChild(await loadModel('fox.glb'));
 */
export function loadModel(url: string | URL, options?: LoadOptions): Promise<Model3D> {
  return runLoader('loadModel()', options, [], async (_, job) =>
    (await import('../kinds/mesh/gltf/read-model.js')).readModel(url, job),
  );
}

/** Loads what `saveScene` gave, from an address or as it is, and returns its root. */
export function loadScene(source: string | URL | SceneData, options?: LoadOptions): Promise<Node> {
  return runLoader('loadScene()', options, [], async (_, job) =>
    (await files()).readScene(source, job),
  );
}
