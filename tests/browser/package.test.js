// The package as users get it: installed outside the checkout, from a tarball and from git.
import assert from 'node:assert/strict';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { root } from '../../tools/lib/shell.js';
import { plistAtlas, png, SHEET } from './support/fixtures.js';
import { BLUE } from './support/harness.js';
import { exec, install, pack, scratch, visit } from './support/projects.js';

const ENTRY = '/node_modules/quadrille/dist/index.js';

/** Draws under a strict policy, and returns the gzipped size of all that it fetched to do so. */
async function drawStrictly(project) {
  const files = {
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
    'main.js': `import { createRenderer, loadAtlas, Sprite } from '${ENTRY}';
      const [renderer, atlas] = await Promise.all([createRenderer(), loadAtlas('a.plist')]);
      renderer.scene.addChild(new Sprite({ texture: atlas.get('blue') }));
      document.title = renderer.readPixels().data.slice(0, 4).join();`,
    'a.plist': plistAtlas(),
    'sheet.png': SHEET,
  };
  let fetched;
  const check = async (page) => {
    await page.waitForFunction(() => document.title !== '');
    assert.equal(await page.title(), BLUE);
    fetched = await page.evaluate(() =>
      performance.getEntriesByType('resource').map((r) => new URL(r.name).pathname),
    );
  };
  await visit(project, files, check, {
    headers: { 'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'" },
  });
  const ours = fetched.filter((path) => path.startsWith('/node_modules/'));
  // The entry, the library, the wasm and the decoder of property lists, with what they share.
  assert.ok(ours.some((path) => path.endsWith('.wasm')) && ours.length <= 6, ours.join());
  return ours.reduce((sum, path) => sum + gzipSync(readFileSync(join(project, path))).length, 0);
}

const tarball = pack();
const noToolchain = join(scratch, 'toolchain');
const fromTarball = install('tarball', tarball, { QUADRILLE_TOOLCHAIN: noToolchain });

test('the tarball needs no toolchain, and meets a strict policy', async (context) => {
  const size = await drawStrictly(fromTarball);
  context.diagnostic(`${size} bytes gzipped, the property list decoder included`);
  assert.equal(existsSync(noToolchain), false);
});

test('importing it in Node does nothing, and every export is documented', () => {
  const script = `const before = Object.getOwnPropertyNames(globalThis).join();
    const quadrille = await import('quadrille');
    if (Object.getOwnPropertyNames(globalThis).join() !== before) throw new Error('new globals');
    console.log(await quadrille.createRenderer().catch((error) => error.code), ...Object.keys(quadrille));`;
  const [code, ...names] = exec(fromTarball, process.execPath, [
    '--input-type=module',
    '-e',
    script,
  ])
    .trim()
    .split(' ');
  const manual = readFileSync(join(root, 'docs', 'reference.md'), 'utf8');
  assert.equal(code, 'NO_WEBGL2');
  assert.ok(names.includes('Sprite'));
  assert.deepEqual(
    names.filter((name) => !manual.includes(`\`${name}`)),
    [],
  );
});

function checkTypes(file) {
  const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  return exec(fromTarball, process.execPath, [tsc, ...options, file]);
}

test('its types check in a strict project', () => {
  writeFileSync(
    join(fromTarball, 'main.ts'),
    `import { Assembler, createRenderer, Effect, Label, loadAll, Material, type RenderData, RenderNode, Sprite, type Texture } from 'quadrille';
    import { inspect } from 'quadrille/inspector';
    const renderer = await createRenderer({ parent: '#game' });
    inspect(renderer).destroy();
    new Label({ text: 1, stroke: { width: 2 } }).text = 2;
    renderer.canvas.style.cursor = 'none';
    const { atlas, sky } = await loadAll({ atlas: 'a.json', sky: 'sky.png' });
    const frames: Texture[] = [atlas.get('a'), sky];
    renderer.scene.addChild(new Sprite({ texture: frames[0], tint: 'red' })).anchor = 0.5;
    const material = new Material(new Effect({ attributes: { a: 'vec2' } }));
    material.uniforms.time += 1;
    class Ribbon extends RenderNode { points = 3; }
    class Mine extends Assembler<Ribbon> {
      updateRenderData(node: Ribbon, data: RenderData) { data.resize(node.points, 1); }
      fillBuffers(node: Ribbon, data: RenderData) { data.set('color', 0, 'red'); }
    }
    new Ribbon({ assembler: new Mine(), material }).setAttribute('a', 1, 2);
    // @ts-expect-error: there is no such mode
    new Sprite({ blendMode: 'burn' });
    // @ts-expect-error: internals are hidden
    renderer.scene.$id;
    const { map, font } = await loadAll({ map: 'a.tmx?v=1', font: 'a.fnt' });
    new Label({ font }).addChild(map).getLayer('a');
    renderer.camera.target?.texture.crop(0, 0, 1, 1);
    import { ClippingNode } from 'quadrille/lite';
    // @ts-expect-error: the lite build has no text
    import { Label as LiteLabel } from 'quadrille/lite';`,
  );
  assert.equal(checkTypes('main.ts'), '');
});

test("d3's generators take a DrawNode in a strict project", () => {
  cpSync(join(root, 'node_modules', '@types'), join(fromTarball, 'node_modules', '@types'), {
    recursive: true,
    filter: (path) => /@types($|.(d3-|geojson))/.test(path),
  });
  writeFileSync(
    join(fromTarball, 'd3.ts'),
    `import { geoMercator, geoPath } from 'd3-geo';
    import { arc, area, line } from 'd3-shape';
    import { DrawNode, Sprite } from 'quadrille';
    const shape = new DrawNode();
    geoPath(geoMercator(), shape)({ type: 'Sphere' });
    line().context(shape)([[0, 0], [5, 5]]);
    area<number>().context(shape).y1((value) => value)([1, 2]);
    arc().context(shape);
    // @ts-expect-error: it has no path
    line().context(new Sprite());`,
  );
  assert.equal(checkTypes('d3.ts'), '');
});

test("the types of quadrille/spine check beside each version of Spine's runtime", () => {
  writeFileSync(
    join(fromTarball, 'spine.ts'),
    `import { loadAll, Sprite } from 'quadrille';
    import { BakedSpine, loadSpine, Spine } from 'quadrille/spine';
    const { data } = await loadAll({ data: (options) => loadSpine('a.skel', options) });
    const hero = new Spine({ data, skin: ['a', 'b'], x: 4 });
    hero.play('run', { track: 1, fade: 0.2 }).alpha = 0.5;
    hero.attach('hand', new Sprite()).anchor = 0.5;
    hero.on('event', ({ name, int }) => name.repeat(int));
    hero.on('pose', () => hero.skeleton.findBone('a')?.data.name);
    hero.on('click', ({ x }) => x + 1);
    // @ts-expect-error: it has no skeleton
    new BakedSpine({ data }).skeleton;`,
  );
  const runtime = join(fromTarball, 'node_modules', '@esotericsoftware', 'spine-core');
  for (const name of ['spine-core-4.2', '@esotericsoftware/spine-core']) {
    cpSync(join(root, 'node_modules', name), runtime, { recursive: true });
    assert.equal(checkTypes('spine.ts'), '');
    rmSync(runtime, { recursive: true });
  }
});

test('both forms of the code have source maps, which hold the sources', () => {
  const dist = join(fromTarball, 'node_modules', 'quadrille', 'dist');
  const mapOf = (script) => {
    const [, name] = /sourceMappingURL=(.*)\s*$/.exec(readFileSync(join(dist, script), 'utf8'));
    return JSON.parse(readFileSync(join(dist, dirname(script), name), 'utf8'));
  };
  const shared = readdirSync(dist).find((name) => /^quadrille-[\w-]{8}\.js$/.test(name));
  for (const script of [shared, 'modules/quadrille/core/scene/node.js']) {
    const { sources, sourcesContent } = mapOf(script);
    const at = sources.findIndex((path) => path.endsWith('web/core/scene/node.ts'));
    assert.equal(sourcesContent[at], readFileSync(join(root, 'web/core/scene/node.ts'), 'utf8'));
  }
});

test('publint and Are the Types Wrong find nothing wrong with the tarball', () => {
  const tool = (name, ...args) => exec(scratch, join(root, 'node_modules', '.bin', name), args);
  assert.match(tool('publint', 'run', tarball, '--strict'), /All good/);
  // The wasm files are exported for their addresses, and have no types.
  const assets = [
    '--exclude-entrypoints',
    'quadrille.wasm',
    'quadrille-lite.wasm',
    'readers.wasm',
    'draco.wasm',
  ];
  const report = tool('attw', tarball, '--profile', 'esm-only', ...assets);
  assert.match(report, /bundler.*🟢/);
});

test("the README's example shows a moving sprite", async () => {
  const example = /```html\n(.*?)```/s.exec(readFileSync(join(root, 'README.md'), 'utf8'))[1];
  const files = {
    'index.html': example,
    'hero.png': png(40, 20, () => [255, 0, 0, 255]),
  };
  await visit(fromTarball, files, async (page) => {
    const canvas = page.locator('canvas');
    const redPixels = async () => {
      const { data } = PNG.sync.read(await canvas.screenshot());
      return [...new Uint32Array(new Uint8Array(data).buffer).entries()]
        .filter(([, c]) => c === 0xff0000ff)
        .map(([i]) => i);
    };
    await page.waitForLoadState('networkidle');
    const first = await redPixels();
    await page.waitForTimeout(200);
    assert.ok(Math.abs(first.length - 800) < 40, `${first.length} red pixels`);
    assert.notDeepEqual(await redPixels(), first);
  });
});

test('an install from a git URL builds it', async () => {
  const repository = join(scratch, 'repository');
  const files = exec(root, 'git', ['ls-files', '--cached', '--others', '--exclude-standard'])
    .trim()
    .split('\n');
  for (const file of files.filter((each) => existsSync(join(root, each)))) {
    mkdirSync(dirname(join(repository, file)), { recursive: true });
    cpSync(join(root, file), join(repository, file));
  }
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Test']])
    exec(repository, 'git', args);

  await drawStrictly(install('git', `git+${pathToFileURL(repository)}`));
});
