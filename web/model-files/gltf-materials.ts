// A glTF file's materials, and the textures that they use.
import type { Material, Texture as Image, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, Transform } from '@gltf-transform/extensions';
import { label } from '../loaders/download.js';
import { decodeImage } from '../loaders/load-texture.js';
import type { MaterialValues } from '../materials/values.js';
import { createLook } from '../meshes/mesh-material.js';
import { checkSampling, ownSetups } from '../textures/images.js';
import { Texture } from '../textures/texture.js';
import { wasm } from '../wasm/runtime.js';

const [LINEAR, TRILINEAR] = [9729, 9987];
// Of a MeshLook's maps, those that hold colours.
const COLOR_MAPS = [0, 3];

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

export class MaterialReader {
  readonly textures: Texture[] = [];
  readonly #byImage = new Map<Image, Map<string, Texture>>();

  constructor(private readonly url: string) {}

  async read(material: Material): Promise<MaterialValues> {
    const isUnlit = material.getExtension('KHR_materials_unlit') !== null;
    const strength = material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength');
    const glow = isUnlit ? 0 : (strength?.getEmissiveStrength() ?? 1);
    const maps = [
      [material.getBaseColorTexture(), material.getBaseColorTextureInfo()],
      [material.getMetallicRoughnessTexture(), material.getMetallicRoughnessTextureInfo()],
      [material.getNormalTexture(), material.getNormalTextureInfo()],
      [material.getEmissiveTexture(), material.getEmissiveTextureInfo()],
      [material.getOcclusionTexture(), material.getOcclusionTextureInfo()],
    ] as const;
    // In the order of MeshLook in src/material/mesh_data.h.
    const floats = [
      ...material.getBaseColorFactor(),
      ...material.getEmissiveFactor().map((level) => level * glow),
      material.getNormalScale(),
      material.getMetallicFactor(),
      material.getRoughnessFactor(),
      material.getAlphaCutoff(),
      material.getOcclusionStrength(),
      Number(isUnlit),
      ['OPAQUE', 'MASK', 'BLEND'].indexOf(material.getAlphaMode()),
      Number(material.getDoubleSided()),
      0,
      ...maps.flatMap(([image, info]) =>
        image ? placementOf(info!) : new Array<number>(8).fill(0),
      ),
    ];
    if (floats.length !== 56 || !floats.every(Number.isFinite)) {
      throw new SyntaxError(`the material "${material.getName()}" has a value of the wrong type`);
    }
    const look = createLook(floats);
    for (const [i, [image, info]] of maps.entries()) {
      if (image)
        wasm.setMaterialImage(
          look.id,
          i,
          (await this.#texture(image, samplerOf(info!), COLOR_MAPS.includes(i))).$image,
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
