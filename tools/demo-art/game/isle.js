// The game's map, in Tiled's JSON. Places are in cells here, and in pixels in the file.
import { deflateSync } from 'node:zlib';
import { seeded } from './brush.js';
import { COLUMNS, ROWS, SIDE, WAVE_FRAMES } from './ground.js';

const [WIDTH, HEIGHT] = [44, 36];
const [MIDDLE_X, MIDDLE_Y] = [WIDTH / 2, HEIGHT / 2];
// These are measured from the middle.
const START = [0.5, 1.5];
const SHRINES = [
  [4, -1],
  [-4, 4],
  [-9, -1],
  [-2, -6],
  [10, -3],
  [7, 5],
];
const PONDS = [
  [-3.5, -1, 2.5, 1.7],
  [1.5, 7.5, 2.3, 3],
  [4.5, -7.5, 2.2, 2.6],
];

/** About how many cells a point is from the water, and below zero in it. */
function inland(x, y) {
  const turn = Math.atan2(y, x);
  const coast = 1 + 0.07 * Math.sin(3 * turn + 1) + 0.05 * Math.sin(7 * turn);
  const ponds = PONDS.map(([px, py, rx, ry]) => Math.hypot((x - px) / rx, (y - py) / ry) - 1);
  return Math.min(10 * (coast - Math.hypot(x / 13.5, y / 9.8)), 3.2 * Math.min(...ponds));
}

const toShrine = (x, y) => Math.min(...SHRINES.map(([sx, sy]) => Math.hypot(x - sx, y - sy)));
const woods = (x, y) => Math.sin(x * 0.7 + 2 * Math.sin(y * 0.45)) * Math.cos(y * 0.8 - x * 0.2);
const isLand = (x, y) => inland(x, y) > 0;
const isGrass = (x, y) => inland(x, y) > 0.7;
const isMoss = (x, y) => inland(x, y) > 1.6 && woods(x, y) > 0.15;

const firstGid = (row) => 1 + COLUMNS * ROWS.indexOf(row);
const cornersOf = (x, y, has) =>
  [0, 1, 2, 3].reduce((bits, i) => bits | (has(x + (i & 1), y + (i >> 1)) << i), 0);

function tileLayer(name, gidAt) {
  const gids = Uint32Array.from({ length: WIDTH * HEIGHT }, (_, i) =>
    gidAt((i % WIDTH) - MIDDLE_X, Math.floor(i / WIDTH) - MIDDLE_Y),
  );
  const data = deflateSync(gids, { level: 9 }).toString('base64');
  const coding = { encoding: 'base64', compression: 'zlib' };
  return { type: 'tilelayer', name, width: WIDTH, height: HEIGHT, ...coding, data };
}

const terrain = (name, has) =>
  tileLayer(name, (x, y) => {
    const corners = cornersOf(x, y, has);
    return corners && firstGid(name.toLowerCase()) + corners;
  });

const point = (type, [x, y]) => ({
  type,
  point: true,
  x: Math.round((x + MIDDLE_X) * SIDE),
  y: Math.round((y + MIDDLE_Y) * SIDE),
});

function plant(random) {
  const placed = [];
  const sow = (kinds, count, room, suits) => {
    for (let tries = 0, left = count; left > 0 && tries < 20_000; tries++) {
      const [x, y] = [32 * random() - 16, 24 * random() - 12];
      const crowds = (other) => Math.hypot(x - other.x, y - other.y) < Math.min(room, other.room);
      if (!suits(x, y, inland(x, y)) || toShrine(x, y) < 2.1 || placed.some(crowds)) continue;
      placed.push({ kind: kinds[left-- % kinds.length], x, y, room });
    }
  };
  // A crown hides what is up to three cells north of its trunk.
  const hidesNothing = (x, y) =>
    toShrine(x, y - 1.5) > 2.7 && Math.hypot(x - START[0], y - 1.3 - START[1]) > 3.6;
  sow(['cherry', 'oak', 'wisteria', 'cherry'], 19, 2.9, (x, y, d) => d > 1.3 && hidesNothing(x, y));
  sow(['briar', 'heather', 'briar', 'rock'], 26, 1.6, (x, y, d) => d > 1.1 && hidesNothing(x, y));
  sow(['mushrooms'], 15, 2, (x, y, d) => d > 1.2 && woods(x, y) > 0);
  sow(['pads', 'lily'], 50, 1, (x, y, d) => d < -0.8 && d > -2.6);
  sow(['reeds'], 40, 0.6, (x, y, d) => Math.abs(d + 0.2) < 0.3 && woods(x, y) > 0.1);
  sow(['poppies', 'daisies', 'violets'], 64, 0.6, (x, y, d) => d > 1.2 && woods(y, x) > 0.35);
  sow(['grass'], 70, 0.7, (x, y, d) => d > 1.2);
  return placed.map(({ kind, x, y }) => point(kind, [x, y]));
}

export function drawIsle() {
  const random = seeded(12);
  const below = (count) => Math.floor(count * random());
  let id = 0;
  const objectLayer = (name, objects) => ({
    type: 'objectgroup',
    name,
    objects: objects.map((object) => ({ id: ++id, ...object })),
  });
  const shallows = { name: 'shallows', ellipse: true, width: 29 * SIDE, height: 21 * SIDE };
  const layers = [
    tileLayer('Sea', (x, y) =>
      cornersOf(x, y, isLand) === 15 ? 0 : firstGid('sea') + below(2 * WAVE_FRAMES),
    ),
    terrain('Shore', isLand),
    terrain('Grass', isGrass),
    terrain('Moss', isMoss),
    tileLayer('Litter', (x, y) =>
      cornersOf(x, y, isGrass) === 15 ? firstGid('litter') + below(COLUMNS) : 0,
    ),
    objectLayer('Scenery', plant(random)),
    objectLayer('Places', [
      { ...point('', START), name: 'start' },
      { ...point('', [-14.5, -10.5]), point: false, ...shallows },
      ...SHRINES.map((place) => point('shrine', place)),
    ]),
  ];
  const tiles = Array.from({ length: 2 * WAVE_FRAMES }, (_, tile) => ({
    id: tile,
    animation: Array.from({ length: WAVE_FRAMES }, (_, frame) => ({
      tileid: tile - (tile % WAVE_FRAMES) + ((tile + frame) % WAVE_FRAMES),
      duration: 220,
    })),
  }));
  const cell = { tilewidth: SIDE, tileheight: SIDE };
  const image = {
    image: 'ground.png',
    imagewidth: COLUMNS * SIDE,
    imageheight: ROWS.length * SIDE,
  };
  const grid = { columns: COLUMNS, tilecount: COLUMNS * ROWS.length };
  return {
    ...{ type: 'map', version: '1.10', orientation: 'orthogonal', renderorder: 'right-down' },
    ...{ width: WIDTH, height: HEIGHT, ...cell, backgroundcolor: '#27509e' },
    tilesets: [{ name: 'ground', firstgid: 1, ...cell, ...image, ...grid, tiles }],
    layers: layers.map((layer, i) => ({ id: i + 1, opacity: 1, visible: true, ...layer })),
  };
}
