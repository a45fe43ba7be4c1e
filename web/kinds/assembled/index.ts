export { Assembler } from './assembler.js';
export type { RenderData } from './render-data.js';
export { RenderNode, type RenderNodeProperties } from './render-node.js';
export { VertexFormat, type VertexType } from './vertex-format.js';
