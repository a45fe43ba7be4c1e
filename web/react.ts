// `quadrille/react`: a scene as React elements, over the React that the app has installed.
export * from './react/common.js';
export * from './react/elements.js';
export * from './react/loaded-elements.js';
