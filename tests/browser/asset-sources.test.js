// Which of an asset's files is loaded, how large it is in the scene, and AssetPack's manifests.
/* global served */
import { put, utf16 } from './support/files.js';
import { png, rect } from './support/fixtures.js';
import { assertLike, pageTest, resultTest } from './support/harness.js';
import { connectServed, putWatched } from './support/served.js';

/** 8 by 4 in the scene: red on the left and blue on the right. */
const flag = (resolution) =>
  png(8 * resolution, 4 * resolution, (x) =>
    x < 4 * resolution ? [255, 0, 0, 255] : [0, 0, 255, 255],
  );

const sheet = (resolution, meta, name = 'right') =>
  JSON.stringify({
    frames: { [name]: { frame: rect(...[4, 0, 4, 4].map((n) => n * resolution)) } },
    meta,
  });

const font = (resolution, image) =>
  `info size=${4 * resolution}\ncommon lineHeight=${4 * resolution} base=${4 * resolution}\npage id=0 file="${image}"\n` +
  `char id=65 x=0 y=0 width=${8 * resolution} height=${4 * resolution} xoffset=0 yoffset=0 xadvance=${8 * resolution}`;

for (const [resolution, mark] of [
  [0.5, '@0.5x'],
  [1, ''],
  [2, '@2x'],
]) {
  const image = `flag${mark}.png`;
  putWatched({
    [image]: flag(resolution),
    // TexturePacker counts its scale from the largest variant.
    [`sheet${mark}.json`]: sheet(resolution, { image, scale: resolution / 2 }),
    [`font${mark}.fnt`]: font(resolution, image),
  });
}

function sourcesTest(name, action, expected, options) {
  const body = async (page) => {
    await page.evaluate(connectServed);
    assertLike(await page.evaluate(action), expected);
  };
  pageTest(name, body, options);
}

const DRAWN = ['rrrrbbbb..', 'bbbb......', 'bbbb......', 'rrrrbbbb..', '8,4,4,8,4'];

sourcesTest(
  'an image, an atlas and a font have the same size at every resolution',
  async () => {
    const renderer = await t.renderer();
    const seen = [];
    for (const resolution of [0.5, 1, 2]) {
      const all = {
        flag: 'flag{@0.5x,,@2x}.png',
        sheet: 'sheet{@0.5x,,@2x}.json',
        font: 'font{@0.5x,,@2x}.fnt',
      };
      const assets = new q.Assets({ all }, { base: '/art/', resolution, filter: 'nearest' });
      await served('reset');
      const { flag, sheet, font } = await assets.load('all');
      const label = new q.Label({ font, text: 'A', color: 'white' });
      const sprites = [flag, flag.crop(4, 0, 4, 4), sheet.get('right')].map(
        (texture) => new q.Sprite({ texture }),
      );
      const rows = [...sprites, label].map((node) => {
        const row = (renderer.scene.addChild(node), t.row(renderer, 2, 10));
        return (renderer.scene.removeChild(node), row);
      });
      const sizes = [
        flag.width,
        flag.height,
        sheet.get('right').width,
        label.width,
        font.lineHeight,
      ];
      seen.push([(await served('requests')).at(-1), ...rows, sizes.join()]);
    }
    return seen;
  },
  ['sheet@0.5x.json', 'sheet.json', 'sheet@2x.json'].map((name) => [name, ...DRAWN]),
);

resultTest(
  'a saved scene keeps the resolution of its images, atlases and fonts',
  async () => {
    const files = ['/art/flag@2x.png', '/art/sheet@2x.json', '/art/font@2x.fnt'];
    const [flag, sheet, font] = await q.loadAll(files, { resolution: 2 });
    const root = new q.Node();
    for (const texture of [flag, sheet.get('right')]) root.addChild(new q.Sprite({ texture }));
    root.addChild(new q.Label({ font, text: 'A' }));
    return (await q.loadScene(q.saveScene(root))).children.map(({ width }) => width);
  },
  [8, 4, 8],
);

resultTest(
  'the other loaders read no resolution from a name, and refuse a bad one',
  async () => [
    (await q.loadAll(['/art/flag@2x.png']))[0].width,
    (await q.loadAtlas('/art/sheet.json')).get('right').width,
    ...(await Promise.all(
      [
        [q.loadTexture, 'flag.png'],
        [q.loadAtlas, 'sheet.json'],
        [q.loadBitmapFont, 'font.fnt'],
      ].map(([load, name]) => t.failure(() => load(`/art/${name}`, { resolution: 0 }))),
    )),
  ],
  [16, 8, ...Array(3).fill(/^INVALID_VALUE: resolution must be a number from/)],
);

