// `quadrille/react`: a scene as React elements, over the React that the app has installed. Each
// kind has a file, so that a bundler can drop it. An element's name is also the type of its node.
export * from './react/common.js';
export * from './react/elements/assembled.js';
export * from './react/elements/batch.js';
export * from './react/elements/custom.js';
export * from './react/elements/mesh.js';
export * from './react/elements/model.js';
export * from './react/elements/particles.js';
export * from './react/elements/primitive.js';
export * from './react/elements/shape.js';
export * from './react/elements/streak.js';
export * from './react/elements/svg.js';
export * from './react/elements/target.js';
export * from './react/elements/text.js';
export * from './react/elements/tilemap.js';
