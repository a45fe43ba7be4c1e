// Small glTF files for tests, with their buffers as data URLs.
const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
const COMPONENTS = { Float32Array: 5126, Uint16Array: 5123, Uint32Array: 5125 };

export const dataUrl = (bytes, type = 'application/octet-stream') =>
  `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;

/** `describe(accessor)` returns the rest of the file. `accessor(size, numbers)` returns an index. */
export function gltf(describe) {
  const file = { asset: { version: '2.0' }, buffers: [], bufferViews: [], accessors: [] };
  const accessor = (size, numbers, Type = Float32Array) => {
    const { buffer, byteLength } = Type.from(numbers);
    const index = file.buffers.push({ uri: dataUrl(buffer), byteLength }) - 1;
    file.bufferViews.push({ buffer: index, byteLength });
    const bound = (pick) =>
      Array.from({ length: size }, (_, axis) =>
        numbers.filter((__, i) => i % size === axis).reduce((a, b) => pick(a, b)),
      );
    const shape = {
      componentType: COMPONENTS[Type.name],
      type: TYPES[size],
      count: numbers.length / size,
    };
    return (
      file.accessors.push({
        bufferView: index,
        ...shape,
        min: bound(Math.min),
        max: bound(Math.max),
      }) - 1
    );
  };
  return Object.assign(
    file,
    { nodes: [{ mesh: 0 }], scenes: [{ nodes: [0] }] },
    describe(accessor),
  );
}

/** From -1 to 1, facing the viewer, with its texture upright. */
export const square = (accessor) => ({
  attributes: {
    POSITION: accessor(3, [-1, 1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0]),
    NORMAL: accessor(3, [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]),
    TEXCOORD_0: accessor(2, [0, 0, 0, 1, 1, 0, 1, 1]),
  },
  indices: accessor(1, [0, 1, 2, 2, 1, 3], Uint16Array),
});
