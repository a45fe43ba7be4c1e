import type { RenderData } from './render-data.js';
import type { RenderNode } from './render-node.js';
import { VertexFormat } from './vertex-format.js';

/**
 * Makes a RenderNode's geometry, in the node's own space. Moving, turning or fading the node calls
 * none of it. Any number of nodes can share one.
 *
 * @example
 * class Wedge extends Assembler {
 *   updateRenderData(node, data) {
 *     data.resize(3, 1);
 *     data.set('position', 1, 80, 0);
 *     data.set('position', 2, 0, 60);
 *     data.setTriangle(0, 0, 1, 2);
 *   }
 * }
 */
export abstract class Assembler<Owner extends RenderNode = RenderNode> {
  /**
   * The layout of its vertices. The default is `VertexFormat.standard`. Any other needs a material
   * with whole shaders.
   */
  format: VertexFormat;

  constructor(format = VertexFormat.standard) {
    this.format = format;
  }

  /**
   * Write the node's geometry here. It is called before the node's first frame, and again after
   * `markDirty()` or a change of texture.
   */
  abstract updateRenderData(node: Owner, data: RenderData): void;

  /**
   * Optional. It is called on every frame while the node is in a scene, after any
   * `updateRenderData`.
   */
  fillBuffers?(node: Owner, data: RenderData): void;
}