resultTest(
  'the least resolution that is enough is picked, and then the best format',
  () => {
    const pick = (src, options) =>
      new q.Assets({ one: { src } }, options).urlOf('src').split('/').pop();
    const sizes = ['a@3x.png', 'a.webp', 'a@0.5x.png', 'a@2x.png'];
    return [
      pick(sizes),
      ...[0.25, 1, 1.0000001, 1.5, 4].map((resolution) => pick(sizes, { resolution })),
      pick('a.{jpg,png,avif,webp}'),
      pick('a.{avif,webp,png}', { formats: ['PNG'] }),
      pick(['a.astc.json', 'a.png.json', 'a.webp.json', 'a@2x.basis.json']),
      pick(['a.ogg', 'a.mp3']),
      pick(['a-Bx3k.png', 'a@2x-9fQ_.png']),
      pick(['set@2x/a.png?from=b@2x.png', 'a@1.5x.png']),
      pick(['a.png', { src: 'large', resolution: 2 }]),
    ];
  },
  [
    'a@2x.png',
    'a@0.5x.png',
    'a.webp',
    'a.webp',
    'a@2x.png',
    'a@3x.png',
    'a.avif',
    'a.png',
    'a.webp.json',
    'a.mp3',
    'a@2x-9fQ_.png',
    'a@1.5x.png',
    'large',
  ],
  { deviceScaleFactor: 2 },
);

putWatched({ 'flag.avif': 'undecodable', 'flag.webp': 'damaged' });

sourcesTest(
  'an AVIF that cannot be decoded gives way to the next format, and no other does',
  async () => {
    const load = (src) => new q.Assets({ one: { src } }, { base: '/art/' }).load('one');
    const { src } = await load('flag.{png,avif}');
    const failures = ['flag.{png,webp}', 'flag.avif'].map((each) => t.failure(() => load(each)));
    return [src.width, ...(await Promise.all(failures))];
  },
  [8, /^INVALID_IMAGE: .*flag\.webp/, /^INVALID_IMAGE: .*flag\.avif/],
);

resultTest(
  'an address that a bundler has inlined or renamed goes to the right loader',
  async () => {
    const inline = async (url, type) =>
      `data:${type};base64,${btoa(String.fromCharCode(...new Uint8Array(await (await fetch(url)).arrayBuffer())))}`;
    const image = await inline('/art/flag@2x.png', 'image/png');
    const atlas = { frames: { a: { frame: { x: 0, y: 0, w: 1, h: 1 } } }, meta: { image } };
    const all = {
      image,
      half: { src: image, resolution: 2 },
      icon: "data:image/svg+xml,%3csvg xmlns='http://www.w3.org/2000/svg' width='7' height='7'%3e%3cstyle%3ea{b:c,d}%3c/style%3e%3c/svg%3e",
      atlas: `data:application/json,${JSON.stringify(atlas)}`,
      model: {
        src: URL.createObjectURL(new Blob(['{ "asset": { "version": "2.0" } }'])),
        type: 'gltf',
      },
      url: new URL('/art/sheet.json#top', location),
    };
    const describe = (loaded) =>
      Object.values(loaded).map((one) => `${one.constructor.name} ${one.width ?? ''}`.trim());
    return [describe(await q.loadAll(all)), describe(await new q.Assets({ all }).load('all'))];
  },
  Array(2).fill(['Texture 16', 'Texture 8', 'Svg 7', 'Atlas', 'Model3D', 'Atlas']),
);

const variants = (stem, end = '') =>
  ['@0.5x.webp', '@0.5x.png', '.webp', '.png'].map((form) => stem + form + end);

const MANIFEST = JSON.stringify({
  bundles: [
    { name: 'default', assets: [] },
    {
      name: 'game',
      assets: [
        {
          alias: ['game/flag.png', 'flag'],
          src: variants('game/flag-Xy_1zQ'),
          data: { tags: { m: true } },
        },
        {
          alias: ['game/ui', 'ui'],
          src: [...variants('game/ui-a7-1', '.json'), ...variants('game/ui-k3-0', '.json')],
          data: { tags: { tps: true } },
        },
        { alias: ['rules'], src: ['game/rules-aB.json'] },
        { alias: ['jump'], src: ['game/jump-1.ogg', 'game/jump-2.mp3'] },
        { alias: ['font'], src: ['game/font.png', 'game/font.fnt'] },
      ],
    },
    { name: 'game', assets: [{ alias: [], src: ['help.html'] }] },
  ],
});

putWatched({
  'pack/manifest.json': MANIFEST,
  'pack/game/flag-Xy_1zQ@0.5x.webp': flag(0.5),
  'pack/game/ui-k3-0@0.5x.webp.json': sheet(0.5, {
    image: 'ui-p.webp',
    scale: 0.5,
    related_multi_packs: ['ui-a7-1@0.5x.webp.json'],
  }),
  'pack/game/ui-a7-1@0.5x.webp.json': sheet(
    0.5,
    { image: 'ui-q.webp', scale: 0.5, related_multi_packs: null },
    'second',
  ),
  'pack/game/ui-p.webp': flag(0.5),
  'pack/game/ui-q.webp': flag(0.5),
  'pack/game/rules-aB.json': '{ "frames": 60 }',
  'pack/game/jump-2.mp3': 'sound',
  'pack/game/font.fnt': font(1, 'font.png'),
  'pack/game/font.png': flag(1),
  'pack/help.html': '<html>Help',
});

