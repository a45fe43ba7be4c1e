// How a mesh's surface looks. Equal settings share one material in wasm, so their meshes batch.
import { checkBoolean, checkChoice, checkOptions, checkRange } from '../../core/checks.js';
import { whenCollected } from '../../core/collector.js';
import { type Color, colorChannels } from '../../core/color.js';
import { MaterialValues } from '../../core/materials/values.js';
import { ALPHA_MODE_NAMES, SHADING_NAMES } from '../../generated/constants.js';

// What most non-metals mirror, as MeshLook's `specular`.
const PLAIN_SPECULAR = [0.04, 0.04, 0.04, 1];

/** The surface of a 3D mesh, in glTF's metallic-roughness model. */
export interface MeshMaterial {
  /** The base colour. White by default. With alpha, the mesh is blended. */
  color?: Color;
  /** A colour that glows without any light. Black by default. */
  emissive?: Color;
  /** From 0, the default, for a non-metal, to 1 for a metal. */
  metallic?: number;
  /** From 0 for polished to 1 for matt. 0.6 by default. */
  roughness?: number;
  /**
   * `'lit'` by default. `'unlit'` ignores lights, and `'shadow'` draws only shadows that fall on
   * it.
   */
  shading?: (typeof SHADING_NAMES)[number];
  /** How the alpha of the texture and vertices is used. `'opaque'`, the default, ignores it. */
  alphaMode?: (typeof ALPHA_MODE_NAMES)[number];
  /** The alpha below which `'mask'` discards a pixel. 0.5 by default. */
  alphaCutoff?: number;
  /** True draws back faces too. False by default. */
  doubleSided?: boolean;
}

const DEFAULTS: Required<MeshMaterial> = {
  color: 0xffffff,
  emissive: 0,
  metallic: 0,
  roughness: 0.6,
  shading: 'lit',
  alphaMode: 'opaque',
  alphaCutoff: 0.5,
  doubleSided: false,
};

/** @internal FilterKind::Surface of src/material/material_store.h. */
export function createLook(floats: number[]): MaterialValues {
  const values = new MaterialValues(0, 'surface', floats.length);
  values.writeAll(0, floats);
  return values;
}

/** @internal */
export function linearColor(color: Color, name: string): number[] {
  return colorChannels(color, name, false).map((level, i) =>
    i === 3 ? level : level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4,
  );
}

const known = new Map<string, WeakRef<MaterialValues>>();
const forget = (key: string): unknown => known.get(key)?.deref() ?? known.delete(key);

/** @internal */
export function lookOf(material: MeshMaterial): MaterialValues {
  const given = checkOptions(material ?? null, 'material', Object.keys(DEFAULTS));
  const read = <Key extends keyof MeshMaterial>(key: Key): Required<MeshMaterial>[Key] =>
    (given as Required<MeshMaterial>)[key] ?? DEFAULTS[key];
  const color = linearColor(
    given.color ?? (given.shading === 'shadow' ? '#0006' : 0xffffff),
    'color',
  );
  const shading = checkChoice(read('shading'), 'shading', SHADING_NAMES);
  const alphaMode =
    given.alphaMode ?? (given.shading === 'shadow' || color[3]! < 1 ? 'blend' : 'opaque');
  const floats = [
    ...color,
    ...linearColor(read('emissive'), 'emissive'),
    ...(['metallic', 'roughness', 'alphaCutoff'] as const).map((key) =>
      checkRange(read(key), key, 0, 1),
    ),
    0,
    shading,
    checkChoice(alphaMode, 'alphaMode', ALPHA_MODE_NAMES),
    Number(checkBoolean(read('doubleSided'), 'doubleSided')),
    0,
    ...PLAIN_SPECULAR,
  ];
  const key = floats.join();
  let look = known.get(key)?.deref();
  if (!look) {
    known.set(key, new WeakRef((look = createLook(floats))));
    whenCollected(look, forget, key);
  }
  return look;
}
