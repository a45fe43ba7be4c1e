// The filters that spread light: the node's own, or what is behind it.
import type { EffectOptions } from '../materials/effect.js';
import { EffectFilter, gaussian, MAX_LENGTH } from './effect-filter.js';

const BLOOM: EffectOptions = {
  name: 'BloomFilter',
  passes: [
    {
      fragment: `
        uniform float threshold;
        vec4 bright(vec2 at) {
          vec4 color = sampleTexture(at);
          return color * smoothstep(threshold - 0.1, threshold, max(color.r, max(color.g, color.b)));
        }
        ${gaussian('bright', 'x')}
        vec4 shade(vec4 color) { return blurred(); }`,
    },
    {
      fragment: `
        uniform float strength;
        ${gaussian('sampleTexture', 'y')}
        vec4 shade(vec4 color) { return min(sampleOriginal(uv) + strength * blurred(), 1.0); }`,
    },
  ],
};

const BACKDROP_BLUR: EffectOptions = {
  name: 'BackdropBlurFilter',
  passes: [
    { fragment: `${gaussian('sampleBackdrop', 'x')} vec4 shade(vec4 color) { return blurred(); }` },
    {
      // Glass of any opacity blurs in full. Only its edge, where it is fainter than nearby, does not.
      fragment: `${gaussian('sampleTexture', 'y')}
        vec4 shade(vec4 color) {
          vec4 glass = sampleOriginal(uv);
          float most = 1.0 / 255.0;
          for (int i = 0; i < 9; ++i)
            most = max(most, sampleOriginal(uv + vec2(i % 3 - 1, i / 3 - 1) * fwidth(uv)).a);
          float cover = glass.a / most;
          return glass + blurred() * (cover - glass.a);
        }`,
    },
  ],
};

/** Options for `new BloomFilter()`. Each sets the property of the same name. */
export interface BloomFilterProperties {
  blur?: number;
  threshold?: number;
  strength?: number;
}

/** Bright parts glow in their own colours. */
export class BloomFilter extends EffectFilter {
  constructor(properties?: BloomFilterProperties) {
    super(BLOOM);
    this.$assign(properties, 'new BloomFilter()', { blur: 8, threshold: 0.6, strength: 1 });
  }

  /** The standard deviation of the glow, in pixels. 8 by default. */
  get blur(): number {
    return this.$get('blur');
  }
  set blur(value: number) {
    this.$set('blur', value, 0, MAX_LENGTH);
  }

  /** A pixel glows if one of its channels reaches this, from 0 to 1. 0.6 by default. */
  get threshold(): number {
    return this.$get('threshold');
  }
  set threshold(value: number) {
    this.$set('threshold', value, 0, 1);
  }

  /** Multiplies the glow. 1 by default. */
  get strength(): number {
    return this.$get('strength');
  }
  set strength(value: number) {
    this.$set('strength', value, 0, 1000);
  }

  /** @internal */
  override $reach(): number {
    return 3 * this.blur;
  }
}

/** Options for `new BackdropBlurFilter()`. Each sets the property of the same name. */
export interface BackdropBlurFilterProperties {
  blur?: number;
}

/** Frosted glass: blurs what is behind the node, wherever the node draws. */
export class BackdropBlurFilter extends EffectFilter {
  constructor(properties?: BackdropBlurFilterProperties) {
    super(BACKDROP_BLUR);
    this.$assign(properties, 'new BackdropBlurFilter()', { blur: 8 });
  }

  /** The standard deviation in pixels, as in CSS's `backdrop-filter: blur()`. 8 by default. */
  get blur(): number {
    return this.$get('blur');
  }
  set blur(value: number) {
    this.$set('blur', value, 0, MAX_LENGTH);
  }

  /** @internal */
  override $reach(): number {
    return 3 * this.blur;
  }
}
