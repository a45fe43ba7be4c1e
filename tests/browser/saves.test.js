// Whatever saveScene returns must load, and show what was drawn.
import assert from 'node:assert/strict';
import { put } from './support/files.js';
import { png } from './support/fixtures.js';
import { assertLike, pageTest, resultTest } from './support/harness.js';
import { jsonMap, tileLayer, TILESET } from './support/maps.js';

const COLORS = { r: [255, 0, 0, 255], g: [0, 255, 0, 255], b: [0, 0, 255, 255], k: [0, 0, 0, 255] };
/** A tileset's image, with a letter for the colour of each tile. */
const sheet = (...rows) =>
  png(4 * rows[0].length, 4 * rows.length, (x, y) => COLORS[rows[y >> 2][x >> 2]]);
put({ 'red.png': sheet('r'), 'green.png': sheet('g'), 'blue.png': sheet('b') });

const SCENES = {
  'spans, markup and their styles, changed after they were set': async (root) => {
    const texture = await q.loadTexture('/art/red.png');
    const font = await q.loadBitmapFont('/scenes/version-1/font.fnt');
    const color = { type: 'linear', x0: 0, y0: 0, x1: 9, y1: 0, stops: ['red', 'lime'] };
    const stroke = { color: 0x0000ff, width: 2, join: 'bevel' };
    const spans = [
      { text: 'a', color, stroke: null },
      { texture, width: 5 },
      { text: 'F', font, fontSize: font.size },
    ];
    root.addChild(new q.Label({ spans, stroke, fontSize: 10, letterSpacing: 1 }));
    const styles = { icon: { texture }, texture: { color: 0xff0000, fontSize: 9 } };
    const markup = '<icon/><texture>ab</texture>c';
    const material = new q.Material(
      new q.Effect({ fragment: 'vec4 shade(vec4 c) { return c.bgra; }' }),
    );
    root.addChild(
      new q.Label({ markup, styles, y: 12, underline: true, visibleCharacters: 3, material }),
    );
    color.stops[0] = spans[0].text = 'blue';
    styles.texture.color = 0;
  },
  "a primitive's arrays, changed after they were set": (root) => {
    const given = { positions: Float32Array.of(0, 0, 30, 0, 0, 30, 30, 30), indices: [0, 1, 2] };
    const colors = ['red', 'red', 'red', 'red'];
    const primitive = root.addChild(new q.Primitive({ ...given, colors }));
    given.positions[2] = 9;
    given.indices[0] = 3;
    primitive.colors = colors;
    colors.fill('blue');
  },
  "a mesh sprite's and a geometry's arrays, changed after they were set": async (root) => {
    const geometry = { positions: [0, 0, 30, 0, 0, 30], uvs: [0, 0, 1, 0, 0, 1] };
    const texture = await q.loadTexture('/art/red.png');
    root.addChild(new q.Sprite({ texture, mode: 'mesh', geometry }));
    const positions = new Proxy([30, 30, 0, 30, 9, 0, 9, 30, 0], {});
    root.addChild(new q.Mesh({ geometry: new q.Geometry({ positions }) }));
    geometry.positions[2] = positions[0] = 5;
  },
  "a gradient and an effect's uniforms, changed after they were set": (root) => {
    const gradient = { type: 'linear', x0: 0, y0: 0, x1: 1, y1: 0, stops: ['red', 'lime'] };
    root.addChild(new q.LayerColor({ gradient, width: 30, height: 9 })).color = 'black';
    const uniforms = { paint: [0, 0, 1, 1] };
    const fragment = 'uniform vec4 paint; vec4 shade(vec4 color) { return paint; }';
    const filters = [new q.Effect({ fragment, uniforms })];
    root.addChild(new q.LayerColor({ y: 12, width: 30, height: 9, filters }));
    gradient.stops[0] = 'white';
    uniforms.paint[0] = 1;
  },
  'animations that were changed, and sprites with no frames': async (root) => {
    const [red, blue] = await Promise.all(
      ['red', 'blue'].map((name) => q.loadTexture(`/art/${name}.png`)),
    );
    const animations = { walk: [red, red] };
    root.addChild(new q.AnimatedSprite({ animations, frameIndex: 1 }));
    root.addChild(new q.AnimatedSprite({ animations, x: 8 })).frames = [];
    root.addChild(new q.AnimatedSprite({ animations, x: 16 })).texture = null;
    root.addChild(new q.AnimatedSprite({ animations, x: 24 })).texture = red;
    animations.walk = [blue];
  },
  'text that is cut in an emoji, or holds escapes': (root) => {
    const text = `a${'😀'[0]} 😀${'😀'[1]}\\ud83d\0`;
    root.addChild(new q.Label({ text, name: text, fontSize: 9, maxWidth: 30 }));
  },
  'options that are null, and data that looks like a resource': (root) => {
    const geometry = new q.Geometry({ positions: [0, 0, 0, 0, 30, 0, 30, 0, 0], normals: null });
    root.addChild(new q.Mesh({ geometry, material: { color: null, roughness: null } }));
    root.addChild(new q.Node({ hitArea: { width: 1, height: 1, radius: null } }));
    root.accessibleState = { type: 'atlas' };
  },
  "a map's animated object that was given one texture": async (root) => {
    const map = root.addChild(await q.loadTileMap('/art/object.tmj'));
    map.objects[0].node.texture = await q.loadTexture('/art/blue.png');
  },
};
const objects = [{ id: 1, gid: 1, x: 4, y: 8, width: 4, height: 4 }];
const animated = { tiles: [{ id: 0, animation: [{ tileid: 1, duration: 100 }] }] };
put({ 'object.tmj': jsonMap(4, 4, [{ type: 'objectgroup', name: 'o', objects }], {}, animated) });

