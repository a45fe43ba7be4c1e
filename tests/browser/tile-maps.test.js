import { put } from './support/files.js';
import { png } from './support/fixtures.js';
import { BLUE, LIME, RED, resultTest } from './support/harness.js';
import { jsonMap, tileLayer } from './support/maps.js';

const filled = (count, gid) => new Array(count).fill(gid);
// Blue diamonds, beside red ones, that tile the plane exactly.
const diamond = (x, y) => Math.abs((x % 16) - 7.5) + 2 * Math.abs(y - 3.5) <= 8;
const DIAMONDS = { image: 'diamonds.png', tilewidth: 16, tileheight: 8 };
const grid = (orientation, rest) =>
  jsonMap(9, 9, [tileLayer('a', filled(81, 1))], {
    orientation,
    tilewidth: 16,
    tileheight: 8,
    ...rest,
  });
const objects = (name, list, rest) => ({ type: 'objectgroup', name, objects: list, ...rest });
const frames = (...steps) => steps.map(([tileid, duration]) => ({ tileid, duration }));

put({
  'diamonds.png': png(32, 8, (x, y) =>
    !diamond(x, y) ? [0, 0, 0, 0] : x < 16 ? [0, 0, 255, 255] : [255, 0, 0, 255],
  ),
  'stripe.png': png(3, 2, (x) => (x === 0 ? [255, 0, 0, 255] : [0, 0, 255, 255])),
  'rows.tmj': jsonMap(3, 2, [
    tileLayer('low', [1, 1, 1, 0, 0, 0]),
    tileLayer('high', [0, 0, 3, 0, 0, 0]),
  ]),
  'green.tmj': jsonMap(400, 400, [tileLayer('a', filled(160_000, 2))]),
  'iso.tmj': jsonMap(
    200,
    200,
    [tileLayer('a', filled(40_000, 1))],
    { orientation: 'isometric', tilewidth: 16, tileheight: 8 },
    DIAMONDS,
  ),
  'orthogonal.tmj': grid('orthogonal'),
  'isometric.tmj': grid('isometric'),
  'staggered.tmj': grid('staggered', { staggeraxis: 'y', staggerindex: 'odd' }),
  'hexagonal.tmj': grid('hexagonal', { staggeraxis: 'x', staggerindex: 'even', hexsidelength: 8 }),
  'endless.tmj': jsonMap(
    2,
    2,
    [{ type: 'tilelayer', name: 'a', chunks: [{ x: -16, y: 0, width: 1, height: 1, data: [1] }] }],
    { infinite: true },
  ),
  'animated.tmj': jsonMap(
    2,
    1,
    [tileLayer('a', [1, 0]), objects('b', [{ id: 1, gid: 1, x: 4, y: 4, width: 4, height: 4 }])],
    {},
    {
      tiles: [{ id: 0, animation: frames([1, 100], [2, 300]) }],
    },
  ),
  'groups.tmj': jsonMap(2, 1, [
    {
      type: 'group',
      name: 'outer',
      offsetx: 2,
      opacity: 0.5,
      tintcolor: '#ffff00',
      layers: [
        tileLayer('inner', [4, 0], { offsetx: 1, tintcolor: '#00ffff' }),
        tileLayer('hidden', [1, 1], { visible: false }),
      ],
    },
  ]),
  'modes.tmj': jsonMap(3, 1, [
    tileLayer('ground', [1, 2, 0]),
    tileLayer('overlay', [2, 0, 0], { mode: 'overlay' }),
    tileLayer('difference', [0, 2, 3], { mode: 'difference' }),
  ]),
  'parallax.tmj': jsonMap(
    16,
    1,
    [tileLayer('far', [0, 0, 1, ...filled(13, 0)], { parallaxx: 0.5 })],
    { parallaxoriginx: 8 },
  ),
  'images.tmj': jsonMap(2, 2, [
    { type: 'imagelayer', name: 'sky', image: 'stripe.png', repeatx: true, offsetx: 1 },
    {
      type: 'imagelayer',
      name: 'keyed',
      image: 'stripe.png',
      transparentcolor: '#0000ff',
      offsety: 2,
      offsetx: 2,
    },
  ]),
  'things.tmj': jsonMap(
    4,
    4,
    [
      objects('things', [
        {
          id: 5,
          name: 'door',
          type: 'Exit',
          x: 1,
          y: 2,
          width: 3,
          height: 4,
          rotation: 90,
          properties: [
            { name: 'to', type: 'string', value: '<b>cellar</b>' },
            { name: 'locked', type: 'bool', value: true },
            { name: '__proto__', type: 'int', value: 3 },
            { name: 'glow', type: 'color', value: '#80ff0000' },
          ],
        },
        {
          id: 6,
          x: 1,
          y: 1,
          polygon: [
            { x: 0, y: 0 },
            { x: 2, y: 0 },
            { x: 0, y: 3 },
          ],
        },
        { id: 7, gid: 3, x: 0, y: 8, width: 8, height: 8 },
        {
          id: 8,
          x: 0,
          y: 9,
          width: 30,
          height: 20,
          text: { text: 'Hi', underline: true, strikeout: true, kerning: false, halign: 'justify' },
        },
      ]),
    ],
    { backgroundcolor: '#102030', properties: [{ name: 'gravity', type: 'float', value: 9.5 }] },
    {
      tiles: [{ id: 2, type: 'Water', properties: [{ name: 'deep', type: 'bool', value: true }] }],
    },
  ),
});

