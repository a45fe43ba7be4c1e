// Unpacks the buffer views that meshopt has compressed. Its decoder is fetched on first use.
// glTF-Transform knows only the older of the extension's two names, and sets no limits.
import type { GLTF, JSONDocument } from '@gltf-transform/core';
import { fetchDecoder } from './fetch-decoder.js';
import { addBuffer, type ByteRange, bytesOf, isCount } from './gltf-buffers.js';

export const MESHOPT_NAMES = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];
const MAX_UNPACKED_MEGABYTES = 512;

interface Packing extends ByteRange {
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

export function packingOf({ extensions }: GLTF.IBufferView): Packing | undefined {
  return MESHOPT_NAMES.map((name) => extensions?.[name] as Packing | undefined).find(Boolean);
}

/** The rules of the specification. The decoder does not check them, and would overrun memory. */
function isDecodable({ byteStride, count, mode, filter = 'NONE' }: Packing): boolean {
  if (!isCount(count)) return false;
  if (mode !== 'ATTRIBUTES') {
    const isWhole = mode === 'INDICES' || (mode === 'TRIANGLES' && count % 3 === 0);
    return isWhole && filter === 'NONE' && (byteStride === 2 || byteStride === 4);
  }
  if (filter === 'OCTAHEDRAL' || filter === 'COLOR') return byteStride === 4 || byteStride === 8;
  if (filter === 'QUATERNION') return byteStride === 8;
  const isKnown = filter === 'NONE' || filter === 'EXPONENTIAL';
  return isKnown && isCount(byteStride / 4) && byteStride > 0 && byteStride <= 256;
}

/** Points each packed view at a new buffer of plain data. */
export async function unpackMeshopt(file: JSONDocument): Promise<void> {
  let total = 0;
  const packed = (file.json.bufferViews ?? []).flatMap((view, i) => {
    const packing = packingOf(view);
    if (!packing) return [];
    const where = `bufferViews > ${i}`;
    if (!isDecodable(packing)) {
      throw new SyntaxError(`"${where}" has no valid meshopt mode, filter, stride or count`);
    }
    total += packing.count * packing.byteStride;
    if (total > MAX_UNPACKED_MEGABYTES * 2 ** 20) {
      throw new SyntaxError(`it unpacks to more than ${MAX_UNPACKED_MEGABYTES} MB`);
    }
    return { view, packing, where, source: bytesOf(file, packing, where) };
  });
  if (packed.length === 0) return;

  const { MeshoptDecoder } = await fetchDecoder('meshopt', import('./meshopt-decoder.js'));
  await MeshoptDecoder.ready;
  for (const { view, packing, where, source } of packed) {
    const { count, byteStride, mode, filter } = packing;
    const bytes = new Uint8Array(count * byteStride);
    try {
      MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, source, mode, filter);
    } catch (cause) {
      throw new SyntaxError(`"${where}" has damaged meshopt data`, { cause });
    }
    Object.assign(view, addBuffer(file, bytes));
  }
}
