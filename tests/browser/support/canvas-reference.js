// Runs in the page. It draws with DrawNode's methods on Canvas 2D, and compares the two pictures.

function styleFor(context, paint = 'black') {
  if (typeof paint === 'string') return paint;
  const { type, x, y, radius, x0, y0, x1, y1, stops } = paint;
  const gradient =
    type === 'linear'
      ? context.createLinearGradient(x0, y0, x1, y1)
      : context.createRadialGradient(x, y, 0, x, y, radius);
  stops.forEach((stop, i) =>
    gradient.addColorStop(...(Array.isArray(stop) ? stop : [i / (stops.length - 1), stop])),
  );
  return gradient;
}

/** The path methods go straight to the canvas. Only DrawNode's additions are spelled out. */
export function asDrawNode(c) {
  let painted = false;
  let outline = [];
  const own = {
    ellipse(x, y, a, b, turn = 0) {
      c.moveTo(x + a * Math.cos(turn), y + a * Math.sin(turn));
      c.ellipse(x, y, a, b, turn, 0, 2 * Math.PI);
      c.closePath();
    },
    path: (data) => (outline = [new Path2D(data)]),
    circle: (x, y, radius) => own.ellipse(x, y, radius, radius),
    polygon(points, closed = true) {
      for (let i = 0; i < points.length; i += 2)
        c[i ? 'lineTo' : 'moveTo'](points[i], points[i + 1]);
      if (closed) c.closePath();
    },
    fill(paint, rule) {
      c.fillStyle = styleFor(c, paint);
      c.fill(...outline, rule);
    },
    stroke({
      color,
      width = 1,
      cap = 'butt',
      join = 'miter',
      miterLimit = 10,
      dash = [],
      dashOffset = 0,
    } = {}) {
      Object.assign(c, {
        strokeStyle: styleFor(c, color),
        lineWidth: width,
        lineCap: cap,
        lineJoin: join,
        miterLimit,
        lineDashOffset: dashOffset,
      });
      c.setLineDash(dash);
      c.stroke(...outline);
    },
  };
  const call = (name, args) => {
    const paints = name === 'fill' || name === 'stroke';
    if (painted && !paints) {
      c.beginPath();
      outline = [];
    }
    painted = paints;
    (own[name] ?? c[name]).apply(c, args);
    return node;
  };
  const node = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) =>
          call(name, args),
    },
  );
  return node;
}

// Canvas 2D's own smoothing is off by up to a quarter, so it draws larger and is averaged down.
const FINE = 4;

export function canvasPicture(width, height, paint) {
  const canvas = t.canvas(width * FINE, height * FINE, (c) => (c.scale(FINE, FINE), paint(c)));
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const sums = new Float32Array(width * height * 4);
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] === 0) continue;
    const [x, y] = [(i / 4) % canvas.width, i / 4 / canvas.width].map((v) => Math.floor(v / FINE));
    for (let c = 0; c < 4; c++)
      sums[(y * width + x) * 4 + c] += c === 3 ? data[i + 3] : (data[i + c] * data[i + 3]) / 255;
  }
  return Uint8ClampedArray.from(sums, (sum) => sum / FINE ** 2);
}

/** A pixel is at an edge if, in the reference, it differs by over `slope` from a neighbour. */
export function compareImages(actual, theirs, slope = 0) {
  const { width, height } = actual;
  const ours = t.premultiplied(actual);
  const apart = (a, i, b, j) => Math.max(...[0, 1, 2, 3].map((c) => Math.abs(a[i + c] - b[j + c])));
  const neighbours = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => (y * width + x) * 4));
  const result = { inside: 0, wrongInside: 0, edge: 0, mean: 0, painted: 0 };
  let edges = 0;
  for (let y = 1; y < height - 1; y++) {
    for (let at = (y * width + 1) * 4; at < ((y + 1) * width - 1) * 4; at += 4) {
      if (theirs[at + 3] > 0) result.painted++;
      if (theirs[at + 3] === 0 && ours[at + 3] === 0) continue;
      const error = apart(ours, at, theirs, at);
      if (neighbours.some((offset) => apart(theirs, at, theirs, at + offset) > slope)) {
        result.edge = Math.max(result.edge, error);
        result.mean += error;
        edges++;
      } else {
        result.inside = Math.max(result.inside, error);
        if (error > 1) result.wrongInside++;
      }
    }
  }
  return { ...result, mean: Math.round(result.mean / edges) };
}

export function compareWithCanvas(
  renderer,
  draw,
  { x = 0, y = 0, rotation = 0, scale = 1 },
  slope = 0,
) {
  const node = renderer.scene.addChild(new q.DrawNode({ x, y, rotation, scale }));
  draw(node);
  const actual = renderer.readPixels();
  node.destroy();
  const expected = canvasPicture(actual.width, actual.height, (c) => {
    c.translate(x, y);
    c.rotate(rotation);
    c.scale(scale, scale);
    draw(asDrawNode(c));
  });
  return compareImages(actual, expected, slope);
}
