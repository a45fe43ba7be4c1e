// What every build exports, whatever kinds of node it has.
export type { Color } from './core/color.js';
export { QuadrilleError, type ErrorCode } from './core/errors.js';
export {
  BlurFilter,
  type BlurFilterProperties,
  DropShadowFilter,
  type DropShadowFilterProperties,
  GlowFilter,
  type GlowFilterProperties,
} from './core/filters/blur-filters.js';
export {
  ColorMatrixFilter,
  type ColorMatrixFilterProperties,
} from './core/filters/color-matrix-filter.js';
export type { Filter } from './core/filters/filter-list.js';
export {
  BackdropBlurFilter,
  type BackdropBlurFilterProperties,
  BloomFilter,
  type BloomFilterProperties,
} from './core/filters/light-filters.js';
export { OutlineFilter, type OutlineFilterProperties } from './core/filters/outline-filter.js';
export {
  ColorLookupFilter,
  type ColorLookupFilterProperties,
  NoiseFilter,
  type NoiseFilterProperties,
} from './core/filters/tone-filters.js';
export {
  DisplacementFilter,
  type DisplacementFilterProperties,
  PixelateFilter,
  type PixelateFilterProperties,
  ShockwaveFilter,
  type ShockwaveFilterProperties,
} from './core/filters/warp-filters.js';
export type { NodeEvent } from './core/input/node-event.js';
export type { AccessibleState } from './core/input/node-input.js';
export { liveColor, type LiveColor } from './core/live-color.js';
export type { BlendMode } from './core/materials/blend-mode.js';
export {
  type AttributeType,
  Effect,
  type EffectOptions,
  type PassOptions,
} from './core/materials/effect.js';
export type { Defines } from './core/materials/glsl.js';
export { Material, type MaterialOptions } from './core/materials/material.js';
export type { BlendFactor, BlendOptions, DepthOptions } from './core/materials/pass-state.js';
export type { UniformValue } from './core/materials/uniforms.js';
export type { HitArea } from './core/picking/hit-area.js';
export type { PickAllOptions } from './core/picking/pick-all.js';
export type { Bounds, Point, Point3D } from './core/points.js';
export {
  Camera,
  type CameraProperties,
  type CameraTarget,
  type FitOptions,
  type Margins,
  type ViewportOptions,
} from './core/renderer/camera.js';
export type { FollowOptions } from './core/renderer/follower.js';
export type {
  BreakReason,
  Capture,
  CapturedBatch,
  CapturedCommand,
  CapturedNode,
} from './core/renderer/capture.js';
export type { Renderer, RendererEvents } from './core/renderer/renderer.js';
export type { SnapshotOptions } from './core/renderer/snapshot-file.js';
export type { RendererStats } from './core/renderer/stats.js';
export type { DrawableProperties } from './core/scene/drawable.js';
export type { MaskMode } from './core/scene/isolation.js';
export type { ListenOptions, NodeEventType } from './core/scene/node-events.js';
export { NodeArray, type WritableNumbers } from './core/scene/node-array.js';
export type { NodeProperties } from './core/scene/node-properties.js';
export { Node } from './core/scene/node.js';
export type { Atlas } from './core/textures/atlas.js';
export type { GridOptions } from './core/textures/grid.js';
export type { TextureOptions } from './core/textures/images.js';
export type { TextureSource } from './core/textures/snapshot.js';
export { type Borders, Texture } from './core/textures/texture.js';
export type { AssetsOptions } from './files/assets/asset-options.js';
export type {
  AssetEntry,
  AssetLoader,
  AssetManifest,
  AssetPackManifest,
  AssetSource,
} from './files/assets/asset-types.js';
export { Assets } from './files/assets/assets.js';
export { loadAll } from './files/load-all.js';
export { loadScene } from './files/load-scene.js';
export type { Loadable, Loaded } from './files/loadable.js';
export { saveScene, type SaveSceneOptions, type SceneData } from './files/save-scene.js';
export type { Design } from './host/canvas/design.js';
export { createRenderer, type RendererOptions } from './host/canvas/create-renderer.js';
export { DomNode, type DomNodeProperties } from './host/dom/dom-node.js';
export { init, type InitOptions } from './host/init.js';
export { PanZoom, type PanZoomOptions } from './host/input/pan-zoom.js';
export type { FileOptions, FileType } from './host/loading/file-loader.js';
export { loadAtlas, type LoadAtlasOptions } from './host/loading/load-atlas.js';
export type { LoadOptions } from './host/loading/load-options.js';
export { loadTexture, type LoadTextureOptions } from './host/loading/load-texture.js';
