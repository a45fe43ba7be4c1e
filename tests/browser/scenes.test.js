import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { put, reversed, utf16 } from './support/files.js';
import { SHEET } from './support/fixtures.js';
import { assertLike, pageTest, resultTest } from './support/harness.js';
import { jsonMap, tileLayer } from './support/maps.js';

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));
const conforms = new Ajv({ allowUnionTypes: true }).compile(read('../../docs/scene.schema.json'));
const schemaTypes = read('../../docs/scene.schema.json').$defs.node.oneOf.map(
  (kind) => kind.properties.type.const,
);

pageTest('every kind of node is saved, fits the schema, and comes back the same', async (page) => {
  const { saved, again, difference } = await page.evaluate(async () => {
    const { everyKind, pictureOf } = await import('/support/every-kind.js');
    const root = await everyKind();
    const data = JSON.parse(JSON.stringify(q.saveScene(root)));
    const copy = await q.loadScene(data);
    return {
      saved: data,
      again: q.saveScene(copy),
      difference: t.difference(await pictureOf(root), await pictureOf(copy)),
    };
  });
  assert.ok(conforms(saved), JSON.stringify(conforms.errors));
  assert.deepEqual(new Set(saved.nodes.map(({ type }) => type)), new Set(schemaTypes));
  assert.deepEqual(again, saved);
  assert.equal(difference, 0);
});

// Nothing in that folder may ever change.
pageTest('a file of version 1 opens whole', async (page) => {
  const { saved, difference, share } = await page.evaluate(async () => {
    const { pictureOf } = await import('/support/every-kind.js');
    const base = '/scenes/version-1/scene.json';
    const root = await q.loadScene(base);
    const expected = await t.pixelsAt('/scenes/version-1/picture.png');
    const again = q.saveScene(root, { base });
    const actual = await pictureOf(root);
    // The file does not say how edges are smoothed, or reduced pictures sampled. So the picture that
    // came with it may differ in those few pixels, and today's in none.
    const differs = (at) => Math.abs(actual.data[at] - expected.data[at]) > 2;
    let unlike = 0;
    for (let at = 0; at < actual.data.length; at += 4)
      if ([at, at + 1, at + 2].some(differs)) unlike++;
    return {
      saved: again,
      difference: t.difference(actual, await t.pixelsAt('/scenes/pictures/version-1.png')),
      share: unlike / (actual.width * actual.height),
    };
  });
  const { nodes, resources } = read('../scenes/version-1/scene.json');
  // Saving it again also records what it takes to follow later edits to its map.
  Object.assign(
    nodes.find(({ type }) => type === 'TileMap'),
    {
      cellOrigin: { x: 0, y: 0 },
      tilesets: [{ name: 'art', firstGid: 1, columns: 2 }],
    },
  );
  // And the join that its strokes have always had.
  for (const { stroke } of nodes) if (stroke) stroke.join = 'round';
  assert.deepEqual([saved.nodes, saved.resources], [nodes, resources]);
  assert.ok(difference <= 1, `It differs by ${difference}.`);
  assert.ok(share < 0.025, `${share} of its pixels differ from the released picture.`);
});

// tests/native/gl/scene_file_test.cpp holds the native build to the same pictures.
for (const name of ['sprites', 'clips', 'particles', 'map']) {
  pageTest(`${name}.json gives its picture`, async (page) => {
    assert.ok(conforms(read(`../scenes/${name}.json`)));
    const difference = await page.evaluate(async (file) => {
      const { pictureOf } = await import('/support/every-kind.js');
      const drawn = await pictureOf(await q.loadScene(`/scenes/${file}.json`), 64, 64);
      return t.difference(drawn, await t.pixelsAt(`/scenes/pictures/${file}.png`));
    }, name);
    assert.ok(difference <= 1, `It differs by ${difference}.`);
  });
}

resultTest(
  'what cannot be saved is named, or is left out only when asked',
  async () => {
    await q.init();
    class Hero extends q.Sprite {}
    const root = new q.Node();
    t.box(root, 'red', { name: 'box', x: 3 });
    root.addChild(new q.CustomNode({ name: 'custom', draw() {} }));
    root.addChild(new Hero());
    root.addChild(new q.Node({ name: 'enemy' })).health = 3;
    root.addChild(new q.ParticleSystem({ name: 'puff' })).on('complete', () => {});
    root.addChild(new q.RenderTexture({ name: 'paint', width: 4, height: 4, clear: false }));
    const message = await t.failure(() => q.saveScene(root));
    const skipped = [];
    const copy = await q.loadScene(
      q.saveScene(root, { onSkip: (_, node) => skipped.push(node.name) }),
    );
    return [message.split('\n'), skipped, copy.children[0].x, copy.children.length];
  },
  [
    [
      /^CANNOT_SAVE/,
      /"box", texture has a texture from Texture.from\(\)/,
      /"custom", draw is a callback/,
      /Hero at place 3, it is of your own class Hero/,
      /"enemy", health is a field of your own/,
      /"puff", a listener is a callback/,
      /"paint", what has been painted is only on the GPU/,
      /onSkip/,
    ],
    ['box', 'custom', '', 'enemy', 'puff', 'paint'],
    3,
    6,
  ],
);

resultTest(
  'a tree of any depth is saved and loaded',
  async () => {
    await q.init();
    const root = new q.Node();
    let leaf = root;
    for (let i = 0; i < 20_000; i++) leaf = leaf.addChild(new q.Node({ x: 1 }));
    for (leaf = await q.loadScene(q.saveScene(root)); leaf.children[0];) [leaf] = leaf.children;
    return leaf.toGlobal(0, 0).x;
  },
  20_000,
);

