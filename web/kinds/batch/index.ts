export { SpriteBatchNode } from './sprite-batch-node.js';
