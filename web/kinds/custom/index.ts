export { CustomNode, type CustomFrame, type CustomNodeProperties } from './custom-node.js';
