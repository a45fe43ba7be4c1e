// A base for the filters that are only an Effect, with a checked property for each uniform.
import { checkEased } from '../checks.js';
import { Effect, type EffectOptions } from '../materials/effect.js';
import { Material } from '../materials/material.js';
import { requireWasm } from '../wasm/runtime.js';
import { BuiltInFilter } from './filter.js';

/** @internal In pixels. */
export const MAX_LENGTH = 10_000;

// Each is made on first use, so that an app pays for none that it does not use.
const effects = new WeakMap<EffectOptions, Effect>();

/** @internal GLSL that blurs `read(at)` along an axis, by the uniform `blur`. */
export const gaussian = (read: string, axis: 'x' | 'y'): string => `
  uniform float blur;
  vec4 blurred() {
    float pixel = fwidth(uv.${axis});
    float deviation = max(blur / frameSize.${axis}, 0.01 * pixel);
    float spacing = max(pixel, deviation / 12.0);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    float steps = ceil(3.0 * deviation / spacing);
    for (float i = -steps; i <= steps; ++i) {
      float weight = exp(-0.5 * pow(abs(i) * spacing / deviation, 2.0));
      vec2 at = uv;
      at.${axis} += i * spacing;
      sum += weight * ${read}(at);
      total += weight;
    }
    return sum / total;
  }`;

export abstract class EffectFilter extends BuiltInFilter {
  /** @internal */
  declare readonly $material: Material;

  /** @internal */
  constructor(source: EffectOptions) {
    requireWasm('A filter constructor');
    if (!effects.has(source)) effects.set(source, new Effect(source));
    const material = new Material(effects.get(source)!);
    super(material.$values);
    Object.defineProperty(this, '$material', { value: material });
  }

  /** @internal */
  $get(name: string): number {
    return this.$material.uniforms[name] as number;
  }

  /** @internal */
  $set(name: string, value: number, least: number, most: number): void {
    this.$material.uniforms[name] = checkEased(value, name, least, most);
    this.$material.filterPadding = this.$reach();
  }

  /** @internal How far it samples from each pixel. */
  $reach(): number {
    return 0;
  }
}
