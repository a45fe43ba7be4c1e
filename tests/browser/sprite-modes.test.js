import { FRAMES, jsonAtlas, png, rect, SHEET } from './support/fixtures.js';
import { resultTest, server } from './support/harness.js';

server.files.set('/sheet.png', SHEET);
server.files.set('/sheet.json', jsonAtlas());
const polygon = {
  ...FRAMES.blue,
  vertices: [
    [0, 0],
    [1, 0],
    [0, 1],
  ],
  verticesUV: [
    [0, 0],
    [1, 0],
    [0, 1],
  ],
  triangles: [[0, 1, 2]],
};
server.files.set('/polygon.json', jsonAtlas({}, { frames: { polygon } }));

// Red at the left, blue at the right, green between, and a white row at the top and the bottom.
const panelAt = (x, y) =>
  y % 5 === 0 ? [255, 255, 255] : x < 2 ? [255, 0, 0] : x < 4 ? [0, 255, 0] : [0, 0, 255];
server.files.set(
  '/panel.png',
  png(6, 6, (x, y) => [...panelAt(x, y), 255]),
);
const slices = [
  { name: 'panel', keys: [{ frame: 0, bounds: rect(0, 0, 6, 6), center: rect(2, 1, 2, 4) }] },
];
server.files.set(
  '/panel.json',
  jsonAtlas({ image: 'panel.png', slices }, { frames: { all: { frame: rect(0, 0, 6, 6) } } }),
);

resultTest(
  'a sliced sprite keeps its borders, with no smear, and shrinks them evenly when small',
  async () => {
    const renderer = await t.renderer();
    const { panel } = (await q.loadAtlas('/panel.json')).slices;
    const sprite = renderer.scene.addChild(
      new q.Sprite({ texture: panel, mode: 'sliced', width: 16, height: 12 }),
    );
    const seen = [
      sprite.borders,
      t.row(renderer, 0, 17),
      t.row(renderer, 1, 17),
      t.row(renderer, 11, 2),
    ];
    Object.assign(sprite, { width: 2, scale: 4 });
    seen.push(
      t.row(renderer, 10, 9).replaceAll('?', ''),
      t.row(renderer, 0, 1),
      t.row(renderer, 2, 1),
    );
    Object.assign(sprite, { width: 8, scale: 1, borders: { left: 4 } });
    return [...seen, t.row(renderer, 5, 9), sprite.getBounds().width];
  },
  [
    { left: 2, top: 1, right: 2, bottom: 1 },
    'wwwwwwwwwwwwwwww.',
    'rrggggggggggggbb.',
    'ww',
    'rrrrbbbb.',
    'w',
    'r',
    'rrggbbbb.',
    8,
  ],
);

resultTest(
  'a tiled sprite repeats a turned and trimmed atlas frame, as one quad in the same draw',
  async () => {
    const renderer = await t.renderer();
    const atlas = await q.loadAtlas('/sheet.json', { filter: 'nearest' });
    const sprite = renderer.scene.addChild(
      new q.Sprite({ texture: atlas.get('épée'), mode: 'tiled', width: 10, height: 6 }),
    );
    t.box(renderer.scene, 'blue', { x: 10, y: 4 });
    const seen = [t.row(renderer, 4, 11), t.row(renderer, 5, 11), renderer.stats.drawCalls];
    sprite.tileOffsetX = 4e9 + 2;
    seen.push(t.row(renderer, 2, 10));
    Object.assign(sprite, { tileOffsetX: 0, tileScale: 2 });
    await t.loseContext(renderer);
    return [...seen, t.row(renderer, 4, 10)];
  },
  ['..........b', '.rg..rg..rb', 1, 'g..rg..rg.', '..rrgg....'],
);

