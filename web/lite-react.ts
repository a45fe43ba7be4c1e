// `quadrille/lite/react`: the same, with the kinds of `quadrille/lite`.
export * from './react/common.js';