for (const [name, build] of Object.entries(SCENES)) {
  pageTest(`it shows what was drawn: ${name}`, async (page) => {
    const outcome = await page.evaluate(async (source) => {
      const { pictureOf } = await import('/support/every-kind.js');
      await q.init();
      const root = new q.Node();
      await (0, eval)(source)(root);
      const copy = await q.loadScene(JSON.parse(JSON.stringify(q.saveScene(root))));
      const drawn = await pictureOf(root, 32, 32);
      return [
        t.difference(drawn, await pictureOf(copy, 32, 32)),
        new Set(new Uint32Array(drawn.data.buffer)).size > 1,
      ];
    }, String(build));
    assert.deepEqual(outcome, [0, true]);
  });
}

resultTest(
  'what is left after onSkip loads, with its nodes in their places',
  async () => {
    await q.init();
    const root = new q.Node();
    const frames = [t.solid('red'), t.solid('blue')];
    root.addChild(new q.AnimatedSprite({ frames, frameIndex: 1, playing: true }));
    root.addChild(new q.AnimatedSprite({ animations: { walk: frames }, playing: true }));
    const fragment = 'uniform sampler2D mask; vec4 shade(vec4 color) { return color * amount; }';
    const effect = new q.Effect({ fragment, attributes: { amount: 'float' } });
    root.addChild(
      new q.Sprite({ material: new q.Material(effect, { uniforms: { mask: frames[0] } }) }),
    );
    root.addChild(new q.Node({ scaleZ: 1e39 }));
    const file = await (await fetch('/art/object.tmj')).json();
    file.tilesets[0].image = `${location.origin}/art/tiles.png`;
    const map = await q.loadTileMap(URL.createObjectURL(new Blob([JSON.stringify(file)])));
    root.addChild(map).x = 7;
    const problems = [];
    const data = q.saveScene(root, { onSkip: (problem) => problems.push(problem) });
    const copy = await q.loadScene(JSON.parse(JSON.stringify(data)));
    return [
      problems.length,
      copy.children.length,
      copy.children[4].children[0].children[0].getBounds().x,
    ];
  },
  [6, 5, 11],
);

resultTest(
  'a scene of 4,097 images loads',
  async () => {
    await q.init();
    const resources = Array.from({ length: 4097 }, (_, i) => ({
      type: 'image',
      url: `/art/red.png?${i}`,
    }));
    const nodes = resources.map((_, texture) => ({ type: 'Sprite', parent: 0, texture }));
    const data = {
      format: 'quadrille-scene',
      version: 1,
      resources,
      nodes: [{ type: 'Node' }, ...nodes],
    };
    return q.saveScene(await q.loadScene(data)).resources.length;
  },
  4097,
);

resultTest(
  'a scene that is too large to load is refused as it is saved, and one just short of that loads',
  async () => {
    await q.init();
    // Each number takes 19 bytes, so one of these is 31 MB.
    const positions = new Float64Array(1_710_000).fill(0.1234567890123456);
    const root = new q.Node();
    for (let i = 0; i < 2; i++) root.addChild(new q.Primitive({ positions }));
    const file = new Blob([JSON.stringify(q.saveScene(root), null, 2)]);
    const copy = await q.loadScene(URL.createObjectURL(file));
    root.addChild(
      new q.Mesh({
        geometry: new q.Geometry({ positions: [...positions, 0, 0, 0, 0, 0, 0, 0, 0, 0] }),
      }),
    );
    return [copy.children[1].positions.length, await t.failure(() => q.saveScene(root))];
  },
  [1_710_000, /^CANNOT_SAVE: .*limit of 64 MB.*Geometry/],
);

