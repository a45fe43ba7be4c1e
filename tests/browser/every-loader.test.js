// What all the loaders share: how one file names another, their options, and old browsers.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { build } from 'plist';
import { serve } from '../../tools/lib/server.js';
import { put } from './support/files.js';
import { jsonAtlas, plistAtlas, png, SHEET } from './support/fixtures.js';
import { pageTest, resultTest, server } from './support/harness.js';
import { jsonMap, tileLayer, TILESET } from './support/maps.js';
import { gltf, square } from './support/models.js';

const IMAGE = png(8, 8, () => [255, 0, 0, 255]);
const layers = [tileLayer('ground', [1])];

/** By the name of each loader, files that name an image. `pathOf` names a file of another type. */
function filesNaming(image, uri, pathOf) {
  const model = gltf((accessor) => ({
    meshes: [{ primitives: [{ ...square(accessor), material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri }],
  }));
  return {
    'loadAtlas.json': jsonAtlas({ image, related_multi_packs: [pathOf('json')] }),
    'loadAtlas.plist': plistAtlas({ textureFileName: image }),
    'loadBitmapFont.fnt':
      `common lineHeight=2\npage id=0 file="${image}"\n` +
      'char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2',
    'loadParticles.plist': build({ maxParticles: 1, particleLifespan: 1, textureFileName: image }),
    'loadTileMap.tmj': jsonMap(1, 1, layers, {
      tilesets: [{ firstgid: 1, source: pathOf('tsj') }],
    }),
    'loadTileMap.tmx':
      '<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">' +
      `<tileset firstgid="1" name="a" tilewidth="4" tileheight="4"><image source="${image.replaceAll('&', '&amp;')}"/></tileset></map>`,
    'loadModel.gltf': JSON.stringify(model),
  };
}

/** Serves them in a folder, where `stored` names the files that they call `written`. */
function putFolder(folder, written, stored = written, toUri = (path) => path) {
  const image = written('png');
  const files = {
    ...filesNaming(image, toUri(image), written),
    [stored('png')]: IMAGE,
    [stored('json')]: jsonAtlas({ image }, { frames: {} }),
    [stored('tsj')]: JSON.stringify({ ...TILESET, image }),
  };
  const entries = Object.entries(files).map(([name, file]) => [`${folder}/${name}`, file]);
  return put(Object.fromEntries(entries)).filter((name) => name.includes('/load'));
}

async function failuresOf(names) {
  const load = (name) => t.failure(() => q[/load\w+/.exec(name)[0]](`/art/${name}`));
  return (await Promise.all(names.map(load))).filter((failure) => failure !== 'no error');
}

const ODD_NAMES = [
  ...['what?', 'a?b=c', '#1', '100%', 'a%20b', '%2e%2e', ' lead', 'tail ', 'a+b&c;d', '[@2x]'],
  ...['é 地図 😀', 'c:d', 'data:e', 'http:f', 'blob:g'],
];

pageTest('a file that another names is found, whatever its name', async (page) => {
  const namers = [
    ...ODD_NAMES.map((stem) => (type) => `${stem}.${type}`),
    (type) => `end.${type} `,
  ];
  // glTF escapes its names, though some writers leave the spaces.
  const toUri = (path) => encodeURIComponent(path).replace('%20', ' ');
  const names = namers.flatMap((name, i) => putFolder(`odd-${i}`, name, name, toUri));
  assert.deepEqual(await page.evaluate(failuresOf, names), []);
});

pageTest("a build tool's query and the artist's disk are no part of the name", async (page) => {
  const forms = [
    (type) => `a b.${type}?v=2`,
    (type) => `a b.${type}?5f3c9a`,
    (type) => `a b.${type}?v=1.2&from=old/a.png`,
    (type) => `\\\\studio\\art\\a b.${type}`,
    (type) => `file:///C:/art/a%20b.${type}`,
  ];
  const names = forms.flatMap((form, i) => putFolder(`form-${i}`, form, (type) => `a b.${type}`));
  put({ 'own 100%.plist': plistAtlas({ textureFileName: '' }), 'own 100%.png': SHEET });
  assert.deepEqual(await page.evaluate(failuresOf, names), []);
  const asked = await page.evaluate(async () => {
    const addresses = [];
    const locate = (address) => void addresses.push(address.slice(location.origin.length));
    await q.loadAtlas('/art/form-0/loadAtlas.plist', { locate });
    await q.loadAtlas('/art/own%20100%25.plist', { locate });
    return addresses.filter((address) => address.includes('.png'));
  });
  assert.deepEqual(asked, ['/art/form-0/a%20b.png?v=2', '/art/own%20100%25.png']);
});

const SIGNED = 'Expires=9&Signature=a%2Bb~c%3D&Key-Pair-Id=K';

/** Makes a folder refuse any request whose query does not end in the signature. */
function guard(folder) {
  for (const [path, content] of server.files) {
    if (!path.startsWith(`/art/${folder}/`)) continue;
    server.files.set(path, (response) =>
      response.writeHead(response.req.url.endsWith(SIGNED) ? 200 : 403).end(content),
    );
  }
}

const signed = (names) => names.map((name) => `${name}?${SIGNED}`);
const GUARDED = putFolder('signed', (type) => `a.${type}`);
guard('signed');

pageTest('a signed address keeps its query for the files that it names', async (page) => {
  const stored = (type) => `a.${type}`;
  const versioned = putFolder('versioned', (type) => `a.${type}?v=2`, stored);
  const whole = putFolder('whole', (type) => `${server.origin}/art/whole/a.${type}`, stored);
  guard('versioned');
  guard('whole');
  put({
    'loadAtlas-moved.json': (response) =>
      response.writeHead(302, { Location: '/art/moved/atlas.json' }).end(),
    'moved/atlas.json': jsonAtlas({ image: '../signed/a.png' }),
  });
  const names = [...GUARDED, ...versioned, ...whole, 'loadAtlas-moved.json'];
  assert.deepEqual(await page.evaluate(failuresOf, signed(names)), []);
  assert.equal((await page.evaluate(failuresOf, GUARDED)).length, GUARDED.length);
});

const elsewhere = await serve({});
after(elsewhere.close);

pageTest('a query never goes to another origin, or over a signature', async (page) => {
  const queries = new Set();
  const answer = (content) => (response) => {
    queries.add(response.req.url.split('?')[1] ?? 'none');
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end(content);
  };
  const files = {
    png: IMAGE,
    json: jsonAtlas({ image: 'a.png' }, { frames: {} }),
    tsj: JSON.stringify({ ...TILESET, image: 'a.png' }),
  };
  for (const [type, file] of Object.entries(files)) elsewhere.files.set(`/a.${type}`, answer(file));
  const names = [elsewhere.origin, elsewhere.origin.slice('http:'.length)].flatMap((start, i) =>
    putFolder(`away-${i}`, (type) => `${start}/a.${type}`),
  );
  const sprite = { type: 'Sprite', texture: 0 };
  const resources = [{ type: 'image', url: `${elsewhere.origin}/a.png` }];
  names.push(
    ...put({
      'loadAtlas-away.json': (response) =>
        response.writeHead(302, { Location: `${elsewhere.origin}/a.json` }).end(),
      'loadScene-away.json': JSON.stringify({
        format: 'quadrille-scene',
        version: 1,
        resources,
        nodes: [sprite],
      }),
      'loadAtlas-own.json': jsonAtlas({ image: 'own.png?sig=mine' }),
    }),
  );
  put({ 'own.png': answer(IMAGE) });
  assert.deepEqual(await page.evaluate(failuresOf, signed(names)), []);
  assert.deepEqual([...queries].sort(), ['none', 'sig=mine']);
});

pageTest('a saved scene has no signatures, and takes that of its own address', async (page) => {
  const saved = await page.evaluate(async (query) => {
    const at = (name) => `/art/signed/${name}?v=2&${query}`;
    const files = [
      'a.png',
      'loadAtlas.json',
      'loadBitmapFont.fnt',
      'loadTileMap.tmj',
      'loadModel.gltf',
    ];
    const [texture, atlas, font, map, model] = await q.loadAll(files.map(at));
    const root = new q.Sprite({ texture });
    const tile = new q.Sprite({ texture: map.getTileInfo(1).texture });
    for (const node of [
      new q.Sprite({ texture: atlas.get('blue') }),
      new q.Label({ font }),
      map,
      model,
    ])
      root.addChild(node);
    await q.loadScene(q.saveScene(root, { keepSignatures: true }));
    return [q.saveScene(root), q.saveScene(tile)].map((scene) => JSON.stringify(scene));
  }, SIGNED);
  assert.doesNotMatch(saved.join(), /Expires|Signature|Key-Pair/);
  assert.equal(saved[0].match(/\?v=2"/g).length, 5);
  const names = put({ 'loadScene-1.json': saved[0], 'loadScene-2.json': saved[1] });
  assert.deepEqual(await page.evaluate(failuresOf, signed(names)), []);
});

put({ 'open.png': IMAGE });

resultTest(
  "each service's signature is left out of a scene, and any other query stays",
  async () => {
    const saved = async (query, options) => {
      const texture = await q.loadTexture(`/art/open.png?${query}`);
      return q.saveScene(new q.Sprite({ texture }), options).resources[0].url.split('?')[1] ?? '';
    };
    return [
      await saved('X-Amz-Credential=a%2Fb&X-Amz-Date=1&X-Amz-Signature=f&versionId=3'),
      await saved('X-Goog-Expires=9&X-Goog-Signature=f'),
      await saved('sv=2024&se=1&sr=b&sp=r&sig=f&size=2'),
      await saved('sp=r&Expires=1&id=a%20b'),
      await saved('v=2&token=t', { base: '/art/scene.json?token=t' }),
    ];
  },
  ['versionId=3', '', 'size=2', 'sp=r&Expires=1&id=a%20b', 'v=2'],
);

const PLAIN = putFolder('plain', (type) => `a.${type}`);

pageTest('every loader works without the newer APIs that Safari 16.4 lacks', async (page) => {
  await page.evaluate(() => {
    delete URL.canParse;
    delete URL.parse;
    delete AbortSignal.any;
  });
  assert.deepEqual(await page.evaluate(failuresOf, PLAIN), []);
  const saved = await page.evaluate(async () => {
    const [texture] = await q.loadAll(['/art/plain/a.png']);
    return q.saveScene(new q.Sprite({ texture }));
  });
  put({ 'loadScene.json': JSON.stringify(saved) });
  assert.deepEqual(await page.evaluate(failuresOf, ['loadScene.json']), []);
});

resultTest(
  'a load that has ended, well or badly, no longer listens to its signal',
  async () => {
    const { signal } = new AbortController();
    const listeners = new Set();
    let most = 0;
    signal.addEventListener = (_, listener) =>
      (most = Math.max(most, listeners.add(listener).size));
    signal.removeEventListener = (_, listener) => listeners.delete(listener);
    await q.loadAll(['/art/plain/loadAtlas.json', '/art/plain/loadTileMap.tmj'], { signal });
    await t.failure(() => q.loadAll(['/art/plain/a.png', '/art/gone.png'], { signal }));
    return [most, listeners.size];
  },
  [1, 0],
);

put({
  'half.png': png(2, 2, () => [0, 0, 128, 128]),
  'half.json': jsonAtlas({ image: 'half.png' }),
  'half.plist': plistAtlas({ textureFileName: 'half.png', premultiplyAlpha: true }),
});
const [FULL_BLUE, HALF_BLUE] = ['0,0,255,128', /^0,0,12[78],128$/];

resultTest(
  'premultiplied leaves the colours of an image or an atlas as they are',
  async () => {
    const options = { premultiplied: true };
    const [image, atlas] = await q.loadAll(
      ['/art/half.png', '/art/half.json', '/art/plain/loadBitmapFont.fnt'],
      options,
    );
    const textures = [
      await q.loadTexture('/art/half.png', options),
      (await q.loadAtlas('/art/half.json', options)).get('blue'),
      image,
      atlas.get('blue'),
      await q.loadTexture('/art/half.png'),
      (await q.loadAtlas('/art/half.plist', { premultiplied: false })).get('blue'),
    ];
    const seen = [];
    for (const texture of textures) seen.push(t.pixel(await t.picture(texture), 0, 0));
    return [...seen, await t.failure(() => q.loadTexture('/art/half.png', { premultiplied: 1 }))];
  },
  [...Array(4).fill(FULL_BLUE), HALF_BLUE, HALF_BLUE, /^INVALID_VALUE: premultiplied/],
);

resultTest(
  'a saved scene loads its premultiplied images as such',
  async () => {
    const [image, atlas] = await q.loadAll(['/art/half.png', '/art/half.json'], {
      premultiplied: true,
    });
    const seen = [];
    for (const texture of [image, atlas.get('blue')]) {
      const loaded = await q.loadScene(q.saveScene(new q.Sprite({ texture })));
      seen.push(t.pixel(await t.picture(loaded.texture), 0, 0));
    }
    return seen;
  },
  [FULL_BLUE, FULL_BLUE],
);

resultTest(
  'an error says where locate sent a request, and a promise from locate is refused',
  () =>
    Promise.all(
      [() => '/nowhere/a.png', async (address) => address].map((locate) =>
        t.failure(() => q.loadTexture('/art/a.png', { locate })),
      ),
    ),
  [
    /"\/art\/a.png", which locate moved to "\/nowhere\/a.png": .*404/,
    /What locate returns must be/,
  ],
);
