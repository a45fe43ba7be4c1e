import { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import { wasm } from '../../core/wasm/runtime.js';

/**
 * Keeps the particle systems under it in separate buffers, so that adding and removing them costs
 * the rest of the scene nothing. Those that blend alike are one draw call.
 */
export class ParticleBatchNode extends Node {
  constructor(properties?: NodeProperties) {
    super();
    wasm.makeBatch(this.$id);
    this.$assign(properties, 'new ParticleBatchNode()', NODE_PROPERTIES);
  }
}
