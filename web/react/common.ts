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
export { Existing, type ExistingProps } from './existing.js';
export { useFrame, useRenderer, useStageSize } from './hooks.js';
export * from './lite-elements.js';
export { PanZoom, type PanZoomProps } from './pan-zoom.js';
export { Overlay, Portal, type PortalProps } from './portal.js';
export { Stage, type StageProps } from './stage.js';
export { type AssetFile, preloadAsset, releaseAsset, useAsset } from './use-asset.js';
export type { StageOptions } from './use-new-root.js';
