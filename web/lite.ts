// `quadrille/lite`: the kinds in QUADRILLE_LITE_KINDS of cmake/kinds.cmake.
export * from './common.js';
export * from './kinds/clip/index.js';
export * from './kinds/sprite/index.js';
