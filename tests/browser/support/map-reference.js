// Compares a map with the picture that Tiled exports of it. It runs in the page.

function traceShape(context, { shape, points, width, height }) {
  context.beginPath();
  if (shape === 'point') context.rect(-12, -32, 24, 34);
  else if (shape === 'tile') context.rect(0, -height, width, height);
  else if (shape.startsWith('poly')) points.forEach(({ x, y }) => context.lineTo(x, y));
  else context.rect(0, 0, width, height);
  if (shape !== 'polyline') context.fill();
  if (shape !== 'polyline') context.closePath();
  context.stroke();
  // What has no size is drawn as a small square, and a polygon's first corner as a dot.
  const { x, y } = points?.[0] ?? { x: 0, y: 0 };
  if (!(width && height)) context.fillRect(x - 14, y - 14, 28, 28);
}

/** Where the editor draws these objects as shapes, with their outlines and shadows. */
function editorShapes(objects, { width, height }) {
  const canvas = t.canvas(width, height, (context) => {
    context.lineWidth = 10;
    for (const object of objects) {
      const origin = object.layer.toGlobal(object.x, object.y);
      context.setTransform(1, 0, 0, 1, origin.x, origin.y);
      context.rotate(object.rotation);
      traceShape(context, object);
      if (object.node) traceShape(context, { width: 0, height: 0, shape: 'rectangle' });
    }
  });
  return canvas.getContext('2d').getImageData(0, 0, width, height).data;
}

/** Outside the `shapes`, counts the pixels with ink, and those that differ by more than rounding. */
export async function compareMap(map, url, { scale = 1, shapes = [] } = {}) {
  const expected = await t.pixelsAt(url);
  const { width, height } = expected;
  // Tiled reduces by skipping pixels, where a renderer averages them. So this skips the same ones.
  const step = 1 / scale;
  const renderer = await t.renderer({ width: width * step, height: height * step });
  // For an object on half a pixel, every sample falls between two texels. This settles which is taken.
  const tie = map.objects.some(({ gid }) => gid > 0) ? 1 / 32 : 0;
  renderer.scene.addChild(Object.assign(map, { x: tie, y: tie, parallax: false }));
  const [whole, wanted] = [renderer.readPixels(), expected].map(t.premultiplied);
  const drawn = wanted.map((_, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor(at / 4 / width)];
    return whole[4 * step * (y * width * step + x) + (at % 4)];
  });
  map.scale = scale;
  const hidden = editorShapes(shapes, expected);
  renderer.scene.removeChild(map);
  renderer.destroy();

  const counts = { inked: 0, different: 0 };
  for (let at = 0; at < drawn.length; at += 4) {
    if (hidden[at + 3] > 0) continue;
    counts.inked += Number(wanted[at + 3] > 0);
    counts.different += Number(
      [0, 1, 2, 3].some((i) => Math.abs(drawn[at + i] - wanted[at + i]) > 3),
    );
  }
  return counts;
}
