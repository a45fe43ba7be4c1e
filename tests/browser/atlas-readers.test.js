// The readers alone, in Node. The loaders suite draws what they give.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../tools/lib/shell.js';
import { exportSheet, sprite, tag } from './support/aseprite.js';
import { rect } from './support/fixtures.js';

const entryPoints = [`${root}/web/host/atlas-files/read-atlas.ts`];
const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
const { readAtlas } = await import(
  `data:text/javascript,${encodeURIComponent(`${outputFiles[0].text}//# sourceURL=read-atlas.js`)}`
);

const read = (data) => readAtlas(JSON.stringify(data));
const has = (actual, expected) => assert.deepEqual(actual, { ...actual, ...expected });
const frame = rect(0, 0, 4, 4);
const withFrame = (members) => JSON.stringify({ meta: {}, frames: { a: members } });
/** Their names count down, which an object would not keep. */
function withFrames(count, meta = {}) {
  const frames = Array.from(
    { length: count },
    (_, i) => `"${count - i}":${JSON.stringify({ frame })}`,
  );
  return `{"frames":{${frames}},"meta":${JSON.stringify(meta)}}`;
}

test('a TexturePacker frame keeps its rotation, trim, pivot and scale', () => {
  const source = {
    ...{ filename: 'a, {"b":.png', frame: rect(1, 2, 30, 20), rotated: true },
    ...{
      spriteSourceSize: rect(3, 4, 30, 20),
      sourceSize: { w: 40, h: 50 },
      pivot: { x: 0.5, y: 1 },
    },
  };
  const meta = { image: 's.png', scale: '0.5', related_multi_packs: ['b.json'] };
  const { frames, pages, relatedFiles } = read({ frames: [source], meta });
  has(frames[0], { name: source.filename, origin: [1, 2], size: [30, 20], rotated: true });
  has(frames[0], { trimOffset: [3, 4], sourceSize: [40, 50], scale: 0.5, pivot: [0.5, 1] });
  assert.deepEqual([pages[0].image, relatedFiles], ['s.png', ['b.json']]);
});

test("Phaser's form has a page for each texture", () => {
  const frames = [{ filename: 'f', frame }];
  const file = read({
    textures: [
      { image: '0.png', frames },
      { image: '1.png', scale: 2, frames },
    ],
  });
  has(file.frames[1], { page: 1, scale: 2 });
  assert.equal(file.pages[1].image, '1.png');
});

test("Aseprite's tags count frames in file order, repeated names too", () => {
  const cases = {
    forward: [1, 2, 3],
    reverse: [3, 2, 1],
    pingpong: [1, 2, 3, 2],
    pingpong_reverse: [3, 2, 1, 2],
  };
  for (const [direction, steps] of Object.entries(cases)) {
    const json = withFrames(4, { frameTags: [{ name: 't', from: 1, to: 3, direction }] });
    const file = readAtlas(json.replace('"1":', '"4":'));
    assert.deepEqual(
      file.frames.map(({ name }) => name),
      ['4', '3', '2', '4'],
    );
    assert.deepEqual(file.animations[0].steps, steps);
  }
});

test('every Cocos format gives the same frame', () => {
  const formats = [
    {
      x: 1,
      y: 2,
      width: 5,
      height: 6,
      offsetX: 1,
      offsetY: -2,
      originalWidth: -10,
      originalHeight: 20,
    },
    {
      frame: '{{1, 2}, {5, 6}}',
      offset: '{1, -2}',
      sourceSize: '{10, 20}',
      sourceColorRect: '{{0,0},{5,6}}',
    },
    {
      textureRect: '{{1,2},{5,6}}',
      spriteSize: '{5,6}',
      spriteOffset: '{1,-2}',
      spriteSourceSize: '{10,20}',
    },
  ];
  for (const a of formats) {
    const { frames, pages } = read({ frames: { a } });
    has(frames[0], { origin: [1, 2], size: [5, 6], sourceSize: [10, 20], trimOffset: [3.5, 9] });
    assert.equal(pages[0].image, '');
  }
});

test('a Cocos frame has aliases, an anchor with y up, and a polygon as text', () => {
  const a = {
    textureRect: '{{0,0},{4,4}}',
    aliases: ['b'],
    anchor: '{0.25,0}',
    verticesUV: '0 0 4 0 0 4',
    triangles: '0 1 2',
  };
  const { frames, pages } = read({
    frames: { a },
    metadata: { format: 3, premultiplyAlpha: true },
  });
  has(frames[0], {
    aliases: ['b'],
    pivot: [0.25, 1],
    texels: [0, 0, 4, 0, 0, 4],
    indices: [0, 1, 2],
  });
  assert.ok(pages[0].premultiplied);
});