resultTest(
  'tiles are read, set and flipped, and a sprite goes between layers',
  async () => {
    const renderer = await t.renderer();
    const map = renderer.scene.addChild(await q.loadTileMap('/art/rows.tmj'));
    const low = map.getLayer('low');
    const rows = [t.row(renderer, 0, 13)];
    t.box(low, 'lime', { x: 6 });
    t.box(map, 'white', { x: 11, width: 1 });
    low.setTile(0, 0, 0);
    rows.push(t.row(renderer, 0, 13));
    low.setTile(0, 1, 4, { flipX: true });
    low.setTile(1, 1, 4, { flipDiagonal: true });
    low.setTile(2, 1, 4, { flipY: true });
    rows.push(...[4, 5, 6, 7].map((y) => t.row(renderer, y, 12)));
    return [rows, low.getTile(0, 1), low.getFlips(0, 1).flipX, low.getTile(-1, 99)];
  },
  [
    [
      'rrrrrrrrbbbb.',
      '....rrggbbbw.',
      'kwwwwwwwwwww',
      'rwwwwwwwwwww',
      'wwwwwwwwwwwr',
      'wwwwkrwwwwwk',
    ],
    4,
    true,
    0,
  ],
);

resultTest(
  'there is no seam and no bleeding at any zoom, turn or place',
  async () => {
    const faults = [];
    const cases = [
      ['green', 'nearest', [0, 255, 0, 255], 800, 800],
      ['green', 'linear', [0, 255, 0, 255], 800, 800],
      ['iso', 'nearest', [0, 0, 255, 255], 1600, 800],
    ];
    for (const [name, filter, color, x, y] of cases) {
      const renderer = await t.renderer({ width: 96, height: 96, resolution: 1.5 });
      const map = renderer.scene.addChild(await q.loadTileMap(`/art/${name}.tmj`, { filter }));
      for (let i = 0; i < 60; i++) {
        const zoom = [0.25, 1 / 3, 0.5, 2 / 3, 1, 1.37, 2, 4 / 3, 7.1, 33][i % 10];
        const shift = [0, 0.5, 1 / 3, 0.25, 0.123, 0.999][Math.floor(i / 10)];
        const rotation = i % 7 === 6 ? i : 0;
        Object.assign(renderer.camera, { x: x + shift, y: y + 2 * shift, zoom, rotation });
        map.x = i % 2 ? shift / 7 : 0;
        const wrong = renderer.readPixels().data.filter((value, at) => value !== color[at % 4]);
        if (wrong.length > 0)
          faults.push(`${name} ${filter} ${zoom} ${shift} ${rotation}: ${wrong.length}`);
      }
      renderer.destroy();
    }
    return faults;
  },
  [],
);

resultTest(
  'only the chunks in view are drawn, and a pan within them uploads nothing',
  async () => {
    const renderer = await t.renderer();
    renderer.scene.addChild(await q.loadTileMap('/art/green.tmj'));
    Object.assign(renderer.camera, { x: 650, y: 650 });
    renderer.render();
    renderer.camera.x += 3;
    renderer.render();
    const { quads, drawCalls, uploadedBytes } = renderer.stats;
    await t.loseContext(renderer);
    return [quads <= 256, drawCalls, uploadedBytes, t.pixel(renderer, 9, 9)];
  },
  [true, 1, 0, LIME],
);

