// The game's tiles. In a row of terrain, the bits of a tile's column say which corners it covers.
import { at, flower, line, oval, seeded, shape, TAU } from './brush.js';

export const SIDE = 96;
export const COLUMNS = 16;
export const WAVE_FRAMES = 8;
export const ROWS = ['sea', 'shore', 'grass', 'moss', 'litter'];

/** From 0 to 1. The wobble repeats with the tile, so that neighbours meet. */
function coverage(corners, x, y, wobble) {
  const ease = (t) => 0.5 * t + 0.5 * t * t * (3 - 2 * t);
  const [u, v] = [x / SIDE, y / SIDE];
  const [s, t] = [ease(u), ease(v)];
  const [a, b, c, d] = [0, 1, 2, 3].map((bit) => (corners >> bit) & 1);
  const level = (a * (1 - s) + b * s) * (1 - t) + (c * (1 - s) + d * s) * t;
  const waves = Math.sin(TAU * (2 * u + v)) + Math.sin(TAU * (3 * v - 2 * u) + 1);
  return level + wobble * waves * level * (1 - level);
}

/** Each band is the coverage at which it starts, a colour, and how far down it is moved. */
function terrain(c, corners, wobble, bands) {
  for (const [from, color, drop = 0] of bands) {
    c.fillStyle = color;
    for (let i = 0; i < SIDE * SIDE; i++) {
      const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
      const shifted = y + 0.5 - drop * Math.sin((Math.PI * (y + 0.5)) / SIDE);
      const inside = (coverage(corners, x + 0.5, shifted, wobble) - from) * 60;
      if (inside <= 0) continue;
      c.globalAlpha = Math.min(1, inside);
      c.fillRect(x, y, 1, 1);
    }
  }
  c.globalAlpha = 1;
}

/** Calls `paint(x, y, random)` at scattered points that are well inside the terrain. */
function scatter(corners, count, paint) {
  const random = seeded(corners * 977 + count);
  for (let i = 0; i < count; i++) {
    const [x, y] = [10 + 76 * random(), 12 + 74 * random()];
    if (coverage(corners, x, y, 0) > 0.75) paint(x, y, random);
  }
}

const tuft = (c, x, y, color) => line(c, `M${x - 6} ${y - 6}l3 6m3 0v-9m3 9 4-6`, color, 2);

const PAINTERS = {
  // Two patterns of ripples, so that the map can mix them.
  sea(c, column) {
    const random = seeded(column < WAVE_FRAMES ? 5 : 4242);
    for (let i = 0; i < 2; i++) {
      const swell = 0.5 + 0.5 * Math.sin(TAU * (column / WAVE_FRAMES + random()));
      const [x, y, half] = [26 + 44 * random(), 10 + 44 * i + 30 * random(), 5 + 13 * swell];
      const color = `rgb(170 215 255 / ${0.42 * swell})`;
      line(c, `M${x - half} ${y}q${half} ${4 * swell} ${2 * half} 0`, color, 3);
    }
  },
  shore(c, corners) {
    terrain(c, corners, 0.05, [
      [0.03, '#4aa6e030'],
      [0.16, '#58cfe640'],
      [0.3, '#7fe8ec55'],
      [0.44, '#e6fbff'],
      [0.49, '#b39c9e'],
      [0.6, '#dcc3a8'],
    ]);
    scatter(corners, 5, (x, y) => shape(c, oval(x, y, 2.4, 1.5), '#b39c9e'));
  },
  grass(c, corners) {
    terrain(c, corners, 0.13, [
      [0.42, '#4a3a6a44', 15],
      [0.48, '#17626a', 9],
      [0.5, '#74c496'],
      [0.56, '#4c9f84'],
    ]);
  },
  moss(c, corners) {
    terrain(c, corners, 0.3, [
      [0.25, '#0f5a7028'],
      [0.62, '#0f5a7030'],
    ]);
  },
  litter(c, column) {
    const random = seeded(column * 7919 + 13);
    const spot = () => [12 + 72 * random(), 14 + 72 * random()];
    for (let i = 0; i < 3; i++) tuft(c, ...spot(), i ? '#86d4a099' : '#1d7570');
    const color = ['#fff6e0', '#ff9dc0', '#c4b8ff', '#ffd66b'][column % 4];
    for (let i = 0; column >= 8 && i < 3; i++) flower(c, ...spot(), 3 + 2.5 * random(), color);
  },
};

export function paintGround() {
  const size = { width: COLUMNS * SIDE, height: ROWS.length * SIDE };
  const canvas = Object.assign(document.createElement('canvas'), size);
  // This keeps the canvas off the GPU, where so many small fills are slow.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  ROWS.forEach((name, row) => {
    for (let column = 0; column < COLUMNS; column++) {
      at(context, { x: column * SIDE, y: row * SIDE }, () => PAINTERS[name](context, column));
    }
  });
  return canvas.toDataURL();
}
