// One of a glTF mesh's primitives as a Geometry.
import type { Accessor, Primitive } from '@gltf-transform/core';
import { Geometry } from '../geometry.js';

// Eight floats for each vertex and target, in a texture that any GPU can hold 4,096 rows of.
const MAX_MOVES = 4096 * 64 - 1;

/** Normalised integers come out from 0 to 1. Elements shorter than `size` end in `padding`. */
export function floatsOf(
  accessor: Accessor,
  size = accessor.getElementSize(),
  padding = 0,
): Float32Array {
  const [count, given] = [accessor.getCount(), accessor.getElementSize()];
  const floats = new Float32Array(count * size);
  if (size === given && !accessor.getNormalized()) {
    floats.set((accessor.getArray() as Float32Array | null)?.subarray(0, floats.length) ?? []);
    return floats;
  }
  const element: number[] = [];
  for (let i = 0; i < count; i++) {
    accessor.getElement(i, element);
    for (let k = 0; k < size; k++) floats[i * size + k] = k < given ? element[k]! : padding;
  }
  return floats;
}

/** Exporters round them, and some leave a vertex with none. */
function normalise(weights: Float32Array): Float32Array {
  for (let i = 0; i < weights.length; i += 4) {
    const sum = weights[i]! + weights[i + 1]! + weights[i + 2]! + weights[i + 3]!;
    for (let k = i; k < i + 4; k++)
      weights[k] = sum > 0 ? Math.max(weights[k]! / sum, 0) : Number(k === i);
  }
  return weights;
}

function readTargets(primitive: Primitive, count: number): { moves: Float32Array; reach: number } {
  const targets = primitive.listTargets();
  if (count * targets.length > MAX_MOVES) {
    throw new SyntaxError(`has more than ${MAX_MOVES} vertices times morph targets`);
  }
  const moves = new Float32Array(8 * count * targets.length);
  let reach = 0;
  targets.forEach((target, t) => {
    for (const [part, name] of ['POSITION', 'NORMAL'].entries()) {
      const accessor = target.getAttribute(name);
      if (!accessor || !primitive.getAttribute(name)) continue;
      const values = floatsOf(accessor, 3);
      for (let i = 0; i < count; i++)
        moves.set(values.subarray(3 * i, 3 * i + 3), 8 * (i * targets.length + t) + 4 * part);
      if (part === 0) reach += values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    }
  });
  return { moves, reach };
}

/** Returns it, and how many joints a skin must have for it. */
export function readGeometry(primitive: Primitive): [Geometry, number] {
  const read = (name: string, size: number, padding = 0): Float32Array | undefined => {
    const accessor = primitive.getAttribute(name);
    return accessor ? floatsOf(accessor, size, padding) : undefined;
  };
  const positions = read('POSITION', 3)!;
  const weights = read('WEIGHTS_0', 4);
  // A joint with no weight may be any number at all.
  const joints = weights && read('JOINTS_0', 4)?.map((joint, i) => (weights[i]! > 0 ? joint : 0));
  const options = {
    positions,
    normals: read('NORMAL', 3),
    uvs: read('TEXCOORD_0', 2),
    colors: read('COLOR_0', 4, 1)?.map((level) => Math.min(Math.max(level, 0), 1)),
    indices: (primitive.getIndices()?.getArray() ?? undefined) as ArrayLike<number> | undefined,
  };
  if (primitive.getMode() !== (primitive.getMode() % 7) >>> 0)
    throw new SyntaxError('has an unknown mode');
  const geometry = new Geometry(options, {
    ...readTargets(primitive, positions.length / 3),
    uvs2: read('TEXCOORD_1', 2),
    joints,
    weights: weights && normalise(weights),
    topology: primitive.getMode(),
  });
  return [geometry, joints?.reduce((most, joint) => Math.max(most, joint + 1), 0) ?? 0];
}
