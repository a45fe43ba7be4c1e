import { invalid } from '../../core/checks.js';
import type { MaterialValues } from '../../core/materials/values.js';
import {} from '../../core/scene/drawable.js';
import { NODE_PROPERTIES } from '../../core/scene/node-properties.js';
import { refusePolygon } from '../../core/scene/textured.js';
import type { Texture } from '../../core/textures/texture.js';
import { wasm } from '../../core/wasm/runtime.js';
import { Sprite, type SpriteProperties } from '../sprite/sprite.js';
import { Geometry } from './geometry.js';
import { lookOf } from './mesh-material.js';

const OWN = ['texture', 'anchor', 'anchorX', 'anchorY', 'width', 'height'] as const;
const PROPERTIES = [...OWN, ...NODE_PROPERTIES];

/** Options for `new Billboard()`: a sprite's, without modes or a material. */
export type BillboardProperties = Pick<SpriteProperties, (typeof PROPERTIES)[number]>;

let shared: [Geometry, MaterialValues] | undefined;

/** A sprite that always faces the camera, and is sorted among 3D meshes by its depth. */
export class Billboard extends Sprite {
  static {
    for (const [name, value] of Object.entries({ mode: 'simple', material: null })) {
      Object.defineProperty(this.prototype, name, {
        get: () => value,
        set(given) {
          if (given !== value) throw invalid(`A Billboard's ${name}`, String(value), given);
        },
      });
    }
  }

  constructor(properties?: BillboardProperties) {
    super();
    wasm.makeBillboard(this.$id);
    shared ??= [
      new Geometry({
        positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0],
        uvs: [0, 0, 1, 0, 0, 1, 1, 1],
        indices: [0, 2, 1, 1, 2, 3],
      }),
      lookOf({ shading: 'unlit', alphaMode: 'blend', doubleSided: true }),
    ];
    wasm.setMesh(this.$id, shared[0].$id, shared[1].id);
    this.$assign(properties, 'new Billboard()', PROPERTIES);
  }

  /** @internal */
  override $show(texture: Texture | null): void {
    refusePolygon(texture, 'A Billboard');
    super.$show(texture);
  }
}
