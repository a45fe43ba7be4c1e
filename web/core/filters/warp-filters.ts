// The filters that show each pixel from somewhere else.
import { invalid } from '../checks.js';
import type { EffectOptions } from '../materials/effect.js';
import { Texture } from '../textures/texture.js';
import { EffectFilter, MAX_LENGTH } from './effect-filter.js';

const DISPLACEMENT: EffectOptions = {
  name: 'DisplacementFilter',
  fragment: `
    uniform sampler2D map;
    uniform bool hasMap;
    uniform float scaleX, scaleY, offsetX, offsetY, textureScale;
    vec4 shade(vec4 color) {
      vec2 tile = vec2(textureSize(map, 0)) * textureScale;
      vec4 texel = textureLod(map, fract((uv * frameSize - vec2(offsetX, offsetY)) / tile), 0.0);
      vec2 shift = (texel.rg - 128.0 / 255.0 * texel.a) * vec2(scaleX, scaleY);
      return hasMap ? sampleTexture(uv + shift / frameSize) : color;
    }`,
};

const SHOCKWAVE: EffectOptions = {
  name: 'ShockwaveFilter',
  fragment: `
    uniform float centerX, centerY, radius, width, amplitude;
    vec4 shade(vec4 color) {
      vec2 ray = (uv - vec2(centerX, centerY)) * frameSize;
      float phase = clamp(2.0 * (length(ray) - radius) / max(width, 1e-3), -1.0, 1.0);
      float wave = sin(3.14159265 * phase) * (1.0 - phase * phase) * min(radius / max(width, 1e-3), 1.0);
      return sampleTexture(uv + ray / max(length(ray), 1e-3) * wave * amplitude / frameSize);
    }`,
};

const PIXELATE: EffectOptions = {
  name: 'PixelateFilter',
  fragment: `
    uniform float size;
    vec4 shade(vec4 color) {
      vec2 pixel = fwidth(uv), cell = max(size / frameSize, pixel);
      vec2 corner = floor(uv / cell) * cell;
      vec4 sum = vec4(0.0);
      for (int i = 0; i < 16; ++i) {
        vec2 within = (vec2(i % 4, i / 4) + 0.5) / 4.0 * cell;
        sum += sampleTexture(corner + clamp(within, pixel / 2.0, cell - pixel / 2.0));
      }
      return cell == pixel ? color : sum / 16.0;
    }`,
};

/** Options for `new DisplacementFilter()`. Each sets the property of the same name. */
export interface DisplacementFilterProperties {
  texture?: Texture | null;
  scaleX?: number;
  scaleY?: number;
  offsetX?: number;
  offsetY?: number;
  textureScale?: number;
}

/** Moves pixels by the red and green of a texture, as SVG's `feDisplacementMap` does. */
export class DisplacementFilter extends EffectFilter {
  constructor(properties?: DisplacementFilterProperties) {
    super(DISPLACEMENT);
    this.$assign(properties, 'new DisplacementFilter()', {
      texture: null,
      scaleX: 20,
      scaleY: 20,
      offsetX: 0,
      offsetY: 0,
      textureScale: 1,
    });
  }

  /** A whole image, which repeats. Mid-grey moves nothing. */
  get texture(): Texture | null {
    return this.$material.uniforms.map as Texture | null;
  }
  set texture(value: Texture | null) {
    if (value !== null && !(value instanceof Texture))
      throw invalid('texture', 'a Texture or null', value);
    this.$material.uniforms = { map: value, hasMap: value !== null };
  }

  /** The horizontal shift in pixels between no red and full red. 20 by default. */
  get scaleX(): number {
    return this.$get('scaleX');
  }
  set scaleX(value: number) {
    this.$set('scaleX', value, -MAX_LENGTH, MAX_LENGTH);
  }

  /** The vertical shift in pixels between no green and full green. 20 by default. */
  get scaleY(): number {
    return this.$get('scaleY');
  }
  set scaleY(value: number) {
    this.$set('scaleY', value, -MAX_LENGTH, MAX_LENGTH);
  }

  /** Pixels by which the texture is moved to the right. Raise it to make water flow. */
  get offsetX(): number {
    return this.$get('offsetX');
  }
  set offsetX(value: number) {
    this.$set('offsetX', value, -1e9, 1e9);
  }

  /** Pixels by which the texture is moved down. */
  get offsetY(): number {
    return this.$get('offsetY');
  }
  set offsetY(value: number) {
    this.$set('offsetY', value, -1e9, 1e9);
  }

  /** Pixels to a texel of the texture. */
  get textureScale(): number {
    return this.$get('textureScale');
  }
  set textureScale(value: number) {
    this.$set('textureScale', value, 1e-6, 1e6);
  }

  /** @internal */
  override $reach(): number {
    return Math.max(Math.abs(this.scaleX), Math.abs(this.scaleY)) / 2 + 1;
  }
}

/** Options for `new ShockwaveFilter()`. Each sets the property of the same name. */
export interface ShockwaveFilterProperties {
  centerX?: number;
  centerY?: number;
  radius?: number;
  width?: number;
  amplitude?: number;
}

/** A ring that bends the picture. Raise its `radius` to send it outwards. */
export class ShockwaveFilter extends EffectFilter {
  constructor(properties?: ShockwaveFilterProperties) {
    super(SHOCKWAVE);
    this.$assign(properties, 'new ShockwaveFilter()', {
      centerX: 0.5,
      centerY: 0.5,
      radius: 0,
      width: 60,
      amplitude: 12,
    });
  }

  /** The ring's centre, from 0 to 1 across the node's bounds, or across the view for the scene. */
  get centerX(): number {
    return this.$get('centerX');
  }
  set centerX(value: number) {
    this.$set('centerX', value, -1e6, 1e6);
  }

  /** The ring's centre, from 0 to 1 down the node's bounds, or down the view for the scene. */
  get centerY(): number {
    return this.$get('centerY');
  }
  set centerY(value: number) {
    this.$set('centerY', value, -1e6, 1e6);
  }

  /** The ring's radius in pixels. At 0, the default, nothing is distorted. */
  get radius(): number {
    return this.$get('radius');
  }
  set radius(value: number) {
    this.$set('radius', value, 0, 1e9);
  }

  /** The ring's width in pixels. 60 by default. */
  get width(): number {
    return this.$get('width');
  }
  set width(value: number) {
    this.$set('width', value, 0, MAX_LENGTH);
  }

  /** Roughly how far the ring displaces pixels. 12 by default. */
  get amplitude(): number {
    return this.$get('amplitude');
  }
  set amplitude(value: number) {
    this.$set('amplitude', value, -MAX_LENGTH, MAX_LENGTH);
  }

  /** @internal */
  override $reach(): number {
    return Math.abs(this.amplitude);
  }
}

/** Options for `new PixelateFilter()`. Each sets the property of the same name. */
export interface PixelateFilterProperties {
  size?: number;
}

/** Shows squares of one colour each. */
export class PixelateFilter extends EffectFilter {
  constructor(properties?: PixelateFilterProperties) {
    super(PIXELATE);
    this.$assign(properties, 'new PixelateFilter()', { size: 8 });
  }

  /** The side of a square, in pixels. 8 by default. */
  get size(): number {
    return this.$get('size');
  }
  set size(value: number) {
    this.$set('size', value, 0, MAX_LENGTH);
  }

  /** @internal */
  override $reach(): number {
    return this.size;
  }
}
