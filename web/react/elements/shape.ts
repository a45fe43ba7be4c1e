import { DrawNode as DrawNodeClass } from '../../kinds/shape/draw-node.js';
import { LayerColor as LayerColorClass } from '../../kinds/shape/layer-color.js';
import { Points as PointsClass } from '../../kinds/shape/points.js';
import { Polyline as PolylineClass } from '../../kinds/shape/polyline.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** Shapes, which its `draw` paints. */
export const DrawNode: ElementOf<typeof DrawNodeClass> = /* @__PURE__ */ defineElement(
  DrawNodeClass,
  { name: 'DrawNode' },
);
export type DrawNode = DrawNodeClass;

/** A rectangle of one colour or a gradient. */
export const LayerColor: ElementOf<typeof LayerColorClass> = /* @__PURE__ */ defineElement(
  LayerColorClass,
  { name: 'LayerColor' },
);
export type LayerColor = LayerColorClass;

/** A line through many points. */
export const Polyline: ElementOf<typeof PolylineClass> = /* @__PURE__ */ defineElement(
  PolylineClass,
  { name: 'Polyline' },
);
export type Polyline = PolylineClass;

/** Many circles, squares or pictures. */
export const Points: ElementOf<typeof PointsClass> = /* @__PURE__ */ defineElement(PointsClass, {
  name: 'Points',
});
export type Points = PointsClass;
