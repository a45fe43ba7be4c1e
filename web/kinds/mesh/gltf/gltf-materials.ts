// A glTF file's materials, and the textures that they use.
import type { Material, Texture as Image, TextureInfo } from '@gltf-transform/core';
import type {
  EmissiveStrength,
  IOR,
  PBRSpecularGlossiness,
  Specular,
  Transform,
} from '@gltf-transform/extensions';
import type { MaterialValues } from '../../../core/materials/values.js';
import { checkSampling, ownSetups } from '../../../core/textures/images.js';
import { Texture } from '../../../core/textures/texture.js';
import { wasm } from '../../../core/wasm/runtime.js';
import { label } from '../../../host/loading/download.js';
import { decodeImage } from '../../../host/loading/load-texture.js';
import { createLook } from '../mesh-material.js';
import { ALPHA_MODE_NAMES } from '../../../generated/constants.js';

const [LINEAR, TRILINEAR] = [9729, 9987];
const ALPHA_MODES = ALPHA_MODE_NAMES.map((name) => name.toUpperCase());
const LOOK_FLOATS = 60;

/** As GL's constants. */
type Sampler = [magnify: number, minify: number, wrapS: number, wrapT: number];

function samplerOf(info: TextureInfo): Sampler {
  return [
    info.getMagFilter() ?? LINEAR,
    info.getMinFilter() ?? TRILINEAR,
    info.getWrapS(),
    info.getWrapT(),
  ];
}

/** The eight floats of one of a MeshLook's maps. */
function placementOf(info: TextureInfo): number[] {
  const transform = info.getExtension<Transform>('KHR_texture_transform');
  const [x, y] = transform?.getScale() ?? [1, 1];
  const turn = transform?.getRotation() ?? 0;
  const set = transform?.getTexCoord() ?? info.getTexCoord();
  if (set > 1)
    throw new SyntaxError('a material uses a third set of texture coordinates, and two are read');
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return [x * cos, -x * sin, y * sin, y * cos, ...(transform?.getOffset() ?? [0, 0]), set, 1];
}

function alphaModeOf(material: Material): number {
  const mode = material.getAlphaMode();
  if (ALPHA_MODES.includes(mode)) return ALPHA_MODES.indexOf(mode);
  throw new SyntaxError(
    `the material "${material.getName()}" has the alphaMode ${JSON.stringify(mode)}, ` +
      `which must be one of ${ALPHA_MODES.join(', ')}`,
  );
}

type MapUse = [image: Image | null, info: TextureInfo | null, holdsColors: boolean];

/** What differs between glTF's two ways to describe a surface. */
interface Surface {
  color: number[];
  metallic: number;
  roughness: number;
  isSpecularGlossiness: boolean;
  /** MeshLook's `specular`. */
  specular: number[];
  maps: [color: MapUse, finish: MapUse];
}

function metallicRoughness(material: Material): Surface {
  const ior = material.getExtension<IOR>('KHR_materials_ior')?.getIOR() ?? 1.5;
  const specular = material.getExtension<Specular>('KHR_materials_specular');
  const strength = specular?.getSpecularFactor() ?? 1;
  const reflectance = ((ior - 1) / (ior + 1)) ** 2;
  const tint = specular?.getSpecularColorFactor() ?? [1, 1, 1];
  return {
    color: material.getBaseColorFactor(),
    metallic: material.getMetallicFactor(),
    roughness: material.getRoughnessFactor(),
    isSpecularGlossiness: false,
    specular: [...tint.map((level) => Math.min(level * reflectance, 1) * strength), strength],
    maps: [
      [material.getBaseColorTexture(), material.getBaseColorTextureInfo(), true],
      [material.getMetallicRoughnessTexture(), material.getMetallicRoughnessTextureInfo(), false],
    ],
  };
}

