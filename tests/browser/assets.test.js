// Assets: what it shares, frees and refuses, whatever the order of loads, failures and unloads.
/* global served, until */
import assert from 'node:assert/strict';
import { bundleApp } from '../../tools/lib/download-size.js';
import { assetsTest } from './support/assets.js';
import { BLUE, pageTest, RED, server } from './support/harness.js';

assetsTest(
  'a file is fetched once, whichever bundles and calls name it',
  async () => {
    const assets = globalThis.make();
    const before = await served('requests');
    const [menu, level, twice] = await Promise.all(
      ['menu', 'level', 'level'].map((name) => assets.load(name)),
    );
    await assets.load(assets.bundles);
    return [
      before,
      await served('requests'),
      Object.keys(level),
      new Set([menu.a, level.a, level.again, twice.a, assets.get('a')]).size,
      t.pixel(await t.picture(assets.get('a')), 0, 0),
      t.pixel(await t.picture(assets.get('ui').get('blue')), 0, 0),
      assets.urlOf('b').slice(location.origin.length),
    ];
  },
  [
    [],
    ['a.png', 'atlas.json', 'b.png', 'c.png', 'sheet.png'],
    ['a', 'again', 'b'],
    1,
    RED,
    BLUE,
    '/art/b.png',
  ],
);

assetsTest(
  'unloading frees what no other bundle holds, and a bundle can be loaded again',
  async () => {
    const { stats } = await t.renderer();
    const assets = globalThis.make();
    const { a, ui, b } = await assets.load(['menu', 'level']);
    await assets.load('menu');
    const state = () =>
      [
        stats.liveTextures,
        ...[a, ui, b].map((one) => one.destroyed),
        assets.has('a'),
        assets.isLoaded('menu'),
      ].join();
    const seen = [state()];
    for (const bundle of ['menu', 'menu', 'boss', 'level']) {
      assets.unload(bundle);
      seen.push(state());
    }
    const gone = await t.failure(() => assets.get('a'));
    await assets.load('menu');
    return [seen, gone, assets.get('a') === a, assets.get('a').width];
  },
  [
    [
      '3,false,false,false,true,true',
      ...Array(3).fill('2,false,true,false,true,false'),
      '0,true,true,true,false,false',
    ],
    'UNKNOWN_ASSET: The asset "a" is not loaded. Await load("menu").',
    false,
    4,
  ],
);

assetsTest(
  'progress is one rising figure, also for a call that joins a load or has nothing to fetch',
  async () => {
    const assets = globalThis.make();
    const [first, joined, idle] = [[], [], []];
    const into = (list) => ({ onProgress: (figure) => list.push(figure) });
    await served('hold', 'c.png');
    const loading = assets.load(['level', 'boss'], into(first));
    await until(() => first.at(-1) > 0.665);
    const waiting = first.at(-1).toFixed(2);
    const joining = assets.load('boss', into(joined));
    await served('release', 'c.png');
    await Promise.all([loading, joining]);
    await assets.load('level', into(idle));
    const rises = (list) => list.every((figure, i) => figure > (list[i - 1] ?? 0));
    return [waiting, rises(first), rises(joined), first.at(-1), joined.at(-1), idle];
  },
  ['0.67', true, true, 1, 1, [1]],
);

assetsTest(
  'a failed load frees its own files, spares those of others, and can be tried again',
  async () => {
    const { stats } = await t.renderer();
    const assets = globalThis.make();
    const { a } = await assets.load('menu');
    await served('hold', 'c.png');
    await served('break', 'c.png');
    const failures = [['level', 'boss'], 'boss'].map((each) => t.failure(() => assets.load(each)));
    await until(() => stats.liveTextures === 3);
    await served('release', 'c.png');
    const seen = [
      await Promise.all(failures),
      stats.liveTextures,
      a.destroyed,
      assets.isLoaded('level'),
    ];
    await served('mend', 'c.png');
    return [...seen, (await assets.load('boss')).c.width, stats.liveTextures];
  },
  [Array(2).fill(/^LOAD_FAILED: .*c\.png.*503.* It is the asset "c"\.$/), 2, false, false, 6, 4],
);

assetsTest(
  'aborting one call leaves a shared file to the other, and aborting the last stops it',
  async () => {
    const { stats } = await t.renderer();
    const signals = [];
    const { fetch } = globalThis;
    globalThis.fetch = (url, options) => {
      if (/art\/[bc]\.png/.test(url)) signals.push(options.signal);
      return fetch(url, options);
    };
    const assets = globalThis.make();
    await served('hold', 'b.png');
    await served('hold', 'c.png');
    const controller = new AbortController();
    const aborted = t.failure(() => assets.load('boss', { signal: controller.signal }));
    const other = assets.load('level');
    await until(async () => (await served('requests')).length === 3);
    controller.abort(new RangeError('enough'));
    const seen = [await aborted, signals.map((signal) => signal.aborted)];
    await served('release', 'b.png');
    const late = await t.failure(() => assets.load('menu', { signal: controller.signal }));
    return [...seen, (await other).b.width, late, await served('requests'), stats.liveTextures];
  },
  ['RangeError: enough', [false, true], 5, 'RangeError: enough', ['a.png', 'b.png', 'c.png'], 2],
);

