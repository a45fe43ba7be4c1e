// The filters that change each pixel's colour where it is.
import { invalid } from '../checks.js';
import type { EffectOptions } from '../materials/effect.js';
import { Texture } from '../textures/texture.js';
import { EffectFilter } from './effect-filter.js';

const NOISE: EffectOptions = {
  name: 'NoiseFilter',
  fragment: `
    uniform float amount, seed;
    vec4 shade(vec4 color) {
      uvec2 grain = uvec2(ivec2(floor(uv * frameSize)));
      uint bits = grain.x * 0x9E3779B1u ^ grain.y * 0x85EBCA77u ^ floatBitsToUint(seed);
      for (int i = 0; i < 3; ++i) bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
      float noise = float(bits >> 16) / 65535.0 - 0.5;
      return vec4(clamp(color.rgb + noise * amount * color.a, 0.0, color.a), color.a);
    }`,
};

const COLOR_LOOKUP: EffectOptions = {
  name: 'ColorLookupFilter',
  fragment: `
    uniform sampler2D map;
    uniform bool hasMap;
    uniform float amount;
    vec4 shade(vec4 color) {
      ivec2 size = textureSize(map, 0);
      int side = int(round(pow(float(size.x * size.y), 1.0 / 3.0))), columns = max(size.x / side, 1);
      vec3 place = min(color.rgb / max(color.a, 1e-6), 1.0) * float(side - 1), found = vec3(0.0);
      for (int i = 0; i < 8; ++i) {
        ivec3 corner = ivec3(i & 1, i >> 1 & 1, i >> 2);
        ivec3 at = min(ivec3(place) + corner, side - 1);
        vec3 weight = 1.0 - abs(vec3(corner) - fract(place));
        ivec2 texel = ivec2(at.z % columns, at.z / columns) * side + at.xy;
        found += texelFetch(map, texel, 0).rgb * weight.x * weight.y * weight.z;
      }
      return vec4(mix(color.rgb, found * color.a, hasMap ? amount : 0.0), color.a);
    }`,
};

function checkTable({ width, height }: Texture): void {
  const side = Math.round(Math.cbrt(width * height));
  if (side > 1 && side ** 3 === width * height && width % side === 0 && height % side === 0) return;
  throw invalid(
    'The size of a lookup table',
    'that of n squares of n × n, such as 256 × 16 or 512 × 512',
    `${width} × ${height}`,
  );
}

/** Options for `new NoiseFilter()`. Each sets the property of the same name. */
export interface NoiseFilterProperties {
  amount?: number;
  seed?: number;
}

/** Film grain. */
export class NoiseFilter extends EffectFilter {
  constructor(properties?: NoiseFilterProperties) {
    super(NOISE);
    this.$assign(properties, 'new NoiseFilter()', { amount: 0.2, seed: 0 });
  }

  /** The grain's range, where 1 spans from black to white. 0.2 by default. */
  get amount(): number {
    return this.$get('amount');
  }
  set amount(value: number) {
    this.$set('amount', value, 0, 10);
  }

  /** Selects the pattern of the grain. Change it on every frame to animate that. */
  get seed(): number {
    return this.$get('seed');
  }
  set seed(value: number) {
    this.$set('seed', value, -1e9, 1e9);
  }
}

/** Options for `new ColorLookupFilter()`. Each sets the property of the same name. */
export interface ColorLookupFilterProperties {
  texture?: Texture | null;
  amount?: number;
}

/** Grades colours through a lookup table. */
export class ColorLookupFilter extends EffectFilter {
  constructor(properties?: ColorLookupFilterProperties) {
    super(COLOR_LOOKUP);
    this.$assign(properties, 'new ColorLookupFilter()', { texture: null, amount: 1 });
  }

  /** A whole image of n squares of n × n. Red runs across each, green down, and blue from square to square. */
  get texture(): Texture | null {
    return this.$material.uniforms.map as Texture | null;
  }
  set texture(value: Texture | null) {
    if (value !== null && !(value instanceof Texture))
      throw invalid('texture', 'a Texture or null', value);
    if (value) checkTable(value);
    this.$material.uniforms = { map: value, hasMap: value !== null };
  }

  /** From 0, which changes nothing, to 1. */
  get amount(): number {
    return this.$get('amount');
  }
  set amount(value: number) {
    this.$set('amount', value, 0, 1);
  }
}