pageTest("a saved map follows the artist's later edits", async (page) => {
  const layers = (first) => [tileLayer('a', [first, 1]), tileLayer('spare', [0, 0])];
  put({ 'edited.tmj': jsonMap(2, 1, layers(1)) });
  const saved = await page.evaluate(async () => {
    const map = await q.loadTileMap('/art/edited.tmj');
    map.layers[0].setTile(1, 0, 3);
    return q.saveScene(map);
  });
  const load = (data) =>
    q.loadScene(data).then(({ layers: [a] }) => [a.getTile(0, 0), a.getTile(1, 0)], String);
  put({ 'edited.tmj': jsonMap(2, 1, layers(2).slice(0, 1)) });
  assert.deepEqual(await page.evaluate(load, saved), [2, 3]);
  put({ 'edited.tmj': jsonMap(2, 1, []) });
  assert.match(await page.evaluate(load, saved), /no longer has the TileMapLayer "layer 1"/);
});

resultTest(
  'a scene written by hand may use scale, angle and anchor',
  async () => {
    const nodes = [{ type: 'Sprite', scaleY: 3, scale: 2, angle: 90, anchor: 0.5 }];
    const { scaleX, scaleY, angle, anchorY } = await q.loadScene({
      format: 'quadrille-scene',
      version: 1,
      nodes,
    });
    return [scaleX, scaleY, angle, anchorY];
  },
  [2, 3, 90, 0.5],
);

const IMAGE = { type: 'image', url: 'sheet.png' };
const scene = (node, rest) =>
  JSON.stringify(
    {
      ...{ format: 'quadrille-scene', version: 1, resources: [IMAGE] },
      nodes: [{ type: 'Node' }, { type: 'Sprite', parent: 0, texture: 0, name: 'épée', ...node }],
      ...rest,
    },
    null,
    1,
  );
put({ 'sheet.png': SHEET });

pageTest('a scene is the same however it was saved', async (page) => {
  const names = put({
    'plain.json': scene(),
    'bom-crlf.json': `\uFEFF${scene().replaceAll('\n', '\r\n')}`,
    'utf16.json': utf16(scene()),
    'reordered.json': JSON.stringify(JSON.parse(scene(), reversed)),
    'unknown.json': scene({ future: [1], destroy: 1, $id: 5 }, { editor: { zoom: 2 } }),
  });
  for (const name of names) {
    const saved = await page.evaluate(
      async (url) => q.saveScene(await q.loadScene(url), { base: url }),
      `/art/${name}`,
    );
    assert.deepEqual(saved, JSON.parse(scene()), name);
  }
});

const BROKEN = {
  'empty.json': ['', /^INVALID_SCENE.*empty/],
  'cut.json': [scene().slice(0, -20), /^INVALID_SCENE.*line \d+/],
  'other.json': ['{"frames":{}}', /did not come from saveScene/],
  'newer.json': [scene({}, { version: 99 }), /"version" is newer than 1. Update Quadrille/],
  'kind.json': [scene({ type: 'Puppet' }), /"nodes > 1 > type" is "Puppet".*Sprite/],
  'text.json': [scene({ x: 'left' }), /"nodes > 1 > x" must/],
  'circle.json': [
    scene({ parent: 1 }),
    /"nodes > 1 > parent" must be the index of a node that comes before/,
  ],
  'index.json': [scene({ texture: 4 }), /"nodes > 1 > texture" must be the index of a texture/],
  'colour.json': [scene({ tint: 'bleu' }), /"nodes > 1", which is called "épée", is refused.*bleu/],
  'area.json': [scene({ hitArea: { x: 1 } }), /a width and a height, a radius, or points/],
  'lost.json': [scene({}, { resources: [IMAGE, { ...IMAGE, url: 'gone.png' }] }), /gone.png.*404/],
  'deep.json': ['['.repeat(100_000), /nested more than 256/],
};

pageTest(
  'a broken scene is refused with its address and cause, and leaks nothing',
  async (page) => {
    for (const [name, [content, expected]] of Object.entries(BROKEN)) {
      put({ [name]: content });
      const message = await page.evaluate((n) => t.failure(() => q.loadScene(`/art/${n}`)), name);
      assertLike([message, message.includes(`/art/${name}`)], [expected, true]);
    }
    const live = await page.evaluate(async () => {
      const { liveNodes, liveTextures } = (await t.renderer()).stats;
      return [liveNodes, liveTextures];
    });
    assert.deepEqual(live, [1, 0]);
  },
);

resultTest(
  'a node that has no parent and that nothing refers to is named in a warning',
  async () => {
    const warnings = [];
    console.warn = (error) => warnings.push(error.message);
    const load = (...nodes) => q.loadScene({ format: 'quadrille-scene', version: 1, nodes });
    const masked = await load({ type: 'Node', mask: 1 }, { type: 'Sprite' });
    await load({ type: 'Node' }, { type: 'Node', name: 'gate' }, { type: 'Node', parent: null });
    return [masked.mask instanceof q.Sprite, ...warnings];
  },
  [
    true,
    `The scene's node 1, "gate", is left out: it has no "parent", and nothing refers to it. The same holds for 1 more.`,
  ],
);

resultTest(
  'a loaded animation goes on from within its frame, and starts again if it had ended',
  async () => {
    const renderer = await t.renderer();
    const frames = [q.Texture.white, q.Texture.white, q.Texture.white];
    const indices = [];
    for (const seconds of [0.75, 9]) {
      const original = new q.AnimatedSprite({ frames, fps: 1, loop: false, playing: true });
      renderer.scene.addChild(original);
      renderer.advance(seconds);
      const copy = renderer.scene.addChild(await q.loadScene(q.saveScene(original)));
      copy.play();
      renderer.advance(0.5);
      indices.push(copy.frameIndex);
    }
    return indices;
  },
  [1, 0],
);