function specularGlossiness(source: PBRSpecularGlossiness): Surface {
  return {
    color: source.getDiffuseFactor(),
    metallic: 0,
    roughness: 1 - source.getGlossinessFactor(),
    isSpecularGlossiness: true,
    specular: [...source.getSpecularFactor(), 1],
    maps: [
      [source.getDiffuseTexture(), source.getDiffuseTextureInfo(), true],
      [source.getSpecularGlossinessTexture(), source.getSpecularGlossinessTextureInfo(), true],
    ],
  };
}

export class MaterialReader {
  readonly textures: Texture[] = [];
  readonly #byImage = new Map<Image, Map<string, Texture>>();

  constructor(private readonly url: string) {}

  async read(material: Material): Promise<MaterialValues> {
    const isUnlit = material.getExtension('KHR_materials_unlit') !== null;
    const strength = material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength');
    const glow = isUnlit ? 0 : (strength?.getEmissiveStrength() ?? 1);
    const glossy = material.getExtension<PBRSpecularGlossiness>(
      'KHR_materials_pbrSpecularGlossiness',
    );
    const surface = glossy ? specularGlossiness(glossy) : metallicRoughness(material);
    const maps: MapUse[] = [
      ...surface.maps,
      [material.getNormalTexture(), material.getNormalTextureInfo(), false],
      [material.getEmissiveTexture(), material.getEmissiveTextureInfo(), true],
      [material.getOcclusionTexture(), material.getOcclusionTextureInfo(), false],
    ];
    // In the order of MeshLook in src/material/mesh_data.h.
    const floats = [
      ...surface.color,
      ...material.getEmissiveFactor().map((level) => level * glow),
      material.getNormalScale(),
      surface.metallic,
      surface.roughness,
      material.getAlphaCutoff(),
      material.getOcclusionStrength(),
      Number(isUnlit),
      alphaModeOf(material),
      Number(material.getDoubleSided()),
      Number(surface.isSpecularGlossiness),
      ...surface.specular,
      ...maps.flatMap(([image, info]) =>
        image ? placementOf(info!) : new Array<number>(8).fill(0),
      ),
    ];
    if (floats.length !== LOOK_FLOATS || !floats.every(Number.isFinite)) {
      throw new SyntaxError(`the material "${material.getName()}" has a value of the wrong type`);
    }
    const look = createLook(floats);
    for (const [i, [image, info, holdsColors]] of maps.entries()) {
      if (image)
        wasm.setMaterialImage(
          look.id,
          i,
          (await this.#texture(image, samplerOf(info!), holdsColors)).$image,
        );
    }
    return look;
  }

  async #texture(image: Image, sampler: Sampler, isColor: boolean): Promise<Texture> {
    const uses = this.#byImage.get(image) ?? new Map<string, Texture>();
    this.#byImage.set(image, uses);
    const key = [sampler, isColor].join();
    if (!uses.has(key)) {
      const subject = `The image "${image.getName() || image.getURI()}" of ${label(this.url)}`;
      // Its values stay as they are: an opaque material shows the colour of clear texels too.
      const bitmap = await decodeImage(new Blob([image.getImage() ?? '']), subject, true);
      ownSetups.set(bitmap, (gl) => {
        const names = [
          gl.TEXTURE_MAG_FILTER,
          gl.TEXTURE_MIN_FILTER,
          gl.TEXTURE_WRAP_S,
          gl.TEXTURE_WRAP_T,
        ];
        names.forEach((name, i) => gl.texParameteri(gl.TEXTURE_2D, name, sampler[i]!));
        // So that colours are filtered as light, and reach the shader linear.
        return isColor ? gl.SRGB8_ALPHA8 : gl.RGBA;
      });
      uses.set(
        key,
        Texture.$own(bitmap, checkSampling({ mipmaps: sampler[1] > LINEAR, pack: false })),
      );
      this.textures.push(uses.get(key)!);
    }
    return uses.get(key)!;
  }
}
