// One material for all that stands on the island. Sorted by y, trees and shades lie between each
// other, so two materials would end the batch at every change. Each node has its own values.
import { Effect, init, Material } from 'quadrille';

// A material cannot be made before the module has started.
await init();

export const figure = new Material(
  new Effect({
    name: 'figure',
    // `sway` is the pixels by which the wind moves the top, and where in a gust the node starts.
    attributes: { flash: 'float', sway: 'vec2' },
    vertex: `
      uniform float time;
      vec2 displace(vec2 position) {
        float gust = sin(1.5 * time + sway.y) + 0.4 * sin(3.7 * time + 2.0 * sway.y);
        return position + vec2(sway.x * gust * -position.y / frameSize.y, 0.0);
      }`,
    fragment: 'vec4 shade(vec4 color) { return mix(color, vec4(color.a), flash); }',
  }),
);
