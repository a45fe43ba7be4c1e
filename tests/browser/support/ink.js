// Runs in the page. Ink is the sum of alpha, in whole pixels.
export function inkOf({ data }) {
  let sum = 0;
  for (let i = 3; i < data.length; i += 4) sum += data[i];
  return sum / 255;
}

/** The ink of a node that `draw` paints, alone in the scene. */
export function inkOfShape(renderer, draw, properties) {
  const node = renderer.scene.addChild(new q.DrawNode(properties));
  draw(node);
  const ink = inkOf(renderer.readPixels());
  node.destroy();
  return ink;
}

/** The different values of alpha in a rectangle, lowest first. */
export function alphasIn({ data, width }, left, top, columns, rows) {
  const found = new Set();
  for (let y = top; y < top + rows; y++) {
    for (let x = left; x < left + columns; x++) found.add(data[4 * (y * width + x) + 3]);
  }
  return [...found].sort((a, b) => a - b);
}

export function randomFrom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
