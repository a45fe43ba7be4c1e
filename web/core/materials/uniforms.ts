// A material's `uniforms`: an object with a property for each uniform that its GLSL declares.
import { invalid, listNames, show } from '../checks.js';
import type { Color } from '../color.js';
import { QuadrilleError } from '../errors.js';
import { guardPrototype } from '../known-names.js';
import { Texture } from '../textures/texture.js';
import { checkNotDrawing } from '../wasm/drawing.js';
import { wasm } from '../wasm/runtime.js';
import type { Uniform } from './glsl.js';
import { checkVector, type MaterialValues } from './values.js';

/** A vector, matrix or array is a flat list. A vec3 or vec4 can be given a colour. */
export type UniformValue = number | boolean | ArrayLike<number> | Color | Texture | null;

function numberProperty(values: MaterialValues, at: number, uniform: Uniform): PropertyDescriptor {
  const isBool = uniform.type === 'bool';
  const name = `The uniform ${uniform.name}`;
  return {
    get: () => (isBool ? values.numbers[at] !== 0 : values.numbers[at]),
    set(value: unknown) {
      const number = isBool && typeof value === 'boolean' ? Number(value) : value;
      if (Number.isFinite(number)) values.write(at, number as number);
      else values.writeAll(at, checkVector(value, 1, name));
    },
  };
}

function listProperty(values: MaterialValues, at: number, uniform: Uniform): PropertyDescriptor {
  const { size } = uniform;
  const name = `The uniform ${uniform.name}`;
  return {
    // Frozen, because a write to a copy would be lost in silence.
    get: () => Object.freeze([...values.numbers.subarray(at, at + size)]),
    set: (value: unknown) => values.writeAll(at, checkVector(value, size, name)),
  };
}

function textureProperty(values: MaterialValues, at: number, uniform: Uniform): PropertyDescriptor {
  const name = `The uniform ${uniform.name}`;
  let texture: Texture | null = null;
  return {
    get: () => texture,
    set(value: unknown) {
      if (value !== null && !(value instanceof Texture))
        throw invalid(name, 'null or a Texture', value);
      value?.$checkAlive();
      if (value && value.$whole !== value) {
        throw new QuadrilleError(
          'INVALID_VALUE',
          `${name} needs a whole image, since a shader would see all of an atlas and not one ` +
            'frame or crop of it. Load the picture by itself.',
        );
      }
      if (value === texture) return;
      checkNotDrawing("change a material's texture");
      texture = value;
      wasm.setMaterialImage(values.id, at, value ? value.$image : 0);
    },
  };
}

const refuser = guardPrototype(
  (uniforms, name) =>
    new QuadrilleError(
      'UNKNOWN_UNIFORM',
      `The effect's GLSL declares no uniform ${show(name)}. ${listNames(Object.keys(uniforms))}`,
    ),
);

export function createUniforms(
  values: MaterialValues,
  uniforms: readonly Uniform[],
): Record<string, UniformValue> {
  const object = Object.create(refuser) as Record<string, UniformValue>;
  let [floats, samplers] = [0, 0];
  for (const uniform of uniforms) {
    const property =
      uniform.size === 0
        ? textureProperty(values, samplers++, uniform)
        : (uniform.size === 1 ? numberProperty : listProperty)(values, floats, uniform);
    floats += uniform.size;
    Object.defineProperty(object, uniform.name, { ...property, enumerable: true });
  }
  return object;
}
