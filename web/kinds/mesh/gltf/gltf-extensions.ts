// Which of glTF's extensions are read, which can be ignored, and which must be reported.
import type { GLTF } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSpecular,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { QuadrilleError } from '../../../core/errors.js';
import { warn } from '../../../core/warnings.js';
import { label } from '../../../host/loading/download.js';
import { DRACO_NAME } from './draco.js';
import { MESHOPT_NAMES } from './meshopt.js';

/** Those that glTF-Transform parses. */
export const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSpecular,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
];

const READ = [...EXTENSIONS.map((each) => each.EXTENSION_NAME), DRACO_NAME, ...MESHOPT_NAMES];

/** The picture is the same without these. Any other may change it. */
const UNSEEN = [
  // The file also has these in a plain form.
  'KHR_materials_variants',
  'KHR_texture_basisu',
  'MSFT_lod',
  'MSFT_packing_normalRoughnessMetallic',
  'MSFT_packing_occlusionRoughnessMetallic',
  'MSFT_texture_dds',
  // Metadata.
  'EXT_instance_features',
  'EXT_mesh_features',
  'EXT_mesh_manifold',
  'EXT_structural_metadata',
  'KHR_xmp',
  'KHR_xmp_json_ld',
  // Sound, physics and input.
  'KHR_audio_emitter',
  'KHR_implicit_shapes',
  'KHR_node_hoverability',
  'KHR_node_selectability',
  'KHR_physics_rigid_bodies',
  'MSFT_audio_emitter',
];

/** Those that the file lists, and those that it uses without listing them. */
export function findExtensions(json: GLTF.IGLTF): string[] {
  const names = new Set(json.extensionsUsed);
  const queue: object[] = [json];
  for (const object of queue) {
    for (const [key, value] of Object.entries(object) as [string, unknown][]) {
      if (typeof value !== 'object' || value === null || key === 'extras') continue;
      if (key === 'extensions') Object.keys(value).forEach((name) => names.add(name));
      queue.push(value);
    }
  }
  return [...names];
}

export function checkRequired({ extensionsRequired = [] }: GLTF.IGLTF, url: string): void {
  const unknown = extensionsRequired.filter((name) => !READ.includes(name));
  if (unknown.length === 0) return;
  throw new QuadrilleError(
    'UNSUPPORTED_EXTENSION',
    `The model ${label(url)} requires ${unknown.join(' and ')}. Export it without.`,
  );
}

/** The extensions, and the parts of them, that change the picture and are not drawn. */
export function findUndrawn({
  extensionsUsed = [],
  materials = [],
  nodes = [],
}: GLTF.IGLTF): string[] {
  const undrawn = new Set(extensionsUsed.filter((name) => ![...READ, ...UNSEEN].includes(name)));
  for (const { extensions } of materials) {
    const keys = Object.keys(extensions?.KHR_materials_specular ?? {});
    if (keys.some((key) => key.endsWith('Texture')))
      undrawn.add('the textures of KHR_materials_specular');
  }
  for (const { extensions, skin } of nodes) {
    const instancing = extensions?.EXT_mesh_gpu_instancing as { attributes?: object } | undefined;
    if (!instancing?.attributes) continue;
    if (skin !== undefined) undrawn.add('EXT_mesh_gpu_instancing on a skinned mesh');
    if ('_COLOR_0' in instancing.attributes) undrawn.add('the colours of EXT_mesh_gpu_instancing');
  }
  return [...undrawn];
}

export function reportUndrawn(undrawn: string[], url: string): void {
  if (undrawn.length === 0) return;
  const message =
    `The model ${label(url)} is drawn without ${undrawn.join(', ')}, ` +
    'so it may not look as it was made.';
  warn(new QuadrilleError('UNSUPPORTED_EXTENSION', message));
}
