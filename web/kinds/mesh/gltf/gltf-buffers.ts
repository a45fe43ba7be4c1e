// The bytes of a glTF file, before glTF-Transform reads them. It trusts every offset and count.
import { type GLTF, GLB_BUFFER, type JSONDocument } from '@gltf-transform/core';

// Accessors can share their bytes, or have none, so a small file can ask for a great many.
const MAX_ELEMENTS = 50_000_000;
const COMPONENT_BYTES: Record<number, number | undefined> = {
  5120: 1,
  5121: 1,
  5122: 2,
  5123: 2,
  5125: 4,
  5126: 4,
};
const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

export interface ByteRange {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

export const isCount = (value: number): boolean => value === value >>> 0;

export function elementBytes({ componentType, type }: GLTF.IAccessor): number {
  return COMPONENT_BYTES[componentType]! * COMPONENTS[type];
}

/** `where` names the range in a message. */
export function bytesOf(
  { json, resources }: JSONDocument,
  range: ByteRange | undefined,
  where: string,
): Uint8Array<ArrayBuffer> {
  const buffer = range && json.buffers?.[range.buffer];
  const bytes = buffer && resources[buffer.uri ?? GLB_BUFFER];
  if (!bytes) throw new SyntaxError(`"${where}" has no data`);
  if (bytes.length < buffer.byteLength) {
    throw new SyntaxError(`"buffers > ${range.buffer}" is cut short`);
  }
  const { byteOffset = 0, byteLength } = range;
  if (!isCount(byteOffset) || !isCount(byteLength) || byteOffset + byteLength > bytes.length) {
    throw new SyntaxError(`"${where}" reaches outside its buffer`);
  }
  return bytes.subarray(byteOffset, byteOffset + byteLength);
}

/** Adds a buffer for bytes that have been unpacked. */
export function addBuffer(file: JSONDocument, bytes: Uint8Array<ArrayBuffer>): ByteRange {
  const buffers = (file.json.buffers ??= []);
  const uri = `@unpacked-${buffers.length}`;
  file.resources[uri] = bytes;
  const byteLength = bytes.length;
  return { buffer: buffers.push({ uri, byteLength }) - 1, byteOffset: 0, byteLength };
}

export function checkElementCount(total: number): void {
  if (total > MAX_ELEMENTS) {
    throw new SyntaxError(`its accessors have more than ${MAX_ELEMENTS} elements`);
  }
}

function fitsView(json: GLTF.IGLTF, accessor: GLTF.IAccessor): boolean {
  const { bufferView, byteOffset = 0, count } = accessor;
  if (bufferView === undefined) return true;
  const view = json.bufferViews?.[bufferView];
  const bytes = elementBytes(accessor);
  const end = byteOffset + (count - 1) * (view?.byteStride ?? bytes) + bytes;
  return view !== undefined && isCount(byteOffset) && end <= view.byteLength;
}

/** An accessor, and the indices and values that patch it if it is sparse. */
function partsOf(accessor: GLTF.IAccessor): GLTF.IAccessor[] {
  if (!accessor.sparse) return [accessor];
  const { count, indices, values } = accessor.sparse;
  const { componentType, type } = accessor;
  return [
    accessor,
    { ...indices, count, type: 'SCALAR' },
    { ...values, count, componentType, type },
  ];
}

export function checkAccessors(json: GLTF.IGLTF): void {
  let total = 0;
  json.accessors?.forEach((accessor, i) => {
    for (const part of partsOf(accessor)) {
      if (!(elementBytes(part) > 0 && isCount(part.count))) {
        throw new SyntaxError(
          `"accessors > ${i}" has no valid type, or its count ${JSON.stringify(part.count)} is not a whole number`,
        );
      }
      checkElementCount((total += part.count));
      if (!fitsView(json, part)) {
        throw new SyntaxError(`"accessors > ${i}" reaches outside its buffer view`);
      }
    }
  });
}