resultTest(
  'cells and points convert both ways on every grid',
  async () => {
    const found = [];
    for (const name of ['orthogonal', 'isometric', 'staggered', 'hexagonal']) {
      const map = Object.assign(await q.loadTileMap(`/art/${name}.tmj`), { x: 100, scale: 2 });
      let misses = 0;
      for (let i = 0; i < 400; i++) {
        const cell = { column: (i % 20) - 10, row: Math.floor(i / 20) - 10 };
        const { x, y } = map.tileToWorld(cell);
        const back = map.worldToTile(x + [0, 13, -13, 0][i % 4], y + [7, 0, 0, -7][i % 4]);
        misses += Number(back.column !== cell.column || back.row !== cell.row);
      }
      found.push([map.width, map.height, ...Object.values(map.tileToWorld(1, 1)), misses]);
    }
    return found;
  },
  [
    [144, 72, 148, 24, 0],
    [144, 72, 244, 24, 0],
    [152, 40, 164, 16, 0],
    [112, 76, 140, 24, 0],
  ],
);

const oblique = (skewx, skewy, size, layers, rest) =>
  jsonMap(size, size, layers, { orientation: 'oblique', skewx, skewy, ...rest });
put({
  'leaning.tmj': oblique(2, 0, 2, [
    tileLayer('a', [1, 2, 3, 0]),
    objects('b', [
      { id: 1, gid: 1, x: 4, y: 8, width: 4, height: 4 },
      { id: 2, x: 4, y: 4, width: 4, height: 2 },
    ]),
  ]),
  'rising.tmj': oblique(-2, -1, 2, [tileLayer('a', [1, 2, 3, 0])], { renderorder: 'right-up' }),
  'steep.tmj': oblique(-40, 0, 300, [tileLayer('a', filled(90_000, 2))]),
});

resultTest(
  'an oblique map skews its grid and its shapes, and keeps its tiles upright',
  async () => {
    const renderer = await t.renderer();
    const found = [];
    for (const name of ['leaning', 'rising']) {
      const map = renderer.scene.addChild(await q.loadTileMap(`/art/${name}.tmj`));
      found.push([
        [map.orientation, map.width, map.height],
        [1, 5, 9].map((y) => t.row(renderer, y, 13)),
        [map.tileToWorld(1, 1), map.worldToTile(6.5, 4.5), map.worldToTile(6.5, 7.5)],
        map.objects.map(({ x, y, points }) => [x, y, points[2] ?? null]),
      ]);
      map.destroy();
    }
    return found;
  },
  [
    [
      ['oblique', 12, 8],
      ['..rrrrgggg...', '....bbbbrrrr.', '.............'],
      [
        { x: 9, y: 6 },
        { column: 1, row: 1 },
        { column: 0, row: 1 },
      ],
      [
        [8, 8, null],
        [6, 4, { x: 5, y: 2 }],
      ],
    ],
    [
      ['oblique', 12, 10],
      ['......gggg...', '..rrrr.......', 'bbbb.........'],
      [
        { x: 7, y: 6.5 },
        { column: 1, row: 0 },
        { column: 1, row: 1 },
      ],
      [],
    ],
  ],
);

resultTest(
  'a steep oblique map is culled without a gap',
  async () => {
    const renderer = await t.renderer();
    const map = renderer.scene.addChild(await q.loadTileMap('/art/steep.tmj'));
    let [gaps, mostQuads] = [0, 0];
    for (let i = 0; i < 70; i++) {
      renderer.camera.centerOn(map.tileToWorld(100 + i, 90 + 2 * i));
      gaps += renderer.readPixels().data.filter((value, at) => at % 4 === 3 && value < 255).length;
      mostQuads = Math.max(mostQuads, renderer.stats.quads);
    }
    return [gaps, mostQuads < 9000];
  },
  [0, true],
);

resultTest(
  'an infinite map takes tiles anywhere',
  async () => {
    const renderer = await t.renderer();
    const map = renderer.scene.addChild(await q.loadTileMap('/art/endless.tmj'));
    const first = t.pixel(renderer, 0, 0);
    map.getLayer('a').setTile(-900_000, 900_000, 3);
    const { x, y } = map.tileToWorld(-900_000, 900_000);
    Object.assign(renderer.camera, { x: x - 4, y });
    return [first, t.row(renderer, 0, 8)];
  },
  [RED, '..bbbb..'],
);

resultTest(
  'animated tiles and tile objects keep their own times',
  async () => {
    const renderer = await t.renderer();
    renderer.scene.addChild(await q.loadTileMap('/art/animated.tmj'));
    return [0, 0.09, 0.02, 0.28, 0.02].map((seconds) => {
      renderer.advance(seconds);
      return t.row(renderer, 0, 8).slice(3, 5);
    });
  },
  ['gg', 'gg', 'bb', 'bb', 'gg'],
);

