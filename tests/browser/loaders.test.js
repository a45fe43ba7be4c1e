import assert from 'node:assert/strict';
import { put, utf16 } from './support/files.js';
import { FRAMES, jsonAtlas, plistAtlas, png, rect, SHEET } from './support/fixtures.js';
import { assertLike, BLUE, CLEAR, LIME, pageTest, RED, resultTest } from './support/harness.js';

const never = (response) => response.writeHead(200, { 'Content-Length': 1000 }).write('{');

put({
  'sheet.png': SHEET,
  'a #1 100%.png': SHEET,
  'deep/sheet.png': SHEET,
  'atlas.json': jsonAtlas(),
  'slow.json': never,
});

const SAME_ATLAS = {
  'plain.json': jsonAtlas(),
  'bom.json': `\uFEFF${jsonAtlas()}`,
  'crlf.json': `\r\n${jsonAtlas().replaceAll('\n', '\r\n')}\r\n`,
  'utf16.json': utf16(jsonAtlas()),
  'utf16be.json': utf16(jsonAtlas()).swap16(),
  'array.json': jsonAtlas(
    {},
    { frames: Object.entries(FRAMES).map(([filename, f]) => ({ filename, ...f })) },
  ),
  'odd-name.json': jsonAtlas({ image: 'a #1 100%.png' }),
  'backslash.json': jsonAtlas({ image: 'deep\\sheet.png' }),
  'artists-disk.json': jsonAtlas({ image: 'C:\\Users\\art\\sheet.png' }),
  'embedded.json': jsonAtlas({ image: `data:image/png;base64,${SHEET.toString('base64')}` }),
  'plain.plist': plistAtlas(),
  'bom.plist': `\uFEFF${plistAtlas().replaceAll('\n', '\r\n')}`,
  'utf16.plist': utf16(plistAtlas().replace('UTF-8', 'UTF-16')),
  'binary.plist': plistAtlas({}, true),
  'sheet.plist': plistAtlas({ textureFileName: '' }),
  'plist-named.json': plistAtlas(),
  'old/moved.json': (response) => response.writeHead(302, { Location: '/art/plain.json' }).end(),
};
put(SAME_ATLAS);

pageTest('an atlas gives the same frames however it was saved', async (page) => {
  for (const file of Object.keys(SAME_ATLAS)) {
    const seen = await page.evaluate(async (name) => {
      const atlas = await q.loadAtlas(`/art/${name}?v=2`);
      const image = await t.picture(atlas.get('épée'));
      return [
        name,
        atlas.names,
        image.width,
        image.height,
        ...[0, 1, 2].map((x) => t.pixel(image, x, 2)),
      ];
    }, file);
    assert.deepEqual(seen, [file, ['blue', 'épée'], 4, 3, CLEAR, RED, LIME]);
  }
});

