// Spine's files as they are loaded and refused, and figures in saved scenes.
import assert from 'node:assert/strict';
import { put, utf16 } from './support/files.js';
import { assertLike, resultTest } from './support/harness.js';
import { blocksAtlas, exported, skeleton, square, WALKER } from './support/spine-fixtures.js';
import { spineTest, VERSIONS } from './support/spine-reference.js';

/** One bone, and one slot that shows the first square in red, in Spine's binary format. */
function binary(version) {
  const text = (value) => [value.length + 1, ...Buffer.from(value)];
  const floats = (...values) =>
    values.flatMap((value) => [...Buffer.from(Float32Array.of(value).buffer).reverse()]);
  const [white, none] = [Array(4).fill(255), Array(4).fill(255)];
  const isOld = version.startsWith('4.2');
  const bone = [...floats(0, 0, 0, 1, 1, 0, 0), ...(isOld ? [...floats(0), 0] : [0, ...floats(0)])];
  return Buffer.from([
    // A hash may start as JSON does.
    ...[...Buffer.from('{"hash!"'), ...text(version), ...floats(0, 0, 0, 0, 100), 0],
    ...[1, ...text('red')],
    ...[1, ...text('root'), ...bone, 0],
    ...[1, ...text('body'), 0, ...white, ...none, 1, 0],
    ...Array(isOld ? 4 : 1).fill(0),
    ...[1, 0, 1, 1, 0, ...floats(2, 2, 1, 1, 4, 4)],
    ...[0, 0, 0],
  ]);
}

/** For each `[skeleton, atlas]` under /art/, the squares that it draws or why it is refused. */
const outcomes = (page, files) =>
  page.evaluate(async (all) => {
    const view = await t.renderer();
    const seen = [];
    for (const [name, atlas = 'blocks.atlas'] of all) {
      const failure = await t.failure(async () => {
        const data = await t.loadSpine(`/art/${name}`, atlas ? { atlas: `/art/${atlas}` } : {});
        view.scene.removeChildren();
        view.scene.addChild(new t.Spine({ data, y: 32 }));
      });
      seen.push(failure === 'no error' ? t.squares(view) : failure);
    }
    return seen;
  }, files);

