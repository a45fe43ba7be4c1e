// The elements that only the full build has. Each name is also the type of its node, for refs.
import { RenderNode as RenderNodeClass } from '../kinds/assembled/render-node.js';
import { SpriteBatchNode as SpriteBatchNodeClass } from '../kinds/batch/sprite-batch-node.js';
import { CustomNode as CustomNodeClass } from '../kinds/custom/custom-node.js';
import { Billboard as BillboardClass } from '../kinds/mesh/billboard.js';
import { Light as LightClass } from '../kinds/mesh/light.js';
import { Mesh as MeshClass } from '../kinds/mesh/mesh.js';
import { ParticleBatchNode as ParticleBatchNodeClass } from '../kinds/particles/particle-batch-node.js';
import { ParticleSystem as ParticleSystemClass } from '../kinds/particles/particle-system.js';
import { Primitive as PrimitiveClass } from '../kinds/primitive/primitive.js';
import { DrawNode as DrawNodeClass } from '../kinds/shape/draw-node.js';
import { LayerColor as LayerColorClass } from '../kinds/shape/layer-color.js';
import { Points as PointsClass } from '../kinds/shape/points.js';
import { Polyline as PolylineClass } from '../kinds/shape/polyline.js';
import { MotionStreak as MotionStreakClass } from '../kinds/streak/motion-streak.js';
import { RenderTexture as RenderTextureClass } from '../kinds/target/render-texture.js';
import { Label as LabelClass } from '../kinds/text/label.js';
import { defineElement } from './define-element.js';
import type { ElementOf } from './element-types.js';

/** Text, from `text`, `spans`, `markup` or its children. */
export const Label: ElementOf<typeof LabelClass> = /* @__PURE__ */ defineElement(LabelClass, {
  name: 'Label',
});
export type Label = LabelClass;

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

/** Points, one-pixel lines or triangles, with a colour at each vertex. */
export const Primitive: ElementOf<typeof PrimitiveClass> = /* @__PURE__ */ defineElement(
  PrimitiveClass,
  { name: 'Primitive' },
);
export type Primitive = PrimitiveClass;

/** A trail that follows its position. */
export const MotionStreak: ElementOf<typeof MotionStreakClass> = /* @__PURE__ */ defineElement(
  MotionStreakClass,
  { name: 'MotionStreak' },
);
export type MotionStreak = MotionStreakClass;

/** An emitter. A new `seed` mounts it afresh. */
export const ParticleSystem: ElementOf<typeof ParticleSystemClass> = /* @__PURE__ */ defineElement(
  ParticleSystemClass,
  { name: 'ParticleSystem', fixed: ['seed'] },
);
export type ParticleSystem = ParticleSystemClass;

/** A group of emitters that are batched. */
export const ParticleBatchNode: ElementOf<typeof ParticleBatchNodeClass> =
  /* @__PURE__ */ defineElement(ParticleBatchNodeClass, { name: 'ParticleBatchNode' });
export type ParticleBatchNode = ParticleBatchNodeClass;

/** A group of sprites that are batched. */
export const SpriteBatchNode: ElementOf<typeof SpriteBatchNodeClass> =
  /* @__PURE__ */ defineElement(SpriteBatchNodeClass, { name: 'SpriteBatchNode' });
export type SpriteBatchNode = SpriteBatchNodeClass;

/** Draws its children into a texture. A new `resolution` or `filter` mounts it afresh. */
export const RenderTexture: ElementOf<typeof RenderTextureClass> = /* @__PURE__ */ defineElement(
  RenderTextureClass,
  { name: 'RenderTexture', fixed: ['resolution', 'filter'] },
);
export type RenderTexture = RenderTextureClass;

/** Draws what its `assembler` makes. */
export const RenderNode: ElementOf<typeof RenderNodeClass> = /* @__PURE__ */ defineElement(
  RenderNodeClass,
  { name: 'RenderNode' },
);
export type RenderNode = RenderNodeClass;

/** Runs your own WebGL calls. */
export const CustomNode: ElementOf<typeof CustomNodeClass> = /* @__PURE__ */ defineElement(
  CustomNodeClass,
  { name: 'CustomNode' },
);
export type CustomNode = CustomNodeClass;

/** A 3D geometry with a material. */
export const Mesh: ElementOf<typeof MeshClass> = /* @__PURE__ */ defineElement(MeshClass, {
  name: 'Mesh',
});
export type Mesh = MeshClass;

/** A sprite among meshes, which faces the camera. */
export const Billboard: ElementOf<typeof BillboardClass> = /* @__PURE__ */ defineElement(
  BillboardClass,
  { name: 'Billboard' },
);
export type Billboard = BillboardClass;

/** Lights the meshes of its scene. */
export const Light: ElementOf<typeof LightClass> = /* @__PURE__ */ defineElement(LightClass, {
  name: 'Light',
});
export type Light = LightClass;