resultTest(
  'groups pass on offset, opacity, tint and visibility',
  async () => {
    const renderer = await t.renderer();
    const map = renderer.scene.addChild(await q.loadTileMap('/art/groups.tmj'));
    return [t.row(renderer, 3, 9), t.pixel(renderer, 3, 3), map.layers.map(({ name }) => name)];
  },
  ['...????..', /^0,255,0,12[78]$/, ['outer', 'inner', 'hidden']],
);

resultTest(
  'layers blend by their mode',
  async () => {
    const renderer = await t.renderer({ width: 12 });
    renderer.scene.addChild(await q.loadTileMap('/art/modes.tmj'));
    return [1, 5, 9].map((x) => t.pixel(renderer, x, 1));
  },
  ['255,0,0,255', '0,0,0,255', '0,0,255,255'],
);

resultTest(
  'parallax follows the camera, and image layers repeat and take a colour key',
  async () => {
    const renderer = await t.renderer({ width: 16 });
    const map = renderer.scene.addChild(await q.loadTileMap('/art/parallax.tmj'));
    const rows = [t.row(renderer, 0, 16)];
    renderer.camera.x = 8;
    rows.push(t.row(renderer, 0, 16));
    map.parallax = false;
    rows.push(t.row(renderer, 0, 16));
    map.destroy();
    renderer.scene.addChild(await q.loadTileMap('/art/images.tmj'));
    renderer.camera.x = -3000;
    rows.push(t.row(renderer, 1, 7));
    renderer.camera.x = 0;
    return [...rows, t.row(renderer, 2, 7)];
  },
  ['........rrrr....', '....rrrr........', 'rrrr............', 'brbbrbb', '..r....'],
);

resultTest(
  'objects, classes and properties are plain data, and tile and text objects are nodes',
  async () => {
    const renderer = await t.renderer();
    const map = renderer.scene.addChild(await q.loadTileMap('/art/things.tmj'));
    const door = map.getObject('door');
    return [
      [map.backgroundColor, map.properties],
      [door.class, door.shape, door.x, door.height, door.rotation, door.layer.name],
      Object.entries(door.properties),
      map.getObject(6).points[2],
      [map.getObject(7).class, map.getObject(7).properties, map.getTileInfo(3).tileset.name],
      ['text', 'underline', 'strikethrough', 'fontKerning', 'align'].map(
        (key) => map.getObject(8).node[key],
      ),
      t.pixel(renderer, 7, 0),
    ];
  },
  [
    ['#102030', { gravity: 9.5 }],
    ['Exit', 'rectangle', 1, 4, Math.PI / 2, 'things'],
    [
      ['to', '<b>cellar</b>'],
      ['locked', true],
      ['__proto__', 3],
      ['glow', '#ff000080'],
    ],
    { x: 0, y: 3 },
    ['Water', { deep: true }, 'four'],
    ['Hi', true, true, 'none', 'justify'],
    BLUE,
  ],
);

resultTest(
  'mistakes are named, and destroying a map frees all that it made',
  async () => {
    const renderer = await t.renderer();
    const map = renderer.scene.addChild(await q.loadTileMap('/art/rows.tmj'));
    const things = await q.loadTileMap('/art/things.tmj');
    const low = map.getLayer('low');
    const actions = [
      () => map.getLayer('Low'),
      () => things.getObject('Door'),
      () => low.setTile(0, 0, 5),
      () => low.setTile(3, 0, 1),
      () => low.getTile(0.5, 0),
      () => things.layers[0].getTile(0, 0),
      () => new q.TileMap(),
      () =>
        Object.assign(things.getObject('door').properties, { to: JSON.stringify(things.objects) }),
    ];
    const messages = [];
    for (const action of actions) messages.push(await t.failure(action));
    renderer.render();
    [map, things].forEach((each) => each.destroy());
    const { liveNodes, liveTextures } = renderer.stats;
    return [...messages, await t.failure(() => low.getTile(0, 0)), liveNodes, liveTextures];
  },
  [
    /^UNKNOWN_LAYER: .*"Low".*"low"/,
    /^UNKNOWN_OBJECT: .*"Door".*door/,
    /^UNKNOWN_TILE: .*5.*"four" from 1/,
    /^INVALID_VALUE: The cell 3, 0 is outside/,
    /^INVALID_VALUE: column must be a whole number/,
    /^INVALID_VALUE: .*has no tiles/,
    /^INVALID_VALUE: tileWidth must be a whole number/,
    /^TypeError: .*read only/,
    /^NODE_DESTROYED/,
    1,
    0,
  ],
);