for (const version of VERSIONS) {
  const other = VERSIONS.find((each) => each !== version);
  const json = exported(version, WALKER);
  const atlas = blocksAtlas();
  const file = (name, content) => put({ [`${version}/${name}`]: content })[0];
  const atlasFile = (name, content) => put({ [name]: content })[0];
  const withSlot = (name, attachment) =>
    file(name, exported(version, skeleton([['a', attachment]])));
  const triangle = { type: 'mesh', path: 'red', uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2] };
  const vertices = [0, 0, 4, 0, 0, 4];

  spineTest('files are read by their content, however they were saved', version, async (page) => {
    put({
      [`beside-${version}.atlas`]: atlas,
      [`beside-${version}.skel.bytes`]: binary(`${version}.07`),
    });
    const walker = file('walker.txt', json);
    const seen = await outcomes(page, [
      [`beside-${version}.skel.bytes?v=2`, null],
      [file('binary.json', binary(`${version}.07-beta`))],
      [file('bom.json', `\uFEFF${json}`)],
      [file('wide.json', utf16(json))],
      [walker, atlasFile('windows.atlas', `\uFEFF\r\n\r\n${atlas.replaceAll('\n', ' \r\n')}`)],
      [walker, atlasFile('wide.atlas', utf16(atlas))],
    ]);
    assert.deepEqual(seen, ['r.......', 'r.......', ...Array(4).fill('r......g')]);
  });

  spineTest('a file for another runtime is refused, with both versions', version, async (page) => {
    const old = Buffer.from('\x1cabcdefghijklmnopqrstuvwxyz0\x073.8.99\0\0\0\0', 'latin1');
    const seen = await outcomes(page, [
      [`walker-${other}.json`],
      [file('other.skel', binary(`${other}.07`))],
      [file('old.skel', old)],
      [file('none.json', JSON.stringify(WALKER))],
    ]);
    const installed = `and the installed runtime is ${version}. Export it from Spine ${version}`;
    const mismatch = new RegExp(
      `^SPINE_VERSION: .* by Spine ${other}.07, ${installed}, or install .*spine-core@~${other}.0.$`,
    );
    assertLike(seen, [
      ...[mismatch, mismatch],
      new RegExp(`^SPINE_VERSION: .* by Spine 3.8.99, ${installed}.$`),
      /^SPINE_VERSION: .* names no Spine version/,
    ]);
  });

  spineTest('a bad file is refused, with its name and the cause', version, async (page) => {
    const walker = `walker-${version}.json`;
    const corners = Array.from({ length: 600 }, (_, i) => i);
    const cases = [
      [[file('empty.json', '')], /^INVALID_SPINE: .*empty.json": it is empty/],
      [[file('cut.json', json.slice(0, 99))], /^INVALID_SPINE: .*cut.json.*JSON/],
      [[file('cut.skel', binary(`${version}.07`).subarray(0, 70))], /cut.skel": it is cut short/],
      [[file('sheet.json', '{"frames":{}}')], /^INVALID_SPINE: .*not a skeleton/],
      [
        [file('orphan.json', json.replace('"parent":"root"', '"parent":"Root"'))],
        /"body" has the parent "Root", which is no bone/,
      ],
      [['red.png'], /^INVALID_SPINE: .*not a skeleton/],
      [[withSlot('lacks.json', square('teal'))], /teal.*Pass the atlas that was exported with it/],
      [
        [withSlot('index.json', { ...triangle, vertices, triangles: [0, 1, 3] })],
        /index.json": The attachment "a" has a triangle that names a vertex/,
      ],
      [[withSlot('size.json', { path: 'red' })], /size.json": .*"a" has a size.* not a number/],
      [
        [withSlot('bone.json', { ...triangle, vertices: Array(3).fill([1, 9, 0, 0, 1]).flat() })],
        /bone.json": .*"a" has a weight for a bone that there is not/,
      ],
      [
        [withSlot('clip.json', { type: 'clipping', vertexCount: 300, vertices: corners })],
        /clip.json": .*300 vertices, and the limit is 256/,
      ],
      [[walker, walker], /^INVALID_SPINE: .*not in Spine's atlas format/],
      [[walker, atlasFile('bare.atlas', 'red.png\nred\n')], /page "red.png" has no size/],
      [[walker, atlasFile('many.atlas', blocksAtlas(300))], /308 pages, and the limit is 256/],
      [
        [walker, atlasFile('image.atlas', atlas.replace('lime.png', 'blocks.atlas'))],
        /^INVALID_IMAGE: .*It is named in .*image.atlas/,
      ],
      [['walker', null], /^INVALID_VALUE: .*Pass the address of its atlas/],
    ];
    const seen = await outcomes(
      page,
      cases.map(([files]) => files),
    );
    assertLike(
      seen,
      cases.map(([, expected]) => expected),
    );
  });

  spineTest('a figure is saved with its tracks, skin and attached nodes', version, async (page) => {
    const [first, second, atlasUrl, isSame] = await page.evaluate(async () => {
      const [view, hero, data] = await t.stage('walker', { skin: ['cap', 'boot'], speed: 2 });
      hero.setAttachment('post', null);
      hero.play('go', { loop: false });
      hero.queue('stay', { fade: 0.25 });
      hero.play('swap', { track: 2 });
      const texture = await q.loadTexture('/art/black.png');
      hero.attach('body', new q.Sprite({ texture, anchor: 0, x: 4, y: -4 }));
      hero.addChild(new t.BakedSpine({ data, animation: 'leap', time: 0.5, playing: false }));
      view.advance(0.125);
      const saved = JSON.parse(JSON.stringify(q.saveScene(hero)));
      const other = await t.renderer();
      const copy = other.scene.addChild(await q.loadScene(saved));
      const again = JSON.stringify(q.saveScene(copy)) === JSON.stringify(saved);
      const film = (each) =>
        [0, 0.125, 0.25, 0.25, 0.25].map((seconds) => (each.advance(seconds), t.squares(each)));
      return [film(view), film(other), saved.resources[0].atlasUrl, again];
    });
    assert.deepEqual(second, first);
    assert.deepEqual([first[0], first.at(-1)], ['.rk..bwg', '....rkwg']);
    assert.deepEqual([atlasUrl, isSame], ['blocks.atlas', true]);
  });
}

spineTest(
  'a load reports its progress, and frees its pages if it is aborted',
  '4.3',
  async (page) => {
    const seen = await page.evaluate(async () => {
      const view = await t.renderer();
      const load = (options) =>
        t.loadSpine('/art/walker-4.3.json', { atlas: '/art/blocks.atlas', ...options });
      const stop = new AbortController();
      const onProgress = (progress) => progress > 0.8 && stop.abort();
      const failure = await t.failure(() => load({ signal: stop.signal, onProgress }));
      const left = view.stats.liveTextures;
      const steps = [];
      await q.loadAll({ walker: load }, { onProgress: (progress) => steps.push(progress) });
      return [failure, left, view.stats.liveTextures, steps.length > 2, steps.at(-1)];
    });
    assertLike(seen, [/^AbortError/, 0, 8, true, 1]);
  },
);

resultTest(
  'a scene with a figure loads once quadrille/spine has been imported, and says so before',
  async () => {
    const resources = [{ type: 'SpineData', url: '/art/fox.json', atlasUrl: 'fox.atlas' }];
    const nodes = [{ type: 'Spine', data: 0 }];
    const load = () => q.loadScene({ format: 'quadrille-scene', version: 1, resources, nodes });
    const before = await t.failure(load);
    const { Spine } = await import('/dist/spine.js');
    return [before, (await load()) instanceof Spine];
  },
  [/^INVALID_SCENE: .*Import 'quadrille\/spine' first/, true],
);
