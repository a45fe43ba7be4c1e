export type * from './d3-types.js';
export { DrawNode, type DrawNodeProperties } from './draw-node.js';
export { LayerColor, type LayerColorProperties } from './layer-color.js';
export type { FillRule, LengthSpace, ShadowStyle, StrokeStyle } from './operations.js';
export type { Gradient, GradientStops } from '../../core/gradient.js';
export type { FillStyle, Pattern, PatternTransform, ShapeGradient } from './paint.js';
export { Points, type PointsGeometry, type PointShape, type PointsProperties } from './points.js';
export { Polyline, type PolylineGeometry, type PolylineProperties } from './polyline.js';
