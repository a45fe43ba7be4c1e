// The island's pixel art: one unpadded sheet of 16 by 16 tiles, and one of taller things.
const SIDE = 16;
const noise = (x, y, salt) =>
  (((Math.imul(x * 374761 + y * 668265 + salt * 1442695, 1274126177) >>> 9) * 40503) % 1009) / 1009;

/** How much of a texel is land, when the bits of `corners` say which of the tile's corners are. */
function coverage(corners, x, y) {
  const [u, v] = [x, y].map((at) => (at + 0.5) / SIDE);
  const [a, b, c, d] = [0, 1, 2, 3].map((bit) => (corners >> bit) & 1);
  return (
    (a * (1 - u) + b * u) * (1 - v) +
    (c * (1 - u) + d * u) * v +
    0.04 * Math.sin(x * 0.785) * Math.cos(y * 0.785)
  );
}

const banded = (bands, speckle) => (corners, x, y) => {
  const level = coverage(corners, x, y);
  const color = bands.findLast(([from]) => level > from)?.[1];
  return level > 0.7 && noise(x, y, corners) > 0.95 ? speckle : color;
};

function water(frame, x, y) {
  const ripple = [
    [2, 3],
    [10, 11],
  ].some(([left, top], i) => {
    const step = (frame + 2 * i) % 4;
    return y === top && x >= left + step - (step === 1) && x < left + step + [2, 3, 2, 0][step];
  });
  return ripple ? '#7cc7e8' : '#3d8fc6';
}

function flowers(kind, x, y) {
  const stalk = [
    [4, 5],
    [11, 9],
    [6, 12],
  ].find(([cx, cy]) => Math.abs(x - cx) + Math.abs(y - cy) <= 1);
  if (!stalk) return undefined;
  if (kind === 3) return y > stalk[1] || x === stalk[0] ? undefined : '#3f8f52';
  return x === stalk[0] && y === stalk[1] ? '#ffc145' : ['#fff', '#ff6f9c', '#b9b6ff'][kind];
}

// A row of the sheet for each.
const ROWS = [
  (i, x, y) => (i < 4 ? water(i, x, y) : i < 8 ? flowers(i - 4, x, y) : undefined),
  banded(
    [
      [0.14, '#8fdcec66'],
      [0.36, '#f4fdff'],
      [0.44, '#d9bd83'],
      [0.56, '#f0dca4'],
    ],
    '#dfc68c',
  ),
  banded(
    [
      [0.4, '#3f8f52'],
      [0.52, '#62b85c'],
    ],
    '#7ccb68',
  ),
  banded(
    [
      [0.44, '#56a657'],
      [0.56, '#4a9c54'],
    ],
    '#3f8f52',
  ),
];

function blob(x, y, cx, cy, radius, shades) {
  const distance = Math.hypot(x - cx, y - cy) + noise(x >> 1, y >> 1, 3) * 1.2;
  if (distance > radius) return undefined;
  if (distance > radius - 1.1) return shades[0];
  const light = (cx - x + cy - y) / radius + noise(x >> 1, y >> 1, 5) * 0.6;
  return shades[light > 0.75 ? 3 : light > -0.1 ? 2 : 1];
}

const shadow = (x, y, width) =>
  Math.hypot((x - 15.5) / width, (y - 44) / 3) < 1 ? '#12302a44' : undefined;
const trunk = (x, y) =>
  x > 13 && x < 18 && y > 28 && y < 45 ? (x < 16 ? '#8a5a3c' : '#5f3b2c') : undefined;
const tree = (shades) => (x, y) =>
  blob(x, y, 16, 17, 11, shades) ??
  blob(x, y, 10, 27, 9, shades) ??
  blob(x, y, 22, 27, 9, shades) ??
  trunk(x, y) ??
  shadow(x, y, 11);

// Each is 32 by 48.
const THINGS = [
  tree(['#1f5140', '#2c7448', '#3f9650', '#78c55e']),
  tree(['#8a3560', '#d1588a', '#ff8fb1', '#ffd3e0']),
  (x, y) => {
    const half = y < 6 || y > 38 ? -1 : (y - 4) * 0.22 + ((y - 6) % 11) * 0.55;
    if (Math.abs(x - 15.5) > half) return trunk(x, y) ?? shadow(x, y, 10);
    return Math.abs(x - 15.5) > half - 1.2 || (y - 6) % 11 === 10
      ? '#173f3c'
      : x < 15
        ? '#2f8560'
        : '#236350';
  },
  (x, y) =>
    blob(x, (y - 41) * 1.3 + 41, 15.5, 40, 8, ['#474463', '#6f6d8c', '#9493ad', '#c6c6d8']) ??
    shadow(x, y, 9),
  (x, y) => {
    if (y > 39 && y < 46 && Math.abs(Math.abs(x - 15.5) / 2.4 - Math.abs(y - 42.5)) < 1.3)
      return y % 2 ? '#5f3b2c' : '#8a5a3c';
    return shadow(x, y, 10);
  },
];

function paintSheet(width, height, colorAt) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [i % width, Math.floor(i / width)];
    context.fillStyle = colorAt(x, y) ?? '#0000';
    context.fillRect(x, y, 1, 1);
  }
  return canvas.toDataURL();
}

function cloud(x, y) {
  const puffs = [
    [70, 60, 34],
    [110, 70, 26],
    [40, 72, 20],
    [300, 220, 38],
    [345, 228, 24],
    [262, 232, 22],
  ];
  return puffs.some(([cx, cy, radius]) => Math.hypot(x - cx, 1.8 * (y - cy)) < radius)
    ? '#fff'
    : undefined;
}

/** Data URLs, by their file names. */
export const paintImages = () => ({
  'ground.png': paintSheet(16 * SIDE, ROWS.length * SIDE, (x, y) =>
    ROWS[y >> 4](x >> 4, x % SIDE, y % SIDE),
  ),
  'things.png': paintSheet(32 * THINGS.length, 48, (x, y) => THINGS[x >> 5](x % 32, y)),
  'clouds.png': paintSheet(448, 320, cloud),
});