/** Saves the first map after `edit`, and then draws that scene with each of the others in its place. */
async function redrawn(page, [first, ...later], edit, y = 1) {
  put(first);
  const saved = await page.evaluate(edit);
  const rows = [];
  for (const files of [first, ...later]) {
    put(files);
    const draw = async ([data, row]) => {
      const warnings = [];
      console.warn = (error) => warnings.push(error.message);
      const renderer = await t.renderer();
      renderer.scene.addChild(await q.loadScene(data));
      return [t.row(renderer, row, 16).replace(/(.).../g, '$1'), ...warnings].join(' ');
    };
    rows.push(await page.evaluate(draw, [saved, y]));
  }
  return [rows, saved];
}

const mapWith = (...sets) => {
  let firstgid = 1;
  const tilesets = sets.map(([name, ...rows], i) => {
    const entry = { ...TILESET, firstgid, name, image: `set-${i}.png` };
    firstgid += rows.join('').length;
    return entry;
  });
  const images = sets.map(([, ...rows], i) => [`set-${i}.png`, sheet(...rows)]);
  const map = jsonMap(4, 1, [tileLayer('a', [0, 0, 0, 0])], { tilesets });
  return { 'sets.tmj': map, ...Object.fromEntries(images) };
};
const [ground, items] = [
  ['ground', 'kk', 'kr'],
  ['items', 'gb'],
];
const TILESET_EDITS = [
  mapWith(ground, items),
  mapWith(['ground', 'kkk', 'krk'], items),
  mapWith(['new', 'k'], items, ground),
  mapWith([...ground, 'kk'], ['renamed', 'gb']),
  mapWith(ground, ['items', 'g']),
];

pageTest('a saved tile keeps its picture as the artist edits the tilesets', async (page) => {
  const [rows, saved] = await redrawn(page, TILESET_EDITS, async () => {
    const map = await q.loadTileMap('/art/sets.tmj');
    [4, 5, 6].forEach((gid, column) => map.layers[0].setTile(column, 0, gid, { flipX: true }));
    return q.saveScene(map);
  });
  assertLike(rows, [...Array(4).fill('rgb.'), /^rg\.\. .*1 of the tiles.*2, 0 of "a"/]);

  // A file that does not say how its tiles were numbered has its gids taken as they are.
  delete saved.nodes[0].tilesets;
  put(TILESET_EDITS[1]);
  const gid = (data) => q.loadScene(data).then((map) => map.layers[0].getTile(1, 0));
  assert.equal(await page.evaluate(gid, saved), 5);
});

pageTest("a tile's texture on a node follows the tile, and its loss is named", async (page) => {
  const [rows, saved] = await redrawn(page, TILESET_EDITS.slice(0, -1), async () => {
    const map = await q.loadTileMap('/art/sets.tmj');
    for (const [i, gid] of [4, 5, 6].entries())
      map.addChild(new q.Sprite({ texture: map.getTileInfo(gid).texture, x: 4 * i }));
    // Twice, since a loaded scene must save as the first did.
    return q.saveScene(await q.loadScene(q.saveScene(map)));
  });
  assert.deepEqual(rows, Array(4).fill('rgb.'));

  put(TILESET_EDITS.at(-1));
  const failure = await page.evaluate((data) => t.failure(() => q.loadScene(data)), saved);
  assert.match(failure, /sets\.tmj.* no longer has tile 1 of "items"/);

  const alone = await page.evaluate(async () => {
    const { texture } = (await q.loadTileMap('/art/sets.tmj')).getTileInfo(4);
    return q.saveScene(new q.Sprite({ texture })).resources.map(({ type }) => type);
  });
  assert.deepEqual(alone, ['image', 'crop']);
});

for (const orientation of ['orthogonal', 'isometric', 'staggered']) {
  pageTest(`saved nodes keep their cells as an infinite ${orientation} map grows`, async (page) => {
    const chunk = (x, y) => ({ x, y, width: 16, height: 16, data: [1, ...Array(255).fill(0)] });
    const file = (...chunks) =>
      jsonMap(2, 1, [{ type: 'tilelayer', name: 'a', chunks }], { infinite: true, orientation });
    put({ 'endless.tmj': file(chunk(0, 0)) });
    const saved = await page.evaluate(async () => {
      const root = await q.init().then(() => new q.Node());
      const map = root.addChild(await q.loadTileMap('/art/endless.tmj'));
      for (const parent of [root, map, map.layers[0]])
        parent.addChild(new q.Node(map.tileToWorld(3, 3)));
      return q.saveScene(root);
    });
    put({ 'endless.tmj': file(chunk(-16, -16), chunk(-16, 0), chunk(0, 0)) });
    const cells = await page.evaluate(async (data) => {
      const root = await q.loadScene(q.saveScene(await q.loadScene(data)));
      const [map] = root.children;
      return [root, map, map.layers[0]].map(({ children }) =>
        map.worldToTile(children.at(-1).toGlobal(0, 0)),
      );
    }, saved);
    assert.deepEqual(cells, Array(3).fill({ column: 3, row: 3 }));
  });
}