assetsTest(
  'unloading during a load rejects it and leaves nothing, unless a new load follows',
  async () => {
    const { stats } = await t.renderer();
    const assets = globalThis.make();
    await served('hold', 'c.png');
    const first = t.failure(() => assets.load('boss'));
    await until(() => stats.liveTextures === 1);
    assets.unload('boss');
    const seen = [await first, stats.liveTextures, assets.isLoaded('boss')];
    await served('reset');
    const second = t.failure(() => assets.load('level'));
    assets.unload('level');
    const { b } = await assets.load('level');
    return [...seen, await second, b.destroyed, stats.liveTextures, await served('requests')];
  },
  [
    'AbortError: The bundle "boss" was unloaded while it was loading.',
    0,
    false,
    /^AbortError/,
    false,
    2,
    ['a.png', 'b.png'],
  ],
);

assetsTest(
  'in any order of loads, aborts and unloads, just the loaded bundles have textures',
  async () => {
    const { stats } = await t.renderer();
    const assets = globalThis.make();
    const random = t.seeded(7);
    const FILES = { menu: ['a', 'ui'], level: ['a', 'b'], boss: ['b', 'c'] };
    const faults = [];
    const counts = new Set();
    for (let round = 0; round < 40; round++) {
      const calls = [];
      const controllers = [new AbortController()];
      for (let step = 0; step < 8; step++) {
        const bundles = assets.bundles.filter(() => random.whole(2));
        const choice = random.whole(5);
        if (choice === 0) assets.unload(bundles);
        else if (choice === 1) random.among(controllers).abort();
        else if (choice === 2) await new Promise((go) => setTimeout(go, random.whole(12)));
        else {
          controllers.push(new AbortController());
          calls.push(t.failure(() => assets.load(bundles, { signal: controllers.at(-1).signal })));
        }
      }
      faults.push(
        ...(await Promise.all(calls)).filter((end) => !/^(no error|AbortError)/.test(end)),
      );
      const needed = new Set(
        assets.bundles.flatMap((one) => (assets.isLoaded(one) ? FILES[one] : [])),
      );
      faults.push(...[...needed].filter((name) => assets.get(name).destroyed));
      // A stopped atlas frees its image once it has heard.
      await t.frames(1);
      if (stats.liveTextures !== needed.size) faults.push(`round ${round}`);
      counts.add(needed.size);
      assets.unload(assets.bundles.filter(() => random.whole(3)));
    }
    return [faults, counts.size > 2];
  },
  [[], true],
);

assetsTest(
  'what the program has destroyed is loaded afresh, and nothing else is',
  async () => {
    const assets = globalThis.make();
    const first = await assets.load('menu');
    first.ui.destroy();
    const seen = [assets.has('ui'), await t.failure(() => assets.get('ui'))];
    const second = await assets.load('menu');
    seen.push(second.a === first.a, second.ui.destroyed);
    assets.unload('menu');
    return [...seen, second.ui.destroyed];
  },
  [false, 'UNKNOWN_ASSET: The asset "ui" was destroyed. Await load("menu").', true, false, true],
);

assetsTest(
  'a name that two bundles use for different files is that of the loaded one',
  async () => {
    const assets = new q.Assets({ one: { sky: '/art/a.png' }, two: { sky: '/art/b.png' } });
    await assets.load('one');
    const seen = [assets.get('sky').width, (await assets.load('two')).sky.width];
    seen.push(await t.failure(() => assets.get('sky')));
    assets.unload('one');
    return [...seen, assets.get('sky').width];
  },
  [4, 5, /^UNKNOWN_ASSET: The asset "sky" differs between the bundles "one" and "two"\. Unload/, 5],
);

assetsTest(
  'a bundle of thousands has only 64 requests open at a time',
  async () => {
    let [open, most] = [0, 0];
    globalThis.fetch = async () => {
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve));
      open--;
      return new Response('1');
    };
    const entries = Array.from({ length: 2000 }, (_, i) => [
      `n${i}`,
      { src: `${i}`, type: 'json' },
    ]);
    const loaded = await new q.Assets({ many: Object.fromEntries(entries) }).load('many');
    return [most, Object.values(loaded).reduce((sum, one) => sum + one)];
  },
  [64, 2000],
);

