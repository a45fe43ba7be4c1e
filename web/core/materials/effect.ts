import { MAX_NODE_VALUES, MAX_SAMPLERS } from '../../generated/constants.js';
import { checkChoice, checkOptions, checkRange, entriesOf, invalid } from '../checks.js';
import { copyData } from '../copy-data.js';
import type { EffectPlan, PassPlan, Variable } from './effect-plan.js';
import {
  checkName,
  type Defines,
  findUniforms,
  invalidEffect,
  readCode,
  writeDefines,
} from './glsl.js';
import { packState, type PassState } from './pass-state.js';
import type { UniformValue } from './uniforms.js';
import { type Variant, variantFor } from './variants.js';

const ATTRIBUTE_TYPES = ['float', 'vec2', 'vec3', 'vec4'] as const;
const MAX_PASSES = 16;

/** The GLSL type of a per-node value in an Effect. */
export type AttributeType = (typeof ATTRIBUTE_TYPES)[number];

/** The code and render state of one pass of an Effect. */
export interface PassOptions extends PassState {
  /** GLSL that defines `vec2 displace(vec2 position)`, or a whole vertex shader. */
  vertex?: string;
  /** GLSL that defines `vec4 shade(vec4 color)`, or a whole fragment shader. */
  fragment?: string;
  /** Preprocessor defines. For a float with no fraction, write a string such as `'2.0'`. */
  defines?: Defines;
}

/** Options for `new Effect()`. With only one pass, put its options here in place of `passes`. */
export interface EffectOptions extends PassOptions {
  /** A name for error messages to use. */
  name?: string;
  /** Values that each node has, by name. Both stages can read them without declaring them. */
  attributes?: Record<string, AttributeType>;
  /** What the uniforms that the GLSL declares start as. Others start as zeros. */
  uniforms?: Record<string, UniformValue>;
  /** How many pixels outside a sprite's frame, or a filtered node's bounds, it draws. */
  padding?: number;
  /** Up to 16 passes, each with its own code and render state. */
  passes?: readonly PassOptions[];
}

const OWN_OPTIONS = ['vertex', 'fragment', 'stage', 'blend', 'depth', 'cull'] as const;
const PASS_OPTIONS = [...OWN_OPTIONS, 'defines'];
const OPTIONS = ['attributes', ...PASS_OPTIONS, 'uniforms', 'padding', 'passes', 'name'];

function readAttributes(attributes: EffectOptions['attributes']): Variable[] {
  const variables = entriesOf(attributes, 'attributes').map(([name, type]) => ({
    name: checkName(name, 'an attribute'),
    size: checkChoice(type, `attributes.${name}`, ATTRIBUTE_TYPES) + 1,
  }));
  const floats = variables.reduce((sum, { size }) => sum + size, 0);
  if (floats <= MAX_NODE_VALUES) return variables;
  throw invalidEffect(
    `The attributes come to ${floats} floats, and the limit is ${MAX_NODE_VALUES}. Make those that ` +
      'nodes share into uniforms.',
  );
}

function listPasses(options: EffectOptions): PassOptions[] {
  if (options.passes === undefined) return [options];
  const passes: unknown = options.passes;
  if (!Array.isArray(passes) || passes.length === 0 || passes.length > MAX_PASSES) {
    throw invalid('passes', `an array of 1 to ${MAX_PASSES} passes`, passes);
  }
  const stray = OWN_OPTIONS.find((key) => options[key] !== undefined);
  if (stray) throw invalidEffect(`An Effect with \`passes\` takes \`${stray}\` inside each pass.`);
  return passes.map((pass: PassOptions) => checkOptions(pass, 'A pass', PASS_OPTIONS));
}

/**
 * Shader code and its state. It never changes, belongs to no renderer, and can be made before
 * Quadrille has started. A Material gives it values.
 *
 * @example
 * const flash = new Effect({
 *   attributes: { amount: 'float' },
 *   fragment: 'vec4 shade(vec4 color) { return mix(color, vec4(color.a), amount); }',
 * });
 */
export class Effect {
  /** The name that error messages use for it. */
  readonly name: string;
  /** @internal */
  readonly $attributes: Variable[];
  /** @internal */
  readonly $defaults: [string, UniformValue][];
  /** @internal */
  readonly $stages: string[];
  /** @internal As they were given, but for the uniforms. */
  readonly $options: EffectOptions;

  readonly #passes: (Omit<PassPlan, 'defines'> & { defines: Defines })[];
  /** Each pass's vertex and fragment code, as it was given. */
  readonly #sources: string[];
  readonly #padding: number;
  // Held, so that a program outlives the materials that come and go.
  readonly #variants = new Map<string, Variant>();

  constructor(options: EffectOptions) {
    const given = checkOptions(options ?? null, 'new Effect()', OPTIONS);
    if (typeof (given.name ?? '') !== 'string') throw invalid('name', 'a string', given.name);
    this.name = given.name ?? '';
    this.$attributes = readAttributes(given.attributes);
    this.$defaults = copyData(entriesOf(given.uniforms, 'uniforms'));
    this.#padding = checkRange(given.padding ?? 0, 'padding', 0, 1024);

    const passes = listPasses(given);
    const names = this.$attributes.map(({ name }) => name);
    this.#passes = passes.map((pass) => ({
      ...readCode(pass.vertex, pass.fragment, names),
      state: packState(pass),
      defines: Object.fromEntries(
        [given, pass].flatMap((one) => entriesOf(one.defines, 'defines')),
      ),
    }));
    this.$stages = passes.flatMap(({ stage }) => stage ?? []);
    this.#sources = passes.flatMap(({ vertex = '', fragment = '' }) => [vertex, fragment]);
    this.#writePasses({});
    this.$options = JSON.parse(JSON.stringify({ ...given, uniforms: undefined })) as EffectOptions;
  }

  /** @internal What wasm has for these defines, on top of the passes' own. */
  $variant(defines: Defines): Variant {
    const passes = this.#writePasses(defines);
    const key = JSON.stringify(passes.map((pass) => pass.defines));
    let variant = this.#variants.get(key);
    if (!variant) this.#variants.set(key, (variant = this.#makeVariant(passes)));
    return variant;
  }

  #writePasses(defines: Defines): PassPlan[] {
    return this.#passes.map((pass) => ({
      ...pass,
      defines: writeDefines({ ...pass.defines, ...defines }, pass.vertex + pass.fragment),
    }));
  }

  #makeVariant(passes: PassPlan[]): Variant {
    const uniforms = findUniforms(passes);
    if (uniforms.filter(({ size }) => size === 0).length > MAX_SAMPLERS) {
      throw invalidEffect(`An Effect can have ${MAX_SAMPLERS} sampler2D uniforms.`);
    }
    const twice = uniforms.find(({ name }) => this.$attributes.some((one) => one.name === name));
    if (twice) {
      throw invalidEffect(
        `\`${twice.name}\` is both an attribute and a uniform. An attribute needs no declaration ` +
          'in the GLSL.',
      );
    }
    const plan: EffectPlan = {
      attributes: this.$attributes,
      uniforms,
      passes,
      padding: this.#padding,
    };
    return variantFor(plan, { name: this.name, sources: this.#sources, uniforms });
  }
}