const huge = Buffer.from(SHEET);
huge.writeUInt32BE(50_000, 16);
const BAD = {
  'missing.json': [undefined, /^LOAD_FAILED.*404/],
  'page.json': ['<!DOCTYPE html><title>App</title>', /^LOAD_FAILED.*sent a web page/],
  'empty.json': ['', /^INVALID_ATLAS.*it is empty/],
  'cut.json': [jsonAtlas().slice(0, 90), /^INVALID_ATLAS.*not valid JSON.*line \d+/],
  'latin1.json': [Buffer.from(jsonAtlas(), 'latin1'), /^INVALID_ATLAS.*Save it as UTF-8/],
  'image.json': [SHEET, /^INVALID_ATLAS.*an image goes to loadTexture/],
  'starling.xml': ['<?xml version="1.0"?><TextureAtlas/>', /^INVALID_ATLAS.*TexturePacker JSON/],
  'spine.atlas': ['\nhero.png\nsize: 2,2', /^INVALID_ATLAS.*TexturePacker JSON/],
  'other.json': ['{"name": "x"}', /^INVALID_ATLAS.*has no "frames"/],
  'deep.json': ['['.repeat(1e6), /^INVALID_ATLAS.*nested more than 256/],
  'vast.json': [' '.repeat(17 * 2 ** 20), /^FILE_TOO_LARGE.*16 MB/],
  'endless.json': [(response) => response.write(Buffer.alloc(17 * 2 ** 20)), /^FILE_TOO_LARGE/],
  'cut.plist': [plistAtlas().slice(0, 400), /^INVALID_ATLAS.*XML is cut short.*line 14/],
  'deep.plist': [
    `<plist>${'<array>'.repeat(3000)}${'</array>'.repeat(3000)}</plist>`,
    /^INVALID_ATLAS.*nested/,
  ],
  'outside.json': [
    jsonAtlas({}, { frames: { big: { frame: rect(1, 1, 2, 1) } } }),
    /^INVALID_ATLAS.*"big" reaches outside.*2 × 2/,
  ],
  'lost-step.json': [
    jsonAtlas({}, { animations: { walk: ['blue', 'gone'] } }),
    /^INVALID_ATLAS.*"walk" finds no frame named "gone"/,
  ],
  'no-image.json': [jsonAtlas({ image: 'gone.png' }), /^LOAD_FAILED.*gone\.png.*404.*{ texture }/],
  'bad-image.json': [jsonAtlas({ image: 'atlas.json' }), /^INVALID_IMAGE/],
  'cut-image.json': [jsonAtlas({ image: 'cut.png' }), /^INVALID_IMAGE.*cut\.png/],
  'huge-image.json': [jsonAtlas({ image: 'huge.png' }), /^IMAGE_TOO_LARGE.*50000 × 2/],
};
const noise = png(64, 64, (x, y) => [x * y, x * 37, y * 91, 255]);
put({ 'huge.png': huge, 'cut.png': noise.subarray(0, noise.length / 2) });
for (const [name, [content]] of Object.entries(BAD))
  if (content !== undefined) put({ [name]: content });

pageTest(
  'a bad atlas is refused with its address and the cause, and leaks nothing',
  async (page) => {
    for (const [name, [, expected]] of Object.entries(BAD)) {
      const failure = await page.evaluate(
        (file) => t.failure(() => q.loadAtlas(`/art/${file}`)),
        name,
      );
      assert.match(failure, expected);
      assert.ok(failure.includes(name), failure);
    }
    assert.equal(await page.evaluate(async () => (await t.renderer()).stats.liveTextures), 0);
  },
);

put({
  'pack-0.json': jsonAtlas(
    { related_multi_packs: ['pack-1.json'] },
    { animations: { all: ['blue', 'red'], split: ['blue'] } },
  ),
  'pack-1.json': jsonAtlas(
    { related_multi_packs: ['pack-0.json'], scale: '0.5' },
    {
      frames: { red: { frame: rect(1, 0, 1, 1), pivot: { x: 1, y: 0.5 } } },
      animations: { all: ['blue', 'red'], split: ['red'] },
    },
  ),
});

resultTest(
  'a multipack is one atlas, with each file’s scale and pivots',
  async () => {
    const renderer = await t.renderer();
    const atlas = await q.loadAtlas('/art/pack-0.json');
    const red = atlas.get('red');
    const sprite = renderer.scene.addChild(new q.Sprite({ texture: red, x: 10, y: 10 }));
    const seen = [
      atlas.names,
      red.width,
      sprite.anchorX,
      sprite.getBounds(),
      t.pixel(renderer, 8, 9),
    ];
    const lists = Object.values(atlas.animations).map((list) => list.map((frame) => frame === red));
    seen.push(lists, renderer.stats.liveTextures);
    sprite.destroy();
    atlas.destroy();
    return [...seen, renderer.stats.liveTextures, red.destroyed];
  },
  [
    ['blue', 'épée', 'red'],
    2,
    1,
    { x: 8, y: 9, width: 2, height: 2 },
    RED,
    Array(2).fill([false, true]),
    2,
    0,
    true,
  ],
);

