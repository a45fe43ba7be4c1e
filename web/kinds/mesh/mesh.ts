import { invalid } from '../../core/checks.js';
import type { MaterialValues } from '../../core/materials/values.js';
import { isGone, writeWord } from '../../core/scene/columns.js';
import { checkTexture, refusePolygon } from '../../core/scene/textured.js';
import type { Texture } from '../../core/textures/texture.js';
import { column, flag, wasm } from '../../core/wasm/runtime.js';
import { Geometry } from './geometry.js';
import { lookOf, type MeshMaterial } from './mesh-material.js';
import { idToEdit, Solid, SOLID_PROPERTIES, type SolidProperties } from './solid.js';

/** Options for `new Mesh()`. Each sets the property of the same name. */
export interface MeshProperties extends SolidProperties {
  geometry?: Geometry | null;
  material?: MeshMaterial;
  texture?: Texture | null;
}

const PROPERTIES = ['geometry', 'material', 'texture', ...SOLID_PROPERTIES];
const PLAIN = Object.freeze({});

/**
 * A 3D shape. It is drawn over nodes with a negative `globalZOrder`, and under all others.
 *
 * @example
 * scene.addChild(new Mesh({ geometry: Geometry.sphere(40), material: { color: 'gold' }, x: 400, y: 300 }));
 */
export class Mesh extends Solid {
  #geometry: Geometry | null = null;
  #material: Readonly<MeshMaterial> = PLAIN;
  #look: MaterialValues = lookOf(PLAIN);
  #texture: Texture | null = null;

  constructor(properties?: MeshProperties) {
    super();
    this.$assign(properties, 'new Mesh()', PROPERTIES);
  }

  /** Its vertices, or `null` to draw nothing. */
  get geometry(): Geometry | null {
    return this.#geometry;
  }
  set geometry(value: Geometry | null) {
    if (isGone(this)) return;
    if (value !== null && !(value instanceof Geometry)) {
      throw invalid('geometry', 'null or a Geometry, such as Geometry.box(50)', value);
    }
    wasm.setMesh(idToEdit(this), value?.$id ?? 0, this.#look.id);
    this.#geometry = value;
  }

  /**
   * How its surface is shaded. It reads back frozen, so assign a whole object. `tint` is a cheaper
   * way to change its colour.
   */
  get material(): Readonly<MeshMaterial> {
    return this.#material;
  }
  set material(value: MeshMaterial) {
    if (isGone(this)) return;
    const look = lookOf(value);
    wasm.setMesh(idToEdit(this), this.#geometry?.$id ?? 0, look.id);
    [this.#look, this.#material] = [look, Object.freeze({ ...value })];
  }

  /** It multiplies the material's colour. Frames of one atlas are drawn together. */
  get texture(): Texture | null {
    return this.#texture;
  }
  set texture(value: Texture | null) {
    if (isGone(this)) return;
    if (value !== null) checkTexture(value, 'texture');
    refusePolygon(value, 'A Mesh');
    writeWord(this, column.frame, flag.content, value ? value.$frame : 0);
    this.#texture = value;
  }
}