sourcesTest(
  "AssetPack's manifest gives every kind of file, by any alias, and each is fetched once",
  async () => {
    const { stats } = await t.renderer();
    const assets = await q.Assets.from('/art/pack/manifest.json?key=1', { resolution: 0.5 });
    const { flag, ui, rules, jump, font } = await assets.load(assets.bundles);
    const requests = await served('requests');
    const seen = [
      assets.bundles,
      [flag === assets.get('game/flag.png'), flag.width, ui.names, ui.get('second').width],
      [rules, await jump.text(), font.size, await assets.get('help.html').text()],
      [requests.length, new Set(requests).size, requests.every((one) => one.endsWith('?key=1'))],
    ];
    assets.unload('game');
    return [...seen, stats.liveTextures];
  },
  [
    ['default', 'game'],
    [true, 8, ['right', 'second'], 4],
    [{ frames: 60 }, 'sound', 4, '<html>Help'],
    [11, 11, true],
    0,
  ],
);

sourcesTest(
  "PixiJS's other spellings are read, and its sizes weigh the progress",
  async () => {
    const sized = (src, progressSize) => ({ alias: src, src: [{ src, progressSize }] });
    const bundles = [
      { name: 'sized', assets: [sized('flag.png', 9), sized('flag@2x.png', 1)] },
      {
        name: 'keyed',
        assets: {
          sharp: { src: 'flag@0.5x.png', data: { scaleMode: 'nearest' } },
          rules: 'pack/game/rules-aB.json',
        },
      },
    ];
    const loaders = { rules: async (url) => url.slice(-7) };
    const assets = new q.Assets({ bundles }, { base: '/art/', loaders });
    await served('hold', 'flag@2x.png');
    let progress = 0;
    const loading = assets.load('sized', { onProgress: (figure) => (progress = figure) });
    await globalThis.until(() => progress > 0.895);
    const waiting = progress.toFixed(2);
    await served('release', 'flag@2x.png');
    await loading;
    const { sharp, rules } = await assets.load('keyed');
    return [waiting, t.row(await t.picture(sharp), 0, 8), rules];
  },
  ['0.90', 'rrrrbbbb', 'aB.json'],
);

put({
  'windows.json': utf16(MANIFEST.replaceAll(',', ',\r\n')),
  'cut.json': MANIFEST.slice(0, 90),
  'list.json': '[]',
  'nameless.json': '{ "bundles": [{ "assets": [] }] }',
  'empty.json': '{ "bundles": [{ "name": "a", "assets": [{ "alias": "b" }] }] }',
  'twice.json':
    '{ "bundles": [{ "name": "a", "assets": [{ "alias": "b", "src": "1" }, { "alias": "b", "src": "2" }] }] }',
  'huge.json': ' '.repeat(17 * 2 ** 20),
});

resultTest(
  'a bad manifest is refused by name',
  () =>
    Promise.all(
      ['windows', 'gone', 'cut', 'list', 'nameless', 'empty', 'twice', 'huge'].map((name) =>
        t.failure(() => q.Assets.from(`/art/${name}.json`)),
      ),
    ),
  [
    'no error',
    /^LOAD_FAILED: .*gone\.json.*404/,
    /^LOAD_FAILED: Could not read .*cut\.json" as JSON/,
    /^INVALID_VALUE: The manifest must be an object.*list\.json/,
    /^INVALID_VALUE: The name of bundle 0 must be a string.*nameless\.json/,
    /^INVALID_VALUE: The asset "b"'s src must be an address/,
    /^INVALID_VALUE: The bundle "a" has two assets named "b"/,
    /^FILE_TOO_LARGE: .*16 MB/,
  ],
);

resultTest(
  'an image with a resolution tiles, slices and paints at its size in the scene',
  async () => {
    const options = { resolution: 2, filter: 'nearest', wrap: 'repeat' };
    const texture = await q.loadTexture('/art/flag@2x.png', options);
    const borders = { left: 4, top: 0, right: 2, bottom: 0 };
    const renderer = await t.renderer();
    return [
      new q.Sprite({ texture, mode: 'tiled', width: 12 }),
      new q.Sprite({ texture, mode: 'sliced', width: 12, borders }),
      new q.DrawNode().rect(0, 0, 12, 4).fill({ texture }),
    ].map((node) => {
      const row = (renderer.scene.addChild(node), t.row(renderer, 2, 13));
      return (node.destroy(), row);
    });
  },
  ['rrrrbbbbrrrr.', 'rrrrbbbbbbbb.', 'rrrrbbbbrrrr.'],
);
