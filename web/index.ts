// `quadrille`: every kind of node.
export * from './common.js';
export * from './kinds/assembled/index.js';
export * from './kinds/batch/index.js';
export * from './kinds/clip/index.js';
export * from './kinds/custom/index.js';
export * from './kinds/mesh/index.js';
export * from './kinds/particles/index.js';
export * from './kinds/primitive/index.js';
export * from './kinds/shape/index.js';
export * from './kinds/sprite/index.js';
export * from './kinds/streak/index.js';
export * from './kinds/svg/index.js';
export * from './kinds/target/index.js';
export * from './kinds/text/index.js';
export * from './kinds/tilemap/index.js';
