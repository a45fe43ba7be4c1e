import { setKind } from '../../core/scene/wrappers.js';
import { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';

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
    setKind(this, 'batch');
    this.$assign(properties, 'new SpriteBatchNode()', NODE_PROPERTIES);
  }
}
