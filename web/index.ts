export type { Color } from './core/color.js';
export { QuadrilleError, type ErrorCode } from './core/errors.js';
export { liveColor, type LiveColor } from './core/live-color.js';
export { loadAll, type Loadable, type Loaded } from './files/load-all.js';
export { loadAtlas, type LoadAtlasOptions } from './host/loading/load-atlas.js';
export { loadTexture, type LoadTextureOptions } from './host/loading/load-texture.js';
export type { LoadOptions } from './host/loading/load-options.js';
export { createRenderer, type RendererOptions } from './host/canvas/create-renderer.js';
export type { Renderer, RendererEvents } from './core/renderer/renderer.js';
export type { RendererStats } from './core/renderer/stats.js';
export type { Bounds, Point, Point3D } from './core/points.js';
export { Node } from './core/scene/node.js';
export type { NodeProperties } from './core/scene/node-properties.js';
export { Sprite, type SpriteProperties } from './kinds/sprite/sprite.js';
export type { Atlas } from './core/textures/atlas.js';
export type { TextureOptions } from './core/textures/images.js';
export type { TextureSource } from './core/textures/snapshot.js';
export { type Borders, Texture } from './core/textures/texture.js';
export { init, type InitOptions } from './host/init.js';
export {
  ClippingNode,
  type ClippingNodeProperties,
  type ClipRect,
  type ClipRectOptions,
} from './kinds/clip/clipping-node.js';
export { CustomNode, type CustomFrame, type CustomNodeProperties } from './kinds/custom/custom-node.js';
export {
  Primitive,
  type PrimitiveGeometry,
  type PrimitiveMode,
  type PrimitiveProperties,
} from './kinds/primitive/primitive.js';
export { RenderTexture, type RenderTextureProperties } from './kinds/target/render-texture.js';
export { SpriteBatchNode } from './kinds/batch/sprite-batch-node.js';
export { Camera, type CameraProperties, type ViewportOptions } from './core/renderer/camera.js';
export type { DrawableProperties } from './core/scene/drawable.js';
export { DrawNode } from './kinds/shape/draw-node.js';
export { LayerColor, type LayerColorProperties } from './kinds/shape/layer-color.js';
export type { StrokeStyle } from './kinds/shape/operation.js';
export type { Gradient, GradientStops } from './kinds/shape/paint.js';
export type { FillRule } from './kinds/shape/sweep.js';
export { Assembler } from './kinds/assembled/assembler.js';
export type { RenderData } from './kinds/assembled/render-data.js';
export { RenderNode, type RenderNodeProperties } from './kinds/assembled/render-node.js';
export { VertexFormat, type VertexType } from './kinds/assembled/vertex-format.js';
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
export {
  AnimatedSprite,
  type AnimatedSpriteProperties,
  type AnimationEvent,
} from './kinds/sprite/animated-sprite.js';
export { MotionStreak, type MotionStreakProperties } from './kinds/streak/motion-streak.js';
export type { FillDirection, SpriteGeometry, SpriteMode } from './kinds/sprite/sprite-mode.js';
export type {
  BreakReason,
  Capture,
  CapturedBatch,
  CapturedCommand,
  CapturedNode,
} from './core/renderer/capture.js';
export type { BitmapFont } from './kinds/text/bitmap-font.js';
export type { GlyphMetrics } from './kinds/text/font-file.js';
export { Label, type LabelProperties } from './kinds/text/label.js';
export type { TextAlign, TextShadow, TextStroke } from './kinds/text/label-style.js';
export type { Overflow } from './kinds/text/layout.js';
export {
  loadBitmapFont,
  type LoadBitmapFontOptions,
  loadModel,
  loadParticles,
  type LoadParticlesOptions,
  loadScene,
  loadTileMap,
  type LoadTileMapOptions,
} from './files/load-files.js';
export { ParticleBatchNode } from './kinds/particles/particle-batch-node.js';
export type {
  BlendFunction,
  ParticleBurst,
  ParticleConfig,
  ParticleSettings,
} from './kinds/particles/particle-config.js';
export { ParticleSystem, type ParticleSystemProperties } from './kinds/particles/particle-system.js';
export { saveScene, type SaveSceneOptions, type SceneData } from './files/save-scene.js';
export type {
  Cell,
  CellRange,
  MapObject,
  MapProperties,
  MapShape,
  TileFlips,
  TileInfo,
  Tileset,
} from './kinds/tilemap/map-data.js';
export { TileMap } from './kinds/tilemap/tile-map.js';
export { TileMapLayer } from './kinds/tilemap/tile-map-layer.js';
export { Billboard, type BillboardProperties } from './kinds/mesh/billboard.js';
export { Geometry, type GeometryOptions } from './kinds/mesh/geometry.js';
export { Light, type LightProperties, type LightSettings } from './kinds/mesh/light.js';
export { Mesh, type MeshProperties } from './kinds/mesh/mesh.js';
export type { MeshMaterial } from './kinds/mesh/mesh-material.js';
export { Model3D, type PlayOptions } from './kinds/mesh/model-3d.js';
export type { SolidProperties } from './kinds/mesh/solid.js';
export type { HitArea } from './core/picking/hit-area.js';
export type { NodeEvent } from './core/input/node-event.js';
export type { AccessibleState } from './core/input/node-input.js';
export type { ListenOptions, NodeEventType } from './core/scene/node-events.js';