resultTest(
  'a filled sprite shows a bar or a sector, whatever order its properties came in',
  async () => {
    const renderer = await t.renderer();
    const sprite = renderer.scene.addChild(
      new q.Sprite({ fillAmount: 0.25, texture: t.art('rrrrbbbb'), height: 8, mode: 'filled' }),
    );
    return [
      {},
      { fillDirection: 'left', fillStart: 0.25, fillAmount: 0.5 },
      { fillDirection: 'up', fillStart: 0 },
      { fillDirection: 'clockwise', fillAmount: 0.75 },
      { fillDirection: 'anticlockwise', fillStart: 0.25, fillAmount: 0.25 },
      { fillAmount: -1 },
      { mode: 'simple' },
    ].map((change) => {
      Object.assign(sprite, change);
      return `${t.row(renderer, 1, 8)} ${t.row(renderer, 6, 8)}`;
    });
  },
  [
    'rr...... rr......',
    '..rrbb.. ..rrbb..',
    '........ rrrrbbbb',
    '....bbbb rrrrbbbb',
    '........ rrrr....',
    '........ ........',
    'rrrrbbbb rrrrbbbb',
  ],
);

resultTest(
  'a mesh has the user’s triangles in the texture’s pixels, and follows size and anchor',
  async () => {
    const renderer = await t.renderer();
    const geometry = {
      positions: [0, 0, 8, 0, 0, 2, 8, 2],
      uvs: [1, 0, 0, 0, 1, 1, 0, 1],
      indices: [0, 1, 2, 2, 1, 3],
    };
    const sprite = renderer.scene.addChild(
      new q.Sprite({ texture: t.art('wwbb', 'wwbb'), geometry, mode: 'mesh', x: 2 }),
    );
    const seen = [t.row(renderer, 0, 11), sprite.getBounds()];
    Object.assign(sprite, {
      width: 2,
      anchorX: 1,
      geometry: { ...geometry, colors: Array(4).fill('red') },
    });
    seen.push(t.row(renderer, 0, 6));
    seen.push(await t.failure(() => (sprite.geometry = { ...geometry, indices: [0, 1, 4] })));
    seen.push(
      await t.failure(() => (sprite.geometry = { ...geometry, uvs: [] })),
      t.row(renderer, 0, 6),
    );
    sprite.geometry = null;
    return [...seen, t.row(renderer, 0, 6)];
  },
  [
    '..bbbbwwww.',
    { x: 2, y: 0, width: 8, height: 2 },
    'kkrr..',
    /^INDEX_OUT_OF_RANGE: indices\[2\] is 4/,
    /^INVALID_VALUE: The length of uvs/,
    'kkrr..',
    'wb....',
  ],
);

resultTest(
  'a polygon frame is refused for tiling, in either order',
  async () => {
    const texture = (await q.loadAtlas('/polygon.json')).get('polygon');
    return Promise.all(
      [
        () => new q.Sprite({ texture, mode: 'tiled' }),
        () => new q.Sprite({ mode: 'tiled', texture }),
        () => new q.AnimatedSprite({ frames: [t.solid('red'), texture], mode: 'tiled' }),
        () => new q.MotionStreak({ texture }),
      ].map(t.failure),
    );
  },
  Array(4).fill(/^INVALID_VALUE.*packed as a polygon/),
);

resultTest(
  'a material draws on what was trimmed from a frame, in every mode',
  async () => {
    const renderer = await t.renderer();
    const texture = (await q.loadAtlas('/sheet.json', { filter: 'nearest' })).get('épée');
    const fragment = 'vec4 shade(vec4 c) { return c + (1.0 - c.a) * vec4(0.0, 0.0, 1.0, 1.0); }';
    const material = new q.Material(new q.Effect({ fragment }));
    const sprite = renderer.scene.addChild(new q.Sprite({ texture, material, borders: 1 }));
    return ['simple', 'sliced', 'tiled', 'filled', 'mesh'].map((mode) => {
      sprite.mode = mode;
      return t.row(renderer, 0, 5) + t.row(renderer, 2, 5);
    });
  },
  Array(5).fill('bbbb.brgb.'),
);
