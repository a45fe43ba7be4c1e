// The demo's art, painted with Canvas 2D. Each painter draws around the origin, within 30 pixels.
const TAU = 2 * Math.PI;

// One palette for each of the four dancers: light, middle and dark.
export const PALETTES = {
  rose: ['#ffe3ec', '#ff6f9c', '#b3225f'],
  gold: ['#fff6cf', '#ffc145', '#d1691f'],
  jade: ['#dcfff0', '#3fe0b0', '#11808a'],
  iris: ['#e9e6ff', '#8f8cff', '#4b3bbd'],
};

export function gradient(fill, colors) {
  colors.forEach((color, i) => fill.addColorStop(i / (colors.length - 1), color));
  return fill;
}

function petal(c, colors) {
  c.fillStyle = gradient(c.createLinearGradient(-26, 0, 28, 0), colors.toReversed());
  c.fill(new Path2D('M-27 0C-14-22 16-21 28-7L21 0 28 7C16 21-14 22-27 0Z'));
}

function leaf(c, colors) {
  c.fillStyle = gradient(c.createLinearGradient(0, -14, 0, 14), colors);
  c.fill(new Path2D('M-25 0C-14-18 12-16 30 0 12 16-14 18-25 0Z'));
  c.strokeStyle = colors[2];
  c.lineWidth = 1.5;
  c.stroke(new Path2D('M-30 0H24M-14 0-4-9M-2 0 8-8M-14 0-4 9M-2 0 8 8'));
}

function blossom(c, colors) {
  c.fillStyle = gradient(c.createRadialGradient(0, 0, 2, 0, 0, 28), colors.toReversed());
  for (let i = 0; i < 5; i++) {
    c.rotate(TAU / 5);
    c.fill(new Path2D('M0 0C8-14 24-15 28 0 24 15 8 14 0 0Z'));
  }
  c.fillStyle = '#fffbe8';
  c.arc(0, 0, 4, 0, TAU);
  c.fill();
}

function moth(c, colors) {
  for (const side of [1, -1]) {
    c.fillStyle = gradient(c.createRadialGradient(0, 0, 3, 0, 0, 32), colors);
    c.fill(new Path2D(`M3 0C20 ${6 * side} 24 ${30 * side} 8 ${28 * side}S-2 ${12 * side}-1 0Z`));
    c.fill(new Path2D(`M0 0C0 ${22 * side}-20 ${26 * side}-19 ${12 * side}S-6 0 0 0Z`));
  }
  c.fillStyle = colors[2];
  c.ellipse(0, 0, 13, 2.5, 0, 0, TAU);
  c.fill();
}

function spark(c, colors) {
  c.fillStyle = gradient(c.createRadialGradient(0, 0, 0, 0, 0, 24), [
    `${colors[1]}aa`,
    `${colors[1]}00`,
  ]);
  c.fillRect(-30, -30, 60, 60);
  c.fillStyle = '#fff';
  c.fill(new Path2D('M0-26Q2-2 26 0 2 2 0 26-2 2-26 0-2-2 0-26Z'));
}

/** The sheet as a data URL, and its atlas in TexturePacker's hash format. */
export function paintAtlas() {
  // Each frame has clear texels around it, so that its mipmaps stay apart from its neighbours'.
  const CELL = 64;
  const painters = Object.entries({ petal, leaf, blossom, moth, spark });
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { width: CELL * painters.length, height: CELL * 4 });
  const context = canvas.getContext('2d');

  const frames = {};
  Object.entries(PALETTES).forEach(([palette, colors], row) => {
    painters.forEach(([shape, paint], column) => {
      const frame = { x: column * CELL, y: row * CELL, w: CELL, h: CELL };
      frames[`${palette}/${shape}`] = { frame, pivot: { x: 0.5, y: 0.5 } };
      context.setTransform(1, 0, 0, 1, frame.x + CELL / 2, frame.y + CELL / 2);
      context.beginPath();
      paint(context, colors);
    });
  });
  return { image: canvas.toDataURL(), atlas: { frames, meta: { image: 'storm.png' } } };
}
