/** @internal The fields that a program has put on a node. GSAP leaves its notes on whatever it has tweened. */
export const ownFields = (node: object): string[] =>
  Object.keys(node).filter((key) => !key.startsWith('$') && key !== '_gsap');
