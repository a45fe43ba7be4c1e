import { Billboard as BillboardClass } from '../../kinds/mesh/billboard.js';
import { Light as LightClass } from '../../kinds/mesh/light.js';
import { Mesh as MeshClass } from '../../kinds/mesh/mesh.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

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