test('a malformed atlas is refused with the place and the cause', () => {
  const cases = [
    ['{\n"frames": [', 'not valid JSON'],
    ['[1, 2]', 'has no "frames"'],
    ['{"layers": []}', 'has no "frames"'],
    ['{"frames": 3}', '"frames" must be a list'],
    ['{"frames": [3]}', '"frames > 0" must be an object'],
    [JSON.stringify({ frames: [{ frame }] }), '"frames > 0 > filename" is missing'],
    [
      withFrame({ frame, trimmed: true, sourceSize: { w: 9, h: 9 } }),
      '"frames > a > spriteSourceSize" is missing',
    ],
    [withFrame({}), '"frames > a > frame" is missing'],
    [withFrame({ frame: rect(0, 0, true, 1) }), 'frame > w" must be a number'],
    [withFrame({ frame: rect(0, 0, 'NaN', 1) }), 'frame > w" must be a number'],
    [withFrame({ frame: rect(0, 0, 1e300, 1) }), 'within a billion'],
    [withFrame({ frame: rect(0, 0, -1, 1) }), 'negative size'],
    [withFrame({ frame, rotated: 'yes' }), 'must be true or false'],
    [withFrame({ frame, verticesUV: [[0, 0]], triangles: [[0, 0, 1]] }), 'names a point'],
    [withFrames(1, { scale: 0 }), '"meta > scale" must be above zero'],
    [withFrames(1, { frameTags: [{ name: 't', from: 0, to: 1 }] }), 'names frames'],
    ['{"frames": {"a": {"frame": "{{1,2},{3}}"}}}', 'must hold 4 numbers'],
    ['{"frames": {}, "metadata": {"format": 4}}', 'must be 0, 1, 2 or 3'],
    ['['.repeat(100_000), 'nested more than 256 levels'],
  ];
  for (const [json, message] of cases) {
    assert.throws(
      () => readAtlas(json),
      (error) => error instanceof SyntaxError && error.message.includes(message),
      message,
    );
  }
});

test('the limit on frames is exact', () => {
  assert.equal(readAtlas(withFrames(100_000)).frames.length, 100_000);
  assert.throws(() => readAtlas(withFrames(100_001)), /limit of 100000/);
});

test('borders are read as TexturePacker writes them for PixiJS and for Phaser', () => {
  for (const more of [
    { borders: { left: 1, top: 2, right: 2, bottom: 0 } },
    { scale9Borders: rect(1, 2, 1, 2) },
  ]) {
    has(readAtlas(withFrame({ frame, ...more })).frames[0], { borders: [1, 2, 2, 0] });
  }
});

test('an Aseprite slice is a part of a frame, and one that covers it gives it borders', () => {
  const slices = [
    { name: 'part', keys: [{ frame: 0, bounds: rect(1, 2, 2, 2), pivot: { x: 1, y: 2 } }] },
    { name: 'whole', keys: [{ frame: 1, bounds: frame, center: rect(1, 1, 1, 2) }] },
  ];
  const file = readAtlas(withFrames(3, { slices }));
  has(file.slices[0], { name: 'part', crop: [1, 2, 2, 2], pivot: [0.5, 1] });
  assert.deepEqual(
    [file.frames[0].borders, file.frames[2].borders],
    [
      [0, 0, 0, 0],
      [1, 1, 2, 1],
    ],
  );
});

/** Each animation's true frames, with _ for a blank one. The array and the hash must agree. */
function played(sheet) {
  const members = sheet.frames.map(
    (one) => `${JSON.stringify(one.filename)}:${JSON.stringify(one)}`,
  );
  const { animations } = read(sheet);
  const hash = readAtlas(`{"frames":{${members}},"meta":${JSON.stringify(sheet.meta)}}`);
  assert.deepEqual(hash.animations, animations);
  return animations
    .map(
      ({ name, steps }) =>
        `${name}: ${steps.map((at) => sheet.frames[at]?.truth ?? '_').join(' ')}`,
    )
    .join('; ');
}

