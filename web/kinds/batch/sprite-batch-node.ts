import { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import { wasm } from '../../core/wasm/runtime.js';

/**
 * Keeps its subtree in buffers of its own, so that moving it costs one matrix and only the part in
 * view is drawn. It never changes the picture. Use it for large content that mostly stays still.
 *
 * @example
 * const world = renderer.scene.addChild(new SpriteBatchNode());
 * for (const tree of trees) world.addChild(tree);
 */
export class SpriteBatchNode extends Node {
  constructor(properties?: NodeProperties) {
    super();
    wasm.makeBatch(this.$id);
    this.$assign(properties, 'new SpriteBatchNode()', NODE_PROPERTIES);
  }
}