const step = (filename, duration) => ({ filename, frame: rect(0, 0, 1, 1), duration });
const tag = (name, from, to, direction) => ({ name, from, to, direction });
put({
  'aseprite.json': jsonAtlas(
    {
      frameTags: [
        tag('run', 0, 2, 'pingpong'),
        tag('run', 1, 2, 'reverse'),
        tag('__proto__', 0, 0),
      ],
    },
    { frames: [step('a', 100), step('b', 200), step('b', 300)] },
  ),
  'premultiplied.plist': plistAtlas({ textureFileName: 'half.png', premultiplyAlpha: true }),
  'half.png': png(2, 2, () => [0, 0, 128, 128]),
});

resultTest(
  'Aseprite tags become animations, even where names repeat',
  async () => {
    const atlas = await q.loadAtlas('/art/aseprite.json');
    const lists = Object.entries(atlas.animations).map(
      ([name, list]) => `${name}: ${list.map((f) => f.duration)}`,
    );
    return [lists, await t.failure(() => atlas.get('b'))];
  },
  [
    ['run: 0.1,0.2,0.3,0.2', 'run (2): 0.3,0.2', '__proto__: 0.1'],
    /^UNKNOWN_FRAME.*several frames named "b"/,
  ],
);

resultTest(
  'aliases find their frame, a wrong name gets a hint, and a premultiplied sheet stays as it is',
  async () => {
    const atlas = await q.loadAtlas('/art/premultiplied.plist');
    const shown = t.pixel(await t.picture(atlas.get('sky')), 0, 0);
    return [
      atlas.get('sky') === atlas.get('blue'),
      atlas.has('toString'),
      await t.failure(() => atlas.get('Blue.png')),
      shown,
    ];
  },
  [true, false, /^UNKNOWN_FRAME.*premultiplied.plist.*Similar names: "blue"/, '0,0,255,128'],
);

resultTest(
  'the caller’s texture stands in for a stale image name, and outlives the atlas',
  async () => {
    const texture = await q.loadTexture(new URL('/art/sheet.png', location.href));
    const atlas = await q.loadAtlas('/art/no-image.json', { texture });
    const shown = t.pixel(await t.picture(atlas.get('blue')), 0, 0);
    const part = t.pixel(await t.picture(atlas.get('épée').crop(2, 1, 2, 2)), 0, 1);
    atlas.destroy();
    return [
      shown,
      part,
      texture.destroyed,
      await t.failure(() => q.loadAtlas('/art/pack-0.json', { texture })),
    ];
  },
  [BLUE, LIME, false, /^INVALID_VALUE.*several images/],
);

pageTest('loadAll keeps the shape of its input, under one rising progress figure', async (page) => {
  const { progress, ...loaded } = await page.evaluate(async () => {
    const figures = [];
    const { atlas, image, sharp } = await q.loadAll(
      {
        atlas: '/art/plain.plist?v=1',
        image: '/art/sheet.png',
        sharp: (options) => q.loadTexture('/art/half.png', { ...options, filter: 'nearest' }),
      },
      { onProgress: (figure) => figures.push(figure) },
    );
    const [first] = await q.loadAll(['/art/atlas.json']);
    return {
      progress: figures,
      sizes: [atlas.names.length, image.width, sharp.width, first.names.length],
      none: await q.loadAll([]),
    };
  });
  assertLike(loaded, { sizes: [2, 2, 2, 2], none: [] });
  assert.ok(progress.length > 3);
  assert.ok(progress.every((figure, i) => figure > (progress[i - 1] ?? 0)));
  assert.equal(progress.at(-1), 1);
});

