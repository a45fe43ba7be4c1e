// A ribbon with a vertex format of its own. The vertex shader gives it its width and its twist.
import { Assembler, Effect, Material, RenderNode, VertexFormat } from 'quadrille';

const format = new VertexFormat({
  position: 'vec2',
  normal: 'snorm16x2',
  along: 'unorm16',
  side: 'sint8',
});

const silk = new Effect({
  vertex: `
    in vec2 position; in vec2 normal; in float along; in int side;
    out float twist, across;
    void main() {
      across = float(side);
      twist = cos(along * 9.0 + phase);
      gl_Position = project(position + normal * across * twist * width * (1.0 - along * along));
    }`,
  fragment: `
    in float twist, across;
    out vec4 result;
    void main() {
      float edge = min(1.0, (1.0 - abs(across)) / fwidth(across));
      result = vec4((twist > 0.0 ? face : back) * (0.55 + 0.45 * abs(twist)), 1.0) * edge;
    }`,
  attributes: { face: 'vec3', back: 'vec3', width: 'float', phase: 'float' },
});

const SEGMENTS = 80;

class RibbonAssembler extends Assembler {
  format = format;

  updateRenderData(node, data) {
    data.resize(2 * SEGMENTS + 2, 2 * SEGMENTS);
    for (let i = 0; i < data.vertexCount; i++) {
      data.set('along', i, (i >> 1) / SEGMENTS);
      data.set('side', i, i % 2 ? 1 : -1);
      if (i >= 2) data.setTriangle(i - 2, i - 2, i - 1, i);
    }
  }

  fillBuffers({ pathX, pathY }, data) {
    for (let i = 0; i < data.vertexCount; i++) {
      const along = (i >> 1) / SEGMENTS;
      const x = pathX(along);
      const y = pathY(along);
      const heading = Math.atan2(pathY(along + 1e-3) - y, pathX(along + 1e-3) - x);
      data.set('position', i, x, y);
      data.set('normal', i, -Math.sin(heading), Math.cos(heading));
    }
  }
}

/** The two paths take a share of the ribbon's length, from its head. */
export function makeRibbon(pathX, pathY, attributes) {
  const ribbon = new RenderNode({ assembler: new RibbonAssembler(), material: new Material(silk) });
  for (const [name, value] of Object.entries(attributes)) ribbon.setAttribute(name, value);
  return Object.assign(ribbon, { pathX, pathY });
}