const HERO_TAGS = [tag('idle', 0, 1), tag('walk', 3, 6), tag('step 2', 4, 5), tag('hit', 7, 7)];
const hero = sprite('hero2', { body: 'xxxxxxxx', cap: 'xxxxxxxx' }, HERO_TAGS);
const bat = sprite('bat', 'xxxxx', [tag('walk', 0, 2), tag('fly', 3, 4)]);
const tree = sprite('tree', 'x');
const HERO = 'idle: h0 h1; walk: h3 h4 h5 h6; step 2: h4 h5; hit: h7';
const BAT = 'walk: b0 b1 b2; fly: b3 b4';
const NAMES = [
  undefined,
  '{title} {frame}.{extension}',
  '{title}_{frame001}',
  '{frame}-{title}',
  '{title}_{tag}_{tagframe}',
  '{title}/{tag}/{tagframe01}.png',
  '{title} #{tag} {frame}.{extension}',
  '{tag}:{frame}',
  '{title}_{outertag}_{frame}',
];

for (const names of NAMES) {
  test(`Aseprite's tags find their frames, in names like ${names ?? 'the default'}`, () => {
    const check = (sprites, options, expected) =>
      assert.equal(
        played(exportSheet(sprites, { names, ...options })),
        expected,
        JSON.stringify(options),
      );
    check([hero], {}, HERO);
    check([hero], { tag: 'walk' }, 'walk: h3 h4 h5 h6; step 2: h4 h5');
    check([hero], { splitTags: true }, HERO);
    check([hero, tree, bat], {}, `${HERO}; ${BAT}`);
    check([bat, hero], { splitTags: true }, `${BAT}; ${HERO}`);
    const gappy = sprite('hero2', 'xx.x.xxx', HERO_TAGS);
    check([gappy], { ignoreEmpty: true }, 'idle: h0 h1; walk: h3 h5 h6; step 2: h5; hit: h7');
  });
}

test('one tag, a range or a layer of a sprite plays only what was exported', () => {
  const boom = (cels) => sprite('fx', cels, [tag('fuse', 0, 1), tag('boom', 2, 5)]);
  const cases = [
    [[hero], { tag: 'hit' }, 'hit: h7'],
    [[hero], { tag: 'step 2' }, 'step 2: h4 h5'],
    [[hero, bat], { tag: 'walk' }, 'walk: h3 h4 h5 h6; step 2: h4 h5; walk: b0 b1 b2'],
    [[hero, bat], { tag: 'fly' }, `${HERO}; fly: b3 b4`],
    [
      [hero],
      { range: [3, 7], names: '{tag} {tagframe}' },
      'walk: h3 h4 h5 h6; step 2: h4 h5; hit: h7',
    ],
    [[boom('xxxxx.')], { ignoreEmpty: true }, 'fuse: f0 f1; boom: f2 f3 f4'],
    [[boom('..xxxx')], { ignoreEmpty: true }, 'boom: f2 f3 f4 f5'],
    [[boom('xx.xx.')], { ignoreEmpty: true, tag: 'boom' }, 'boom: f3 f4'],
    [[hero], { layer: 'cap', tag: 'idle' }, 'idle: hc0 hc1'],
    [
      [sprite('walk', 'xxxx', [tag('wait', 0, 0), tag('walk', 1, 3)])],
      {},
      'wait: w0; walk: w1 w2 w3',
    ],
    [[hero], { names: '{title}' }, HERO],
    [[hero], { names: '{tag}' }, HERO],
    [[hero], { names: '{frame}_{duration}' }, HERO],
  ];
  for (const [sprites, options, expected] of cases) {
    assert.equal(played(exportSheet(sprites, options)), expected, JSON.stringify(options));
  }
});

test('split layers each have the tags, and stay in step where one is empty', () => {
  const knight = sprite('knight', { body: 'xxxx', 'cap (1)': '.x.x' }, [
    tag('a', 0, 1),
    tag('b', 2, 3),
  ]);
  const expected =
    'a: kb0 kb1; a (body): kb0 kb1; a (cap (1)): _ kc1; b: kb2 kb3; b (body): kb2 kb3; b (cap (1)): _ kc3';
  for (const options of [
    {},
    { listLayers: false },
    { splitTags: true },
    { names: '{layer}_{frame}' },
    { names: '{title}-{layer}-{tag}-{tagframe}' },
  ]) {
    const sheet = exportSheet([knight], { splitLayers: true, ignoreEmpty: true, ...options });
    assert.equal(played(sheet), expected, JSON.stringify(options));
    has(read(sheet).animations[5].steps[0], { size: [0, 0], duration: 0.102 });
  }
});

test('a title in the names of tags settles whose they are', () => {
  const twins = ['ann', 'bob', 'cat'].map((title) =>
    sprite(title, 'xx', title === 'ann' ? [] : [tag('go', 0, 1)]),
  );
  assert.throws(
    () => read(exportSheet(twins)),
    /3 sprites.*which tags are whose.*--tagname-format/,
  );
  for (const splitTags of [false, true]) {
    const sheet = exportSheet(twins, { tagNames: '{title}:{tag}', splitTags });
    assert.equal(played(sheet), 'bob:go: b0 b1; cat:go: c0 c1');
  }
});

