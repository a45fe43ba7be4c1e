// The readers alone, in Node. The loaders suite draws what they give.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../tools/lib/shell.js';
import { rect } from './support/fixtures.js';

const entryPoints = [`${root}/web/atlas-files/read-atlas.ts`];
const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
const { readAtlas } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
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
    [withFrame({}), '"frames > a > frame" is missing'],
    [withFrame({ frame: rect(0, 0, true, 1) }), 'frame > w" must be a number'],
    [withFrame({ frame: rect(0, 0, 'NaN', 1) }), 'must hold only numbers'],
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
