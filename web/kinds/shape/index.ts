export { DrawNode } from './draw-node.js';
export { LayerColor, type LayerColorProperties } from './layer-color.js';
export type { StrokeStyle } from './operation.js';
export type { Gradient, GradientStops } from './paint.js';
export type { FillRule } from './sweep.js';
