// Small Tiled maps for tests. Their tileset has no padding: red, green, blue, and a fourth tile that
// is white with a black texel at its top right and a red one below that.
import { put } from './files.js';
import { png } from './fixtures.js';

const COLORS = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];

function texel(x, y) {
  if (x === 7 && y === 4) return [0, 0, 0, 255];
  return x === 7 && y === 5 ? COLORS[0] : COLORS[(x >> 2) + 2 * (y >> 2)];
}

put({ 'tiles.png': png(8, 8, texel) });

export const TILESET = { name: 'four', image: 'tiles.png', tilewidth: 4, tileheight: 4 };

export const tileLayer = (name, data, rest) => ({ type: 'tilelayer', name, data, ...rest });

export function jsonMap(width, height, layers, rest, tileset) {
  return JSON.stringify(
    {
      ...{ orientation: 'orthogonal', width, height, tilewidth: 4, tileheight: 4 },
      tilesets: [{ firstgid: 1, ...TILESET, ...tileset }],
      layers: layers.map((layer, i) => ({ id: i + 1, ...layer })),
      ...rest,
    },
    null,
    1,
  );
}
