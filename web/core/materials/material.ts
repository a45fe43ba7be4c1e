import { VALUE_STRIDE } from '../../generated/constants.js';
import { checkOptions, checkRange, entriesOf, invalid } from '../checks.js';
import type { QuadrilleError } from '../errors.js';
import { guardPrototype, unknownProperty } from '../known-names.js';
import { requireWasm, wasm } from '../wasm/runtime.js';
import { Effect } from './effect.js';
import type { Defines } from './glsl.js';
import { createUniforms, type UniformValue } from './uniforms.js';
import { MaterialValues } from './values.js';
import type { Variant } from './variants.js';

/** Options for `new Material()`. */
export interface MaterialOptions {
  /** Initial values, which override the effect's. */
  uniforms?: Record<string, UniformValue>;
  /** Preprocessor defines, which add to the effect's and override those of the same name. */
  defines?: Defines;
  /** When the material is used as a filter, this overrides its effect's `padding`. */
  filterPadding?: number;
}

const MAX_FILTER_PADDING = 100_000;

// These refuse new properties, so that `material.time = 1` is not lost in silence.
const finished = new WeakSet<object>();

function placeAttributes({ $attributes }: Effect): Record<string, number | undefined> {
  let floats = 0;
  const places = $attributes.map(({ name, size }) => {
    floats += size;
    return [name, (floats - size) * VALUE_STRIDE + size - 1] as const;
  });
  // Not Object.create(null), which the engine would keep as a slow dictionary.
  return Object.setPrototypeOf(Object.fromEntries(places), null) as Record<string, number>;
}

/**
 * An Effect with values for its uniforms. Any number of nodes can share one, and nodes whose
 * materials are equal batch together too.
 *
 * @example
 * const water = new Material(ripple, { uniforms: { strength: 3 } });
 * renderer.onFrame((seconds) => { water.uniforms.time += seconds; });
 */
export class Material {
  /** @internal */
  readonly $values: MaterialValues;
  /** @internal */
  readonly $variant: Variant;
  /**
   * @internal For each attribute, how many floats it is from a node's first value, plus its size
   * less one in the two low bits.
   */
  readonly $places: Record<string, number | undefined>;

  readonly #effect: Effect;
  readonly #defines: Readonly<Defines>;
  readonly #uniforms: Record<string, UniformValue>;
  #filterPadding: number | undefined;

  static {
    const refusal = (material: object, name: string): QuadrilleError | null =>
      finished.has(material)
        ? unknownProperty('A Material', name, ['uniforms', 'filterPadding'])
        : null;
    Object.setPrototypeOf(this.prototype, guardPrototype(refusal));
  }

  constructor(effect: Effect, options?: MaterialOptions) {
    if (!(effect instanceof Effect)) {
      throw invalid("A Material's first argument", 'an Effect, as in new Effect({ … })', effect);
    }
    requireWasm('new Material()');
    const { uniforms, defines, filterPadding } = checkOptions(options, 'new Material()', [
      'uniforms',
      'defines',
      'filterPadding',
    ]);
    this.#effect = effect;
    this.#defines = Object.freeze(Object.fromEntries(entriesOf(defines, 'defines')));
    this.$variant = effect.$variant(this.#defines);
    this.$places = placeAttributes(effect);

    const floats = this.$variant.uniforms.reduce((sum, { size }) => sum + size, 0);
    this.$values = new MaterialValues(this.$variant.id, 'none', floats);
    this.#uniforms = createUniforms(this.$values, this.$variant.uniforms);
    for (const [name, value] of [...effect.$defaults, ...entriesOf(uniforms, 'uniforms')]) {
      this.#uniforms[name] = value;
    }
    if (filterPadding !== undefined) this.filterPadding = filterPadding;
    if (new.target === Material) finished.add(this);
  }

  /** The effect that it was created with. */
  get effect(): Effect {
    return this.#effect;
  }

  /** Its preprocessor defines. They are fixed, so create another Material to change them. */
  get defines(): Readonly<Defines> {
    return this.#defines;
  }

  /** When it is used as a filter, this overrides its effect's `padding`. */
  get filterPadding(): number {
    return this.#filterPadding ?? this.#effect.$options.padding ?? 0;
  }
  set filterPadding(value: number) {
    if (checkRange(value, 'filterPadding', 0, MAX_FILTER_PADDING) === this.filterPadding) return;
    wasm.setFilterPadding(this.$values.id, (this.#filterPadding = value));
  }

  /** A property for each uniform that the GLSL declares. Assigning an object sets those in it. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- so that `time += 1` compiles
  get uniforms(): Record<string, any> {
    return this.#uniforms;
  }
  set uniforms(values: Record<string, UniformValue>) {
    for (const [name, value] of entriesOf(values, 'uniforms')) this.#uniforms[name] = value;
  }
}
