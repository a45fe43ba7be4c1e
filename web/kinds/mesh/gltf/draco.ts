// Unpacks the primitives that Draco has compressed. Its decoder is fetched on first use.
// glTF-Transform's own reader sets no limits, and keeps one decoder, whose memory never shrinks.
import type { GLTF, JSONDocument } from '@gltf-transform/core';
import type { Decoder, DecoderModule, Mesh } from 'draco3dgltf';
import { compileWasm, instantiate } from '../../../host/init.js';
import { fetchDecoder } from './fetch-decoder.js';
import { addBuffer, bytesOf, checkElementCount, elementBytes } from './gltf-buffers.js';

export const DRACO_NAME = 'KHR_draco_mesh_compression';
const [TRIANGLES, UNSIGNED_INT] = [4, 5125] as const;
const TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'] as const;
// By an accessor's component type.
const DATA_TYPES = {
  5120: 'DT_INT8',
  5121: 'DT_UINT8',
  5122: 'DT_INT16',
  5123: 'DT_UINT16',
  5125: 'DT_UINT32',
  5126: 'DT_FLOAT32',
} as const;

interface Packing {
  bufferView: number;
  /** Draco's id for each attribute. */
  attributes: Record<string, number>;
}

let compiled: WebAssembly.Module | undefined;

async function compileDraco(): Promise<WebAssembly.Module> {
  return (compiled ??= await compileWasm('draco', () => new URL('./draco.wasm', import.meta.url)));
}

/** Each file gets a new instance, so a large or damaged one leaves nothing behind. */
async function startDraco(): Promise<DecoderModule> {
  const [{ createDecoderModule }, module] = await Promise.all([
    fetchDecoder('Draco', import('./draco-decoder.js')),
    compileDraco(),
  ]);
  return instantiate('draco', module, (instantiateWasm) =>
    // What it would print is also in the error that it throws.
    createDecoderModule({ instantiateWasm, printErr() {} }),
  );
}

class Unpacker {
  readonly #decoder: Decoder;
  /** The accessors that have their data. Primitives may share them. */
  readonly #filled = new Set<GLTF.IAccessor | undefined>();
  #elementCount = 0;

  constructor(
    private readonly draco: DecoderModule,
    private readonly file: JSONDocument,
  ) {
    this.#decoder = new draco.Decoder();
  }

  unpack(primitive: GLTF.IMeshPrimitive, where: string): void {
    const { accessors = [], bufferViews } = this.file.json;
    const packing = primitive.extensions![DRACO_NAME] as Packing;
    // Draco always gives a list of triangles, and numbers the vertices in its own order.
    primitive.mode = TRIANGLES;
    primitive.indices ??=
      accessors.push({ componentType: UNSIGNED_INT, type: 'SCALAR', count: 0 }) - 1;
    const indices = accessors[primitive.indices]!;
    const attributes = Object.entries(packing.attributes).flatMap(([name, id]) => {
      const accessor = accessors[primitive.attributes[name]!];
      return accessor && !this.#filled.has(accessor) ? { name, id, accessor } : [];
    });
    if (attributes.length === 0 && this.#filled.has(indices)) return;

    const mesh = this.#decode(bytesOf(this.file, bufferViews?.[packing.bufferView], where), where);
    Object.assign(indices, { componentType: UNSIGNED_INT, type: 'SCALAR' });
    this.#fill(indices, 3 * mesh.num_faces(), (length, address) =>
      this.#decoder.GetTrianglesUInt32Array(mesh, length, address),
    );
    for (const { name, id, accessor } of attributes) {
      const attribute = this.#decoder.GetAttributeByUniqueId(mesh, id);
      // Draco gives a null pointer for an id that it lacks.
      const size = (attribute as { ptr?: number }).ptr ? attribute.num_components() : 0;
      if (!TYPES[size - 1]) throw new SyntaxError(`"${where}" has no ${name} in its Draco data`);
      accessor.type = TYPES[size - 1]!;
      const type = this.draco[DATA_TYPES[accessor.componentType as keyof typeof DATA_TYPES]];
      this.#fill(accessor, mesh.num_points(), (length, address) =>
        this.#decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, length, address),
      );
    }
    this.draco.destroy(mesh);
  }

  #decode(bytes: Uint8Array, where: string): Mesh {
    const buffer = new this.draco.DecoderBuffer();
    const mesh = new this.draco.Mesh();
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    const status = this.#decoder.DecodeBufferToMesh(buffer, mesh);
    if (!status.ok()) {
      throw new SyntaxError(`"${where}" has damaged Draco data: ${status.error_msg()}`);
    }
    this.draco.destroy(buffer);
    return mesh;
  }

  /**
   * Gives an accessor the bytes that `write` puts in the decoder's memory. The count is Draco's,
   * since exporters often leave the one from before compression.
   */
  #fill(
    accessor: GLTF.IAccessor,
    count: number,
    write: (length: number, address: number) => unknown,
  ): void {
    checkElementCount((this.#elementCount += count));
    const length = count * elementBytes(accessor);
    const address = this.draco._malloc(length);
    if (address === 0) throw new RangeError('The Draco decoder has no more memory.');
    if (!write(length, address)) throw new RangeError('Draco could not convert the values.');
    const range = addBuffer(this.file, this.draco.HEAPU8.slice(address, address + length));
    this.draco._free(address);
    const bufferView = this.file.json.bufferViews!.push(range) - 1;
    this.#filled.add(Object.assign(accessor, { bufferView, byteOffset: 0, count }));
  }
}

/** Points the accessors of each packed primitive at new buffers of plain data. */
export async function unpackDraco(file: JSONDocument): Promise<void> {
  let unpacker: Unpacker | undefined;
  for (const [m, { primitives = [] }] of (file.json.meshes ?? []).entries()) {
    for (const [p, primitive] of primitives.entries()) {
      if (!primitive.extensions?.[DRACO_NAME]) continue;
      unpacker ??= new Unpacker(await startDraco(), file);
      const where = `meshes > ${m} > primitives > ${p}`;
      try {
        unpacker.unpack(primitive, where);
      } catch (cause) {
        if (cause instanceof SyntaxError) throw cause;
        throw new SyntaxError(`"${where}" has Draco data that is damaged or too large`, { cause });
      }
    }
  }
}
