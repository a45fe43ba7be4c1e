import { type Color, colorChannels } from '../color.js';
import type { EffectOptions } from '../materials/effect.js';
import { EffectFilter, MAX_LENGTH } from './effect-filter.js';

// Lengths are in steps, which are pixels unless the outline is very thick.
const STEPS = `
  uniform float thickness;
  vec2 stepSize() { return max(fwidth(uv), thickness / frameSize / 60.0); }
  float reach() { return thickness / frameSize.x / stepSize().x; }`;

// The first pass finds the nearest ink in each row, and the second the nearest of those.
const OUTLINE: EffectOptions = {
  name: 'OutlineFilter',
  passes: [
    {
      fragment: `${STEPS}
        vec4 shade(vec4 color) {
          float steps = ceil(reach());
          // A row with no ink is only just out of reach, as filtering may mix it with its neighbours.
          vec2 size = stepSize(), nearest = vec2(steps + 1.0, 0.0);
          for (float i = -steps; i <= steps; ++i) {
            float alpha = sampleTexture(uv + vec2(i * size.x, 0.0)).a;
            if (alpha > 0.02 && abs(i) - alpha < nearest.x - nearest.y) nearest = vec2(abs(i), alpha);
          }
          return vec4(nearest.x / 255.0, nearest.y, 0.0, 1.0);
        }`,
    },
    {
      fragment: `${STEPS}
        uniform vec4 ink;
        vec4 shade(vec4 color) {
          vec2 size = stepSize();
          float most = reach(), cover = 0.0;
          for (float i = -ceil(most); i <= ceil(most); ++i) {
            vec2 row = sampleTexture(uv + vec2(0.0, i * size.y)).rg;
            float away = length(max(vec2(255.0 * row.x, abs(i)) - 0.5, 0.0));
            if (row.y > 0.02) cover = max(cover, most + row.y - 0.5 - away);
          }
          vec4 original = sampleOriginal(uv);
          return original + ink * min(cover, min(most, 1.0)) * (1.0 - original.a);
        }`,
    },
  ],
};

/** Options for `new OutlineFilter()`. Each sets the property of the same name. */
export interface OutlineFilterProperties {
  thickness?: number;
  color?: Color;
}

/** A line of even width around what the node draws. */
export class OutlineFilter extends EffectFilter {
  #color: Color = 0;

  constructor(properties?: OutlineFilterProperties) {
    super(OUTLINE);
    this.$assign(properties, 'new OutlineFilter()', { thickness: 2, color: 0x000000 });
  }

  /** The line's width in pixels. 2 by default. */
  get thickness(): number {
    return this.$get('thickness');
  }
  set thickness(value: number) {
    this.$set('thickness', value, 0, MAX_LENGTH);
  }

  /** The line's colour. Black by default. */
  get color(): Color {
    return this.#color;
  }
  set color(value: Color) {
    this.$material.uniforms.ink = colorChannels(value, 'color', true);
    this.#color = value;
  }

  /** @internal */
  override $reach(): number {
    return this.thickness + 1;
  }
}
