// The trail of light: a strip with a vertex format of its own, whose strands a shader braids.
import { Assembler, Effect, Material, RenderNode, VertexFormat } from 'quadrille';
import { distance, ease } from './maths.js';
import { UNDIMMED } from './view.js';

const SPACING = 14;
// So near its head it does not burn, or to run on the spot would be a shield.
const HARMLESS = 70;

const braid = new Effect({
  name: 'ribbon',
  vertex: `
    in vec2 position; in vec2 normal; in float age; in float travelled; in int side;
    out float offset, reach, faded, along;
    void main() {
      faded = age;
      along = travelled;
      float swell = smoothstep(0.0, 0.14, age) * (1.0 - 0.8 * age * age);
      vec2 outward = normal * 58.0 * (0.2 + 0.8 * swell);
      reach = length(outward) + 0.01;
      offset = float(side) * reach;
      gl_Position = project(position + float(side) * outward);
    }`,
  fragment: `
    uniform float time;
    in float offset, reach, faded, along;
    out vec4 result;
    const vec3 GOLD = vec3(1.0, 0.66, 0.2), ROSE = vec3(1.0, 0.24, 0.52);
    const vec3 IRIS = vec3(0.45, 0.4, 1.0);
    float fall(float from, float to, float x) { return 1.0 - smoothstep(from, to, x); }
    void main() {
      // Dividing here keeps the strands from zigzagging where the strip narrows.
      float across = offset / reach;
      vec3 hue = mix(GOLD, ROSE, smoothstep(0.1, 0.55, faded));
      hue = mix(hue, IRIS, smoothstep(0.55, 0.95, faded));
      float cover = 0.75 * pow(max(0.0, 1.0 - abs(across)), 1.5), shine = 0.0;
      for (float strand = 0.0; strand < 3.0; strand++) {
        float middle = 0.38 * sin(along * (0.015 + 0.004 * strand) + 2.1 * strand + 4.0 * time);
        float off = abs(across - middle);
        cover += 0.35 * fall(0.0, 0.2, off);
        shine += 0.5 * fall(0.01, 0.06, off);
      }
      // It hides some of the ground. Light that was only added would turn white on the grass.
      result = vec4(hue * cover + shine, min(1.0, 0.75 * cover));
      result *= smoothstep(0.0, 0.08, faded) * fall(0.7, 1.0, faded);
    }`,
});

class RibbonAssembler extends Assembler {
  format = new VertexFormat({
    position: 'vec2',
    normal: 'snorm16x2',
    travelled: 'float',
    age: 'unorm16',
    side: 'sint8',
  });

  updateRenderData({ points }, data) {
    data.resize(2 * points.length, 2 * Math.max(0, points.length - 1));
    for (let i = 0; i < data.vertexCount; i++) {
      const at = i >> 1;
      const { x, y, age, travelled } = points[at];
      const before = points[Math.max(0, at - 2)];
      const after = points[Math.min(points.length - 1, at + 2)];
      const heading = Math.atan2(after.y - before.y, after.x - before.x);
      data.set('position', i, x, y);
      const taper = Math.min(1, at / 6);
      data.set('normal', i, -taper * Math.sin(heading), taper * Math.cos(heading));
      data.set('travelled', i, travelled);
      data.set('age', i, Math.min(1, age));
      data.set('side', i, i % 2 ? 1 : -1);
      if (i >= 2) data.setTriangle(i - 2, i - 2, i - 1, i);
    }
  }
}

export class Ribbon extends RenderNode {
  /** On the ground, the newest first. Each one's age runs from 0 to 1. */
  points = [];

  constructor() {
    const material = new Material(braid);
    super({ assembler: new RibbonAssembler(), material, y: -40, ...UNDIMMED });
  }

  follow(leader, lifespan, seconds) {
    const { points } = this;
    for (const point of points) point.age += seconds / lifespan;
    while (points.at(-2)?.age >= 1) points.pop();
    // Each point drifts to between its neighbours, which rounds the corners that keys make.
    for (let i = 1; i < points.length - 1; i++) {
      const [before, point, after] = [points[i - 1], points[i], points[i + 1]];
      point.x = ease(point.x, (before.x + after.x) / 2, 14, seconds);
      point.y = ease(point.y, (before.y + after.y) / 2, 14, seconds);
    }
    const gap = points[0] ? distance(points[0], leader) : SPACING;
    if (gap >= SPACING) {
      const travelled = (points[0]?.travelled ?? 0) + gap;
      points.unshift({ x: leader.x, y: leader.y, age: 0, travelled });
    }
    this.material.uniforms.time += seconds;
    this.markDirty();
  }

  touches(node, radius) {
    const burns = (point) => point.age < 0.9 && distance(point, this.points[0]) > HARMLESS;
    return this.points.some((point) => distance(point, node) < radius && burns(point));
  }
}
