// What both builds' React entries export.
export { defineElement, type ElementOptions } from './define-element.js';
export { DomNode, type DomNodeProps } from './dom-node.js';
export type {
  CommonProps,
  DrawProps,
  ElementOf,
  ElementProps,
  EventProps,
  NodeClass,
  NodeElement,
  PropertiesOf,
} from './element-types.js';
export * from './elements/clip.js';
export * from './elements/node.js';
export * from './elements/sprite.js';
export { Existing, type ExistingProps } from './existing.js';
export { type StageSize, useFrame, useRenderer, useStageSize } from './hooks.js';
export { PanZoom, type PanZoomProps } from './pan-zoom.js';
export { Overlay, Portal, type PortalProps } from './portal.js';
export { Stage, type StageProps } from './stage.js';
export { type AssetFile, preloadAsset, releaseAsset, useAsset } from './use-asset.js';
export type { StageOptions } from './use-new-root.js';