resultTest(
  'an abort or a failure ends a whole load, and frees what had arrived',
  async () => {
    const { stats } = await t.renderer();
    const controller = new AbortController();
    const loading = t.failure(() =>
      q.loadAll(['/art/sheet.png', '/art/slow.json'], { signal: controller.signal }),
    );
    while (stats.liveTextures === 0) await t.frames(1);
    controller.abort();
    return [
      await loading,
      await t.failure(() => q.loadTexture('/art/sheet.png', { signal: controller.signal })),
      await t.failure(() => q.loadAll(['/art/slow.json', '/art/sheet.png', '/art/gone.png'])),
      await t.failure(() => q.loadTexture(undefined)),
      await t.failure(() => q.loadAll('/art/sheet.png')),
      stats.liveTextures,
    ];
  },
  [/^AbortError/, /^AbortError/, /^LOAD_FAILED.*gone\.png/, /^INVALID_VALUE/, /^INVALID_VALUE/, 0],
);

resultTest(
  'a failed loadAll spares what a function took from a cache, and options reach every address',
  async () => {
    const cached = await q.loadTexture('/art/sheet.png');
    let fresh;
    const slowFailure = async () => {
      while (!fresh) await t.frames(1);
      throw new Error('late');
    };
    const load = async (options) => (fresh = await q.loadTexture('/art/sheet.png', options));
    await t.failure(() => q.loadAll([async () => cached, load, slowFailure]));
    const [sharp] = await q.loadAll(['/art/sheet.png'], { filter: 'nearest' });
    const renderer = await t.renderer();
    renderer.scene.addChild(new q.Sprite({ texture: sharp, scale: 16 }));
    const promised = await t.failure(() => q.loadAll({ hero: Promise.resolve() }));
    return [cached.destroyed, fresh.destroyed, t.pixel(renderer, 15, 0), promised];
  },
  [false, true, BLUE, /^INVALID_VALUE: The item "hero" must be an address, or a function/],
);

const letters = png(
  4,
  1,
  (x) =>
    [
      [255, 0, 0, 255],
      [0, 255, 0, 255],
      [0, 0, 255, 255],
      [255, 255, 255, 255],
    ][x],
);
function asepriteSheet(names, frameTags) {
  const frames = names.map((filename, x) => ({ filename, frame: rect(x, 0, 1, 1), duration: 100 }));
  const meta = { app: 'https://www.aseprite.org/', image: 'rgbw.png', frameTags };
  return JSON.stringify({ frames, meta });
}
const numbered = (title, ...numbers) => numbers.map((number) => `${title} ${number}.aseprite`);
put({
  'rgbw.png': letters,
  'one-tag.json': asepriteSheet(numbered('hero', 2, 3), [tag('idle', 0, 1), tag('walk', 2, 3)]),
  'two-files.json': asepriteSheet(
    [...numbered('hero', 0, 1), ...numbered('bat', 0, 1)],
    [tag('walk', 0, 1), { ...tag('fly', 0, 1), repeat: '3' }],
  ),
  'layers.json': asepriteSheet(
    [...numbered('hero (body)', 0, 1, 2), ...numbered('hero (hat)', 1)],
    [tag('walk', 0, 2)],
  ),
});

resultTest(
  'an Aseprite sheet of one tag, of two sprites or of layers plays the right pictures',
  async () => {
    const renderer = await t.renderer();
    const sprite = renderer.scene.addChild(new q.Sprite());
    const show = (texture) => {
      sprite.texture = texture;
      return t.row(renderer, 0, 1);
    };
    const atlases = await q.loadAll([
      '/art/one-tag.json',
      '/art/two-files.json',
      '/art/layers.json',
    ]);
    const played = atlases.map(({ animations }) =>
      Object.entries(animations).map(([name, list]) => `${name}: ${list.map(show).join('')}`),
    );
    sprite.texture = atlases[2].animations['walk (hat)'][0];
    const loaded = await q.loadScene(q.saveScene(sprite));
    const shared = (await q.loadAtlas('/art/aseprite.json')).get('b (2)');
    return [...played, { ...atlases[1].repeats }, loaded.texture.duration, shared.duration];
  },
  [
    ['walk: rg'],
    ['walk: rg', 'fly: bw'],
    ['walk: rgb', 'walk (body): rgb', 'walk (hat): .w.'],
    { fly: 3 },
    0.1,
    0.3,
  ],
);
