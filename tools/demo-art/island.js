// The demo's map, in Tiled's JSON, for the sheets that tiles.js paints.
import { deflateSync } from 'node:zlib';

const SIZE = 192;
const MIDDLE = SIZE / 2;
// First gids.
const [WATER, FLOWERS, SAND, GRASS, MOSS, THINGS] = [1, 5, 17, 33, 49, 65];

function hash(x, y, salt = 0) {
  let bits = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(salt, 1442695041);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

function hills(x, y, period, salt) {
  const [u, v] = [x, y].map((at) => ((t) => t * t * (3 - 2 * t))((at / period) % 1));
  const at = (dx, dy) => hash(Math.floor(x / period) + dx, Math.floor(y / period) + dy, salt);
  return (at(0, 0) * (1 - u) + at(1, 0) * u) * (1 - v) + (at(0, 1) * (1 - u) + at(1, 1) * u) * v;
}

function height(x, y) {
  const fromMiddle = Math.hypot(x - MIDDLE, y - MIDDLE);
  const camp = Math.max(0, 0.3 - fromMiddle / 30);
  return 0.7 * hills(x, y, 14, 1) + 0.3 * hills(x, y, 5, 2) - (fromMiddle / MIDDLE) ** 6 + camp;
}

const isGrass = (x, y) => height(x, y) > 0.47;
const isWood = (x, y) =>
  height(x, y) > 0.54 && hills(x, y, 9, 3) > 0.55 && Math.hypot(x - MIDDLE, y - MIDDLE) > 5;
const cornersOf = (x, y, has) =>
  [0, 1, 2, 3].reduce((bits, i) => bits | (has(x + (i & 1), y + (i >> 1)) << i), 0);
const cells = Array.from({ length: SIZE * SIZE }, (_, i) => [i % SIZE, Math.floor(i / SIZE)]);

function tileLayer(name, gidAt) {
  const gids = Uint32Array.from(cells, ([x, y]) => gidAt(x, y));
  const data = deflateSync(gids, { level: 9 }).toString('base64');
  return {
    type: 'tilelayer',
    name,
    width: SIZE,
    height: SIZE,
    encoding: 'base64',
    compression: 'zlib',
    data,
  };
}

const terrain = (name, first, has) =>
  tileLayer(name, (x, y) => ((bits) => bits && first + bits)(cornersOf(x, y, has)));

function thingAt(x, y) {
  if (x === MIDDLE && y === MIDDLE) return 4;
  if (cornersOf(x, y, isGrass) < 15 || Math.hypot(x - MIDDLE, y - MIDDLE) < 4) return -1;
  const chance = hash(x, y, 4);
  if (isWood(x, y)) return chance < 0.3 ? 2 * Number(hills(x, y, 20, 6) > 0.5) : -1;
  return chance < 0.012 ? 1 : chance < 0.025 ? 3 : -1;
}

export function drawIsland() {
  const frames = [0, 1, 2, 3].map((tileid) => ({ tileid, duration: 300 }));
  const sheet = (name, firstgid, tilewidth, tileheight, columns, rows) => ({
    ...{ name, firstgid, image: `${name}.png`, tilewidth, tileheight, columns },
    ...{
      tilecount: columns * rows,
      imagewidth: columns * tilewidth,
      imageheight: rows * tileheight,
    },
  });
  const camp = { id: 1, name: 'camp', point: true, x: 16 * MIDDLE + 8, y: 16 * MIDDLE + 9 };
  const layers = [
    tileLayer('Water', () => WATER),
    terrain('Sand', SAND, (x, y) => height(x, y) > 0.38),
    terrain('Grass', GRASS, isGrass),
    terrain('Moss', MOSS, isWood),
    tileLayer('Flowers', (x, y) =>
      cornersOf(x, y, isGrass) === 15 && hash(x, y, 5) < 0.14
        ? FLOWERS + Math.min(3, Math.floor(6 * hash(x, y, 7)))
        : 0,
    ),
    tileLayer('Things', (x, y) => (thingAt(x, y) < 0 ? 0 : THINGS + thingAt(x, y))),
    { type: 'objectgroup', name: 'Places', objects: [camp] },
    {
      ...{ type: 'imagelayer', name: 'Clouds', image: 'clouds.png', opacity: 0.3 },
      ...{ repeatx: true, repeaty: true, parallaxx: 1.5, parallaxy: 1.5 },
    },
  ];
  return {
    ...{ type: 'map', version: '1.10', orientation: 'orthogonal', renderorder: 'right-down' },
    ...{ width: SIZE, height: SIZE, tilewidth: 16, tileheight: 16, backgroundcolor: '#3d8fc6' },
    tilesets: [
      { ...sheet('ground', WATER, 16, 16, 16, 4), tiles: [{ id: 0, animation: frames }] },
      { ...sheet('things', THINGS, 32, 48, 5, 1), tileoffset: { x: -8, y: 0 } },
    ],
    layers: layers.map((layer, i) => ({ id: i + 1, opacity: 1, visible: true, ...layer })),
  };
}
