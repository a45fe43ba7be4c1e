import { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import { wasm } from '../../core/wasm/runtime.js';

/**
 * Keeps particle systems in buffers of their own, and draws those that blend alike as one. Their
 * coming and going then costs the rest of the scene nothing. It never changes the picture.
 */
export class ParticleBatchNode extends Node {
  constructor(properties?: NodeProperties) {
    super();
    wasm.makeBatch(this.$id);
    this.$assign(properties, 'new ParticleBatchNode()', NODE_PROPERTIES);
  }
}
