// Runs in the page. It draws one line of text as a Label and on Canvas 2D, and compares the two.

/** `worst` is the largest difference of a channel, and `error` all of it as a share of the ink. */
export function compareText(renderer, properties, paint) {
  const {
    text,
    fontSize = 24,
    fontFamily = 'sans-serif',
    fontWeight = 'normal',
    fontStyle = 'normal',
    color = 'white',
    stroke,
    rightToLeft,
  } = properties;
  const own = { ...properties, fontSize, x: 10, y: 10 };
  delete own.rightToLeft;
  const label = renderer.scene.addChild(new q.Label(own));
  const actual = renderer.readPixels();
  const scale = renderer.resolution * (label.scale ?? 1);
  let width;
  const canvas = t.canvas(actual.width, actual.height, (c) => {
    c.font = `${fontStyle} ${fontWeight} ${fontSize}px ${fontFamily}`;
    Object.assign(c, {
      fillStyle: color,
      textAlign: 'left',
      direction: rightToLeft ? 'rtl' : 'ltr',
    });
    paint?.(c);
    const metrics = c.measureText(text);
    width = metrics.width;
    const corner = Math.round(10 * renderer.resolution);
    c.setTransform(
      scale,
      0,
      0,
      scale,
      corner,
      corner + Math.round(metrics.fontBoundingBoxAscent * scale),
    );
    Object.assign(c, {
      strokeStyle: stroke?.color,
      lineWidth: stroke?.width,
      lineJoin: stroke?.join ?? 'round',
    });
    if (stroke) c.strokeText(text, 0, 0);
    c.fillText(text, 0, 0);
  });
  const expected = canvas.getContext('2d').getImageData(0, 0, actual.width, actual.height);
  const [ours, theirs] = [actual, expected].map(t.premultiplied);
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const ink = sum(theirs);
  const error = sum(theirs.map((value, i) => Math.abs(value - ours[i]))) / ink;
  const widthError = Math.abs(label.width - width);
  label.destroy();
  return { worst: t.difference(actual, expected), error, ink, widthError };
}

/** The box around all that a frame shows, as [left, top, right, bottom]. */
export function inkBox(renderer, least = 1) {
  const { data, width } = renderer.readPixels();
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < data.length / 4; i++) {
    if (data[4 * i + 3] < least) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    box.splice(
      0,
      4,
      Math.min(box[0], x),
      Math.min(box[1], y),
      Math.max(box[2], x + 1),
      Math.max(box[3], y + 1),
    );
  }
  return box;
}
