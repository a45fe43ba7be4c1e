// A dancer's parts in each palette, and pieces of interface. Each is drawn around its joint.
import { gradient, PALETTES } from './paint.js';

const INK = '#1b1440';
const SKIN = { rose: '#ffd9c0', gold: '#a8683f', jade: '#e9b285', iris: '#7a4a32' };
const SCALE = 4;

function shape(c, path, fill) {
  c.fillStyle = fill;
  c.fill(new Path2D(path));
}

function line(c, path, strokeStyle, lineWidth) {
  Object.assign(c, { strokeStyle, lineWidth, lineCap: 'round', lineJoin: 'round' });
  c.stroke(new Path2D(path));
}

const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const across = (c, half, colors) => gradient(c.createLinearGradient(-half, 0, half, 0), colors);

/** For each part, its rectangle and its painter. */
const PARTS = {
  head: [
    -16,
    -42,
    32,
    44,
    (c, colors, skin) => {
      shape(c, disc(0, -33, 6.5) + disc(0, -17, 13.5), colors[2]);
      line(c, 'M0-1V-6', skin, 5);
      shape(c, disc(0, -14.5, 11), skin);
      shape(c, 'M-12-15C-12-31 12-31 12-15 7-17 3-20 1-23-2-19-7-16-12-15Z', colors[2]);
      line(c, 'M-5-29Q0-31.5 5-29', colors[0], 2);
      line(c, 'M-6.5-13q2 2 4 0M2.5-13q2 2 4 0M-2-8q2 2 4 0', INK, 1);
      shape(c, disc(-7, -9.5, 1.8) + disc(7, -9.5, 1.8), '#ff5c7a66');
    },
  ],
  torso: [
    -13,
    -30,
    26,
    34,
    (c, colors) => {
      shape(c, 'M-11-25Q0-30 11-25L7 2H-7Z', across(c, 11, colors));
      line(c, 'M-3-20 3-15-3-10 3-5M3-20-3-15 3-10-3-5', colors[2], 0.8);
    },
  ],
  skirt: [
    -30,
    -4,
    60,
    36,
    (c, colors) => {
      shape(
        c,
        'M-7-1H7Q22 6 28 24 21 30 14 27 7 32 0 28-7 32-14 27-21 30-28 24-22 6-7-1Z',
        across(c, 28, colors),
      );
      line(c, 'M-4 3Q-11 12-14 26M0 3V27M4 3Q11 12 14 26', `${colors[2]}88`, 0.8);
      line(c, 'M-7 0H7', colors[0], 3);
    },
  ],
  arm: [
    -6,
    -6,
    12,
    26,
    (c, colors, skin) => {
      line(c, 'M0 0V16', skin, 4.5);
      shape(c, disc(0, 1, 5), colors[1]);
    },
  ],
  hand: [
    -5,
    -4,
    10,
    25,
    (c, colors, skin) => {
      line(c, 'M0 0V14', skin, 4);
      shape(c, disc(0, 16, 3), skin);
      line(c, 'M-1.5 11.5h3', colors[0], 1.6);
    },
  ],
  thigh: [-5, -5, 10, 34, (c, colors) => line(c, 'M0 0V24', colors[0], 6.5)],
  shin: [
    -5,
    -4,
    16,
    33,
    (c, colors) => {
      line(c, 'M0 0V22', colors[0], 5.5);
      line(c, 'M0 20V24L7 25', colors[2], 5.5);
    },
  ],
  panel: [
    -20,
    -20,
    40,
    40,
    (c, colors) => {
      const outline =
        'M-11-18H11A7 7 0 0 0 18-11V11A7 7 0 0 0 11 18H-11A7 7 0 0 0-18 11V-11A7 7 0 0 0-11-18Z';
      shape(c, outline, '#241b55');
      line(c, outline, colors[1], 2);
      for (const x of [-16.5, 16.5]) shape(c, disc(x, -16.5, 2.2) + disc(x, 16.5, 2.2), colors[0]);
    },
  ],
  dial: [
    -32,
    -32,
    64,
    64,
    (c, colors) => {
      line(
        c,
        disc(0, 0, 27),
        gradient(c.createConicGradient(-Math.PI / 2, 0, 0), colors.toReversed()),
        7,
      );
      shape(c, disc(0, 0, 23.5), `${colors[1]}33`);
    },
  ],
};

export function paintAtlas() {
  const GAP = 8;
  const ROW = 64 * SCALE + GAP;
  const widths = Object.values(PARTS).map((part) => part[2] * SCALE + GAP);
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { width: widths.reduce((a, b) => a + b), height: 4 * ROW });
  const context = canvas.getContext('2d');

  const frames = {};
  Object.entries(PALETTES).forEach(([palette, colors], row) => {
    let x = 0;
    for (const [name, [left, top, width, height, paint]] of Object.entries(PARTS)) {
      const frame = { x, y: row * ROW, w: width * SCALE, h: height * SCALE };
      frames[`${palette}/${name}`] = { frame, pivot: { x: -left / width, y: -top / height } };
      context.setTransform(SCALE, 0, 0, SCALE, x - left * SCALE, frame.y - top * SCALE);
      paint(context, colors, SKIN[palette]);
      x += frame.w + GAP;
    }
    const border = 12 * SCALE;
    frames[`${palette}/panel`].borders = {
      left: border,
      top: border,
      right: border,
      bottom: border,
    };
  });
  return {
    image: canvas.toDataURL(),
    atlas: { frames, meta: { image: 'stage.png', scale: SCALE } },
  };
}
