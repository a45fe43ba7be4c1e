export { Billboard, type BillboardProperties } from './billboard.js';
export { Geometry, type GeometryOptions } from './geometry.js';
export { Light, type LightProperties, type LightSettings } from './light.js';
export { loadModel } from './load.js';
export type { MeshMaterial } from './mesh-material.js';
export { Mesh, type MeshProperties } from './mesh.js';
export { Model3D, type PlayOptions } from './model-3d.js';
export type { SolidProperties } from './solid.js';