assetsTest(
  'mistakes are named, with their remedies',
  () => {
    const assets = globalThis.make();
    const only = (entry) => new q.Assets({ one: { hero: entry } }, { base: '/art/' });
    return Promise.all(
      [
        () => assets.get('UI.json'),
        () => assets.get('toString'),
        () => assets.load('levle'),
        () => assets.load('ui'),
        () => assets.unload(),
        () => assets.load('menu', { filter: 'nearest' }),
        () => new q.Assets('manifest.json'),
        () => new q.Assets({ hero: 'hero.png' }),
        () => globalThis.make({ basePath: 'art' }),
        () => globalThis.make({ resolution: 0 }),
        () => globalThis.make({ formats: 'webp' }),
        () => globalThis.make({ filter: 'sharp' }),
        () => globalThis.make({ loaders: { '.mp3': 1 } }),
        () => only({ url: 'a.png' }),
        () => only([]),
        () => only(q.init()),
        () => only({ src: 'a.png', type: 'texture' }),
        () => only('{a,b}'.repeat(40)),
        () => only({ src: 'a.png', filtre: 'nearest' }).load('one'),
        () => only({ src: 'jump.mp3', type: 'json' }).load('one'),
        () => only(async () => 1).urlOf('hero'),
      ].map(t.failure),
    );
  },
  [
    /^UNKNOWN_ASSET: The manifest has no asset "UI.json". It has .*"ui"/,
    /^UNKNOWN_ASSET: The manifest has no asset "toString"/,
    'UNKNOWN_ASSET: The manifest has no bundle "levle". It has "menu", "level", "boss".',
    'UNKNOWN_ASSET: "ui" is an asset. Give the name of its bundle, "menu".',
    /^INVALID_VALUE: The bundle must be a name, or a list of names, not undefined/,
    /^INVALID_VALUE: load\(\) has no option "filter"/,
    /^INVALID_VALUE: The manifest must be .*Assets\.from\(\)/,
    /^INVALID_VALUE: The bundle "hero" must be an object of assets/,
    /^INVALID_VALUE: new Assets\(\) has no option "basePath". It takes base/,
    /^INVALID_VALUE: resolution must be/,
    /^INVALID_VALUE: formats must be a list/,
    /^INVALID_VALUE: filter must be/,
    /^INVALID_VALUE: The loader of ".mp3" must be a function/,
    /^INVALID_VALUE: The asset "hero"'s src must be an address/,
    /^INVALID_VALUE: The asset "hero"'s src must be an address/,
    /^INVALID_VALUE: The asset "hero"'s src must be .* not a Promise/,
    /^INVALID_VALUE: The asset "hero"'s type must be one of 'image', 'atlas'/,
    /^INVALID_VALUE: The asset "hero"'s number of sources must be at most 256/,
    /^INVALID_VALUE: loadTexture\(\) has no option "filtre".* It is the asset "hero"/,
    /^LOAD_FAILED: Could not read .*jump\.mp3" as JSON/,
    /^INVALID_VALUE: The asset "hero" is a function/,
  ],
);

async function inWorker() {
  const { Assets } = await import('/dist/lite.js');
  const manifest = { art: { a: ['a.png', 'a@2x.png'], ui: 'atlas.json' }, text: { font: 'a.fnt' } };
  const assets = new Assets(manifest, { base: '/art/' });
  const { a, ui } = await assets.load('art');
  assets.unload('art');
  const refusal = await assets.load('text').catch(({ code, message }) => `${code}: ${message}`);
  postMessage([a.width, a.destroyed, ui.names.length, refusal]);
}
server.files.set(
  '/assets-worker.js',
  `(${inWorker})().catch((error) => postMessage(String(error)))`,
);

assetsTest(
  'it works in a worker, and in quadrille/lite',
  () =>
    new Promise((resolve) => {
      new Worker('/assets-worker.js', { type: 'module' }).onmessage = ({ data }) => resolve(data);
    }),
  [4, true, 2, /^NOT_IN_LITE: The asset "font" needs the loader of \.fnt files/],
);

pageTest('a bundler keeps no more for it than its own files and those of loadAll', async () => {
  const modulesOf = async (name) =>
    (await bundleApp(`import { ${name} } from 'quadrille'; console.log(${name});`)).modules;
  const [ofAssets, ofLoadAll] = [await modulesOf('Assets'), await modulesOf('loadAll')];
  const isOwn = (path) => path.includes('/files/assets/');
  assert.ok(ofAssets.some(isOwn));
  assert.deepEqual(
    ofAssets.filter((path) => !isOwn(path) && !ofLoadAll.includes(path)),
    [],
  );
  assert.deepEqual(ofLoadAll.filter(isOwn), []);
});

assetsTest(
  'a long list of names in an error starts with the nearest, and says that it is cut',
  () => {
    const names = [...Array.from({ length: 30 }, (_, i) => `tile${i}`), 'big-head'];
    const assets = new q.Assets({ all: Object.fromEntries(names.map((name) => [name, 'a.png'])) });
    return t.failure(() => assets.get('art/Hed.png'));
  },
  /It has "big-head", "tile0", .* and 11 more\.$/,
);

assetsTest(
  'an asset that is destroyed while another bundle is loading is fetched again for that',
  async () => {
    let finish;
    const slow = () => new Promise((resolve) => (finish = resolve));
    await q.init();
    const shared = async () => t.solid('red');
    const assets = new q.Assets({ one: { shared }, two: { shared, slow } });
    const one = await assets.load('one');
    const next = assets.load('two');
    await until(() => finish);
    one.shared.destroy();
    finish(1);
    return [(await next).shared.destroyed, assets.has('shared')];
  },
  [false, true],
);