test('a sheet that can be read in two ways is refused with both', () => {
  const names = '{title} {frame}.{extension}';
  const cases = [
    [
      { names, tag: 'idle' },
      /count 8 frames.*count 2.*the tag "idle" or the tag "step 2".*\{tag\}/,
    ],
    [{ range: [2, 6] }, /a range of frames or a timeline whose empty end was left out/],
    [{ names: '{frame1}', range: [0, 6] }, /numbered from 1.*the first or the last/],
  ];
  for (const [options, message] of cases)
    assert.throws(() => read(exportSheet([hero], options)), message);
});

test('the versions that moved tags past empty frames are read by position', () => {
  const sheet = exportSheet([sprite('fx', 'x.xx')], { ignoreEmpty: true });
  const frameTags = [tag('a', 0, 0), tag('gone', 1, 0), tag('b', 1, 2)];
  Object.assign(sheet.meta, { version: '1.2.25-x64', frameTags });
  assert.equal(played(sheet), 'a: f0; b: f2 f3');
});

test('default names give the order back when a tool has sorted the keys', () => {
  const sheet = exportSheet([sprite('fx', 'x'.repeat(12), [tag('a', 1, 3), tag('b', 9, 11)])]);
  sheet.frames.sort((a, b) => (a.filename < b.filename ? -1 : 1));
  assert.equal(played(sheet), 'a: f1 f2 f3; b: f9 f10 f11');
});

test('frames that were renamed, or numbered from 1, are still found by their tags', () => {
  const sheet = exportSheet([hero]);
  sheet.frames.forEach(
    (one, i) => (one.filename = 'stand blink turn l1 l2 r1 r2 ouch'.split(' ')[i]),
  );
  assert.equal(played(sheet), HERO);
  for (const names of [
    '{title} {frame1}.png',
    '{title} {frame1}.{extension}',
    '{title} {frame01}.{extension}',
  ]) {
    assert.equal(played(exportSheet([hero], { names })), HERO, names);
  }
});

test('a direction applies to the frames that were exported', () => {
  const tags = [tag('a', 0, 0), tag('b', 1, 4, { direction: 'pingpong_reverse', repeat: '3' })];
  const sheet = exportSheet([sprite('fx', 'xx.xx', tags)], { tag: 'b', ignoreEmpty: true });
  assert.equal(played(sheet), 'b: f4 f3 f1 f3');
  assert.equal(read(sheet).animations[0].repeat, 3);
});

test('Inner Padding is no part of a frame, and the cells of Split Grid are frames of their own', () => {
  has(read(exportSheet([tree], { innerPadding: 2 })).frames[0], { origin: [2, 2], size: [8, 8] });
  const sheet = exportSheet([sprite('map', 'xx', [tag('a', 0, 1)])]);
  sheet.frames = sheet.frames.flatMap((one) => [
    one,
    { ...one, spriteSourceSize: rect(8, 0, 8, 8), truth: `${one.truth}'` },
  ]);
  assert.equal(played(sheet), "a: m0 m1; a: m0' m1'");
  has(read(sheet).frames[1], { trimOffset: [0, 0] });
});

test("a slice's keys count along its own sprite's timeline", () => {
  const key = (at, x, side = 2) => ({ frame: at, bounds: rect(x, 0, side, side) });
  const cuts = (sprites, options) =>
    read(exportSheet(sprites, options)).slices.map(
      ({ name, duration, sourceSize, crop }) => `${name} ${duration} ${sourceSize[0]} ${crop[0]}`,
    );
  const hand = { name: 'hand', keys: [key(0, 1), key(3, 2), key(7, 3)] };
  assert.deepEqual(cuts([{ ...hero, slices: [hand] }], { tag: 'walk' }), ['hand 0.103 8 2']);

  const panel = (title, size) =>
    sprite(title, 'x', [], { size, slices: [{ name: 'all', keys: [key(0, 0, size)] }] });
  assert.deepEqual(cuts([panel('a', 4), tree, panel('b', 6)]), ['all 0.1 4 0', 'all 0.1 6 0']);
  const wing = { name: 'bat wing', keys: [key(1, 5)] };
  assert.deepEqual(cuts([tree, { ...bat, slices: [wing] }]), ['bat wing 0.101 8 5']);
  assert.throws(() => cuts([{ ...hero, slices: [hand] }, bat]), /which of the sheet's 2 sprites/);
});
