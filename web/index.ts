export type { Color } from './color.js';
export { QuadrilleError, type ErrorCode } from './errors.js';
export { liveColor, type LiveColor } from './live-color.js';
export { loadAll, type Loadable, type Loaded } from './loaders/load-all.js';
export { loadAtlas, type LoadAtlasOptions } from './loaders/load-atlas.js';
export { loadTexture, type LoadTextureOptions } from './loaders/load-texture.js';
export type { LoadOptions } from './loaders/load-options.js';
export { createRenderer, type RendererOptions } from './renderer/create-renderer.js';
export type { Renderer, RendererEvents } from './renderer/renderer.js';
export type { RendererStats } from './renderer/stats.js';
export type { Bounds, Point, Point3D } from './points.js';
export { Node } from './scene/node.js';
export type { NodeProperties } from './scene/node-properties.js';
export { Sprite, type SpriteProperties } from './scene/sprite.js';
export type { Atlas } from './textures/atlas.js';
export type { TextureOptions } from './textures/images.js';
export type { TextureSource } from './textures/snapshot.js';
export { type Borders, Texture } from './textures/texture.js';
export { init, type InitOptions } from './wasm/init.js';
export {
  ClippingNode,
  type ClippingNodeProperties,
  type ClipRect,
  type ClipRectOptions,
} from './nodes/clipping-node.js';
export { CustomNode, type CustomFrame, type CustomNodeProperties } from './nodes/custom-node.js';
export {
  Primitive,
  type PrimitiveGeometry,
  type PrimitiveMode,
  type PrimitiveProperties,
} from './nodes/primitive.js';
export { RenderTexture, type RenderTextureProperties } from './nodes/render-texture.js';
export { SpriteBatchNode } from './nodes/sprite-batch-node.js';
export { Camera, type CameraProperties, type ViewportOptions } from './renderer/camera.js';
export type { DrawableProperties } from './scene/drawable.js';
export { DrawNode } from './shapes/draw-node.js';
export { LayerColor, type LayerColorProperties } from './shapes/layer-color.js';
export type { StrokeStyle } from './shapes/operation.js';
export type { Gradient, GradientStops } from './shapes/paint.js';
export type { FillRule } from './shapes/sweep.js';
export { Assembler } from './assemblers/assembler.js';
export type { RenderData } from './assemblers/render-data.js';
export { RenderNode, type RenderNodeProperties } from './assemblers/render-node.js';
export { VertexFormat, type VertexType } from './assemblers/vertex-format.js';
export {
  BlurFilter,
  type BlurFilterProperties,
  DropShadowFilter,
  type DropShadowFilterProperties,
  GlowFilter,
  type GlowFilterProperties,
} from './filters/blur-filters.js';
export {
  ColorMatrixFilter,
  type ColorMatrixFilterProperties,
} from './filters/color-matrix-filter.js';
export type { Filter } from './filters/filter-list.js';
export type { BlendMode } from './materials/blend-mode.js';
export {
  type AttributeType,
  Effect,
  type EffectOptions,
  type PassOptions,
} from './materials/effect.js';
export type { Defines } from './materials/glsl.js';
export { Material, type MaterialOptions } from './materials/material.js';
export type { BlendFactor, BlendOptions, DepthOptions } from './materials/pass-state.js';
export type { UniformValue } from './materials/uniforms.js';
export {
  AnimatedSprite,
  type AnimatedSpriteProperties,
  type AnimationEvent,
} from './nodes/animated-sprite.js';
export { MotionStreak, type MotionStreakProperties } from './nodes/motion-streak.js';
export type { FillDirection, SpriteGeometry, SpriteMode } from './scene/sprite-mode.js';
export type {
  BreakReason,
  Capture,
  CapturedBatch,
  CapturedCommand,
  CapturedNode,
} from './renderer/capture.js';
export type { BitmapFont } from './text/bitmap-font.js';
export type { GlyphMetrics } from './text/font-file.js';
export { Label, type LabelProperties } from './text/label.js';
export type { TextAlign, TextShadow, TextStroke } from './text/label-style.js';
export type { Overflow } from './text/layout.js';
export {
  loadBitmapFont,
  type LoadBitmapFontOptions,
  loadModel,
  loadParticles,
  type LoadParticlesOptions,
  loadScene,
  loadTileMap,
  type LoadTileMapOptions,
} from './loaders/load-files.js';
export { ParticleBatchNode } from './particles/particle-batch-node.js';
export type {
  BlendFunction,
  ParticleBurst,
  ParticleConfig,
  ParticleSettings,
} from './particles/particle-config.js';
export { ParticleSystem, type ParticleSystemProperties } from './particles/particle-system.js';
export { saveScene, type SaveSceneOptions, type SceneData } from './saving/save-scene.js';
export type {
  Cell,
  CellRange,
  MapObject,
  MapProperties,
  MapShape,
  TileFlips,
  TileInfo,
  Tileset,
} from './tilemap/map-data.js';
export { TileMap } from './tilemap/tile-map.js';
export { TileMapLayer } from './tilemap/tile-map-layer.js';
export { Billboard, type BillboardProperties } from './meshes/billboard.js';
export { Geometry, type GeometryOptions } from './meshes/geometry.js';
export { Light, type LightProperties, type LightSettings } from './meshes/light.js';
export { Mesh, type MeshProperties } from './meshes/mesh.js';
export type { MeshMaterial } from './meshes/mesh-material.js';
export { Model3D, type PlayOptions } from './meshes/model-3d.js';
export type { SolidProperties } from './meshes/solid.js';
export type { HitArea } from './input/hit-area.js';
export type { NodeEvent } from './input/node-event.js';
export type { AccessibleState } from './input/node-input.js';
export type { ListenOptions, NodeEventType } from './scene/node-events.js';
