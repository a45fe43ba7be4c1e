// The demo's shaders. Each of the first three takes one value from every sprite.
import { Effect } from 'quadrille';

export const flash = new Effect({
  attributes: { amount: 'float' },
  fragment: 'vec4 shade(vec4 color) { return mix(color, vec4(color.a), amount); }',
});

export const dissolve = new Effect({
  attributes: { burnt: 'float' },
  fragment: `
    float grain(vec2 cell) { return fract(sin(dot(cell, vec2(41.3, 289.1))) * 4375.85); }
    float noise(vec2 at) {
      vec2 cell = floor(at), blend = smoothstep(0.0, 1.0, fract(at));
      return mix(mix(grain(cell), grain(cell + vec2(1, 0)), blend.x),
                 mix(grain(cell + vec2(0, 1)), grain(cell + 1.0), blend.x), blend.y);
    }
    vec4 shade(vec4 color) {
      float left = 0.7 * noise(uv * 7.0) + 0.3 * noise(uv * 19.0) + 0.15 - burnt * 1.15;
      vec4 ember = vec4(1.0, 0.75, 0.25, 1.0) * color.a;
      return mix(ember, color, smoothstep(0.04, 0.12, left)) * smoothstep(0.0, 0.02, left);
    }`,
});

export const outline = new Effect({
  attributes: { ink: 'vec4' },
  padding: 3,
  fragment: `
    vec4 shade(vec4 color) {
      float near = 0.0;
      for (float turn = 0.0; turn < 6.28; turn += 0.524) {
        near = max(near, sampleTexture(uv + 2.5 * vec2(cos(turn), sin(turn)) / frameSize).a);
      }
      return color + ink * near * (1.0 - color.a);
    }`,
});

/** For use as a filter. */
export const ripple = new Effect({
  padding: 6,
  fragment: `
    uniform float time;
    vec4 shade(vec4 color) {
      return sampleTexture(uv + vec2(5.0 * sin(uv.y * 24.0 + time * 4.0), 0.0) / frameSize);
    }`,
});
