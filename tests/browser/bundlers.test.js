// The tarball in small apps that have no configuration: under Vite, webpack, React and nothing.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { transformSync } from 'esbuild';
import { build } from 'plist';
import webpack from 'webpack';
import { bundleApp, oneSpriteApp } from '../../tools/lib/download-size.js';
import { root } from '../../tools/lib/shell.js';
import { modulesUnderEsbuild } from './support/esbuild-app.js';
import { plistAtlas, png, SHEET } from './support/fixtures.js';
import { assertLike, BLUE, CLEAR, LIME, RED, withPage } from './support/harness.js';
import { gltf, square } from './support/models.js';
import { withDraco, withMeshopt } from './support/packed-models.js';
import { env, install, pack, visit, write } from './support/projects.js';

const SQUARE = gltf((accessor) => ({
  meshes: [{ primitives: [{ ...square(accessor), material: 0 }] }],
  materials: [
    {
      pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1] },
      extensions: { KHR_materials_unlit: {} },
    },
  ],
  extensionsUsed: ['KHR_materials_unlit'],
}));

const ASSETS = {
  'atlas.plist': plistAtlas(),
  'sheet.png': SHEET,
  'emitter.plist': build({
    maxParticles: 1,
    particleLifespan: 100,
    startParticleSize: 12,
    finishParticleSize: 12,
    startColorRed: 1,
    startColorGreen: 0,
    startColorBlue: 0,
    startColorAlpha: 1,
    duration: -1,
    blendFuncSource: 1,
    blendFuncDestination: 771,
    textureFileName: 'white.png',
  }),
  'white.png': png(1, 1, () => [255, 255, 255, 255]),
  'draco.gltf': JSON.stringify(await withDraco(SQUARE)),
  'meshopt.gltf': JSON.stringify(await withMeshopt(SQUARE)),
};

const VITE = join(root, 'node_modules', 'vite', 'bin', 'vite.js');
const WASM_FILES = ['draco.wasm', 'quadrille.wasm', 'readers.wasm'];
const STRICT = { 'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'" };
const LIMIT = { timeout: 120_000 };
// For an app that is past the size that Vite advises.
const LARGE = { 'vite.config.js': 'export default { build: { chunkSizeWarningLimit: 1000 } };' };
const tarball = pack();

const html = (scripts) => `<!doctype html><link rel="icon" href="data:,"><main></main>${scripts}`;
const MODULE = '<script type="module" src="./src/index.js"></script>';

function makeApp(name, script) {
  const project = install(name, tarball);
  const source = readFileSync(new URL(`./support/${script}`, import.meta.url));
  write(project, { 'index.html': html(MODULE), 'src/index.js': source });
  write(join(project, 'public'), ASSETS);
  return project;
}

const app = makeApp('app', 'bundled-app.js');

async function assertDrawn(page) {
  await page.waitForFunction(() => document.title !== '');
  assert.equal(await page.title(), [BLUE, CLEAR, RED, LIME, LIME].join(' '));
}

const viteOptions = (cwd) => ({ cwd, env: { ...env, NO_COLOR: '1' }, encoding: 'utf8' });

/** Runs `body(url)` while Vite's development server is up, and fails if the server complains. */
async function withVite(project, body) {
  const args = [VITE, '--host', '127.0.0.1', '--port', '0'];
  const vite = spawn(process.execPath, args, viteOptions(project));
  const ended = once(vite, 'close');
  let printed = '';
  let complaints = '';
  vite.stderr.on('data', (text) => (complaints += text));
  try {
    const url = await new Promise((resolve, reject) => {
      vite.stdout.on('data', (text) => {
        const address = /http:\S+\/(?=\s)/.exec((printed += text));
        if (address) resolve(address[0]);
      });
      ended.then(() => reject(new Error(`Vite did not start. ${complaints}`)));
    });
    await body(url);
    assert.equal(complaints, '');
  } finally {
    vite.kill();
    await ended;
  }
}

test("Vite's development server", LIMIT, () => withVite(app, (url) => withPage(url, assertDrawn)));

for (const base of ['/', '/games/one/']) {
  test(`a build by Vite, served under ${base}`, LIMIT, async () => {
    const args = [VITE, 'build', ...(base === '/' ? [] : ['--base', base])];
    const { status, stderr } = spawnSync(process.execPath, args, viteOptions(app));
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
    await visit(join(app, 'dist'), {}, assertDrawn, { base, headers: STRICT });
  });
}

test('a build by webpack', LIMIT, async () => {
  const path = join(app, 'webpack');
  const stats = await promisify(webpack)({ context: app, mode: 'production', output: { path } });
  const { errors, warnings } = stats.compilation;
  // webpack advises against any file over 244 kB, and quadrille.wasm is one.
  const others = warnings.filter(({ name }) => name !== 'AssetsOverSizeLimitWarning');
  assert.deepEqual([...errors, ...others].map(String), []);
  const files = { ...ASSETS, 'index.html': html('<script defer src="main.js"></script>') };
  await visit(path, files, assertDrawn, { base: '/games/one/', headers: STRICT });
});

const imports = {
  quadrille: './node_modules/quadrille/dist/index.js',
  'quadrille/inspector': './node_modules/quadrille/dist/inspector.js',
};
const PLAIN = {
  ...ASSETS,
  'index.html': html(`<script type="importmap">${JSON.stringify({ imports })}</script>${MODULE}`),
};

test('a module script with no bundler', LIMIT, () => visit(app, PLAIN, assertDrawn));

test('no bundler, under a strict content security policy', LIMIT, () => {
  // That policy forbids an inline import map, so the script names the package's files itself.
  const script = readFileSync(join(app, 'src', 'index.js'), 'utf8').replace(
    /'(quadrille[^']*)'/g,
    (_, name) => `'.${imports[name]}'`,
  );
  return visit(app, { ...ASSETS, 'src/index.js': script }, assertDrawn, { headers: STRICT });
});

const kindsIn = (paths) =>
  [...new Set(paths.flatMap((path) => /\/kinds\/(\w+)\//.exec(path)?.[1] ?? []))].sort();

for (const entry of ['quadrille', 'quadrille/lite']) {
  test(`an app of one sprite from ${entry} has no other kind's code`, async () => {
    const source = oneSpriteApp(entry);
    const { modules: underRolldown } = await bundleApp(source, app);
    for (const modules of [underRolldown, await modulesUnderEsbuild(source, app)]) {
      assert.deepEqual(kindsIn(modules), ['sprite']);
      assert.doesNotMatch(modules.join(), /svg-path|linebreak|gltf/);
    }
  });
}

test('an app has the kinds that it imports, and loadAll() brings no class', async () => {
  const using = (names) =>
    bundleApp(`import { ${names} } from 'quadrille'; console.log(${names});`, app);
  const { modules } = await using('Label, DrawNode');
  assert.deepEqual(kindsIn(modules), ['shape', 'text']);
  assert.match(modules.join(), /linebreak/);
  assert.doesNotMatch((await using('loadAll')).modules.join(), /label\.js|tile-map\.js|mesh\.js/);
});

const RUNTIME = '@esotericsoftware/spine-core';

test("Spine's runtime is not installed with the package, and only its own entry names it", () => {
  assert.equal(existsSync(join(app, 'node_modules', RUNTIME)), false);
  const dist = join(app, 'node_modules', 'quadrille', 'dist');
  const having = (text) =>
    readdirSync(dist, { recursive: true })
      .filter((name) => name.endsWith('.js'))
      .filter((name) => readFileSync(join(dist, name), 'utf8').includes(text))
      .sort();
  assert.deepEqual(having('Region not found in atlas'), []);
  assert.deepEqual(having(`from"${RUNTIME}"`), ['spine.js']);
  assert.deepEqual(having(`from "${RUNTIME}"`), ['modules/quadrille/kinds/spine/runtime.js']);
});

test('quadrille/spine works under Vite, webpack and nothing, and in a worker', LIMIT, async () => {
  const project = makeApp('spine', 'spine-app.js');
  const runtime = join('node_modules', RUNTIME);
  cpSync(join(root, runtime), join(project, runtime), { recursive: true });
  const art = Object.fromEntries(
    ['fox.json', 'fox.atlas', 'fox.png'].map((name) => [
      name,
      readFileSync(join(root, 'demo', 'art', name)),
    ]),
  );
  write(join(project, 'public'), art);
  // It has Spine's runtime and, for loadScene, every kind.
  write(project, LARGE);
  const assertDrew = async (page) => {
    await page.waitForFunction(() => document.title !== '');
    assert.equal(await page.title(), 'true,true,true,true');
  };
  await withVite(project, (url) => withPage(url, assertDrew));

  const map = JSON.stringify({
    imports: {
      ...imports,
      'quadrille/spine': './node_modules/quadrille/dist/spine.js',
      [RUNTIME]: `./node_modules/${RUNTIME}/dist/esm/spine-core.min.mjs`,
    },
  });
  const plain = html(`<script type="importmap">${map}</script>${MODULE}`);
  await visit(project, { ...art, 'index.html': plain }, assertDrew);

  const { status, stderr } = spawnSync(process.execPath, [VITE, 'build'], viteOptions(project));
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  await visit(join(project, 'dist'), {}, assertDrew, { headers: STRICT });

  write(project, {
    'src/worker.js': readFileSync(join(project, 'src', 'index.js')),
    'src/index.js': `new Worker(new URL('./worker.js', import.meta.url)).onmessage =
      ({ data }) => (document.title = data);`,
  });
  const path = join(project, 'webpack');
  const stats = await promisify(webpack)({
    context: project,
    mode: 'production',
    output: { path },
  });
  assert.deepEqual(stats.compilation.errors.map(String), []);
  const files = { ...art, 'index.html': html('<script defer src="main.js"></script>') };
  await visit(path, files, assertDrew, { headers: STRICT });
});

const liteApp = makeApp('lite', 'lite-app.js');

async function assertLiteDrew(page) {
  await page.waitForFunction(() => document.title !== '');
  assertLike(JSON.parse(await page.title()), {
    pixels: [BLUE, CLEAR],
    picked: ['kept', null],
    refusals: [
      /^NOT_IN_LITE: The scene has the type .Label., which quadrille\/lite lacks/,
      /^NOT_IN_LITE: The item .level. needs the loader of \.tmx files/,
    ],
  });
}

test('quadrille/lite draws, picks and saves under Vite, webpack and nothing', LIMIT, async () => {
  const { status, stderr } = spawnSync(process.execPath, [VITE, 'build'], viteOptions(liteApp));
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  const assets = readdirSync(join(liteApp, 'dist', 'assets'));
  assert.match(
    assets.filter((name) => /^quadrille.*wasm$/.test(name)).join(),
    /^quadrille-lite[^,]*$/,
  );
  await visit(join(liteApp, 'dist'), {}, assertLiteDrew, { headers: STRICT });

  const path = join(liteApp, 'webpack');
  await promisify(webpack)({ context: liteApp, mode: 'production', output: { path } });
  const files = { ...ASSETS, 'index.html': html('<script defer src="main.js"></script>') };
  await visit(path, files, assertLiteDrew, { headers: STRICT });

  const map = JSON.stringify({
    imports: { 'quadrille/lite': './node_modules/quadrille/dist/lite.js' },
  });
  const page = html(`<script type="importmap">${map}</script>${MODULE}`);
  await visit(liteApp, { ...ASSETS, 'index.html': page }, assertLiteDrew);
});

test('importing a class that quadrille/lite lacks fails the build', () =>
  assert.rejects(
    bundleApp("import { Label } from 'quadrille/lite'; new Label();", app),
    /"Label" is not exported/,
  ));

test('the notices credit the decoders', () => {
  const notices = readFileSync(join(app, 'node_modules/quadrille/dist/NOTICES.txt'), 'utf8');
  assert.match(notices, /draco3dgltf[^]*The Draco Authors\s+Apache License\s+Version 2.0/);
  assert.match(notices, /meshoptimizer\s+MIT License/);
});

test('a server that sends the wrong type for wasm', LIMIT, async () => {
  const files = { ...PLAIN };
  const sent = [];
  for (const name of WASM_FILES) {
    const path = `node_modules/quadrille/dist/${name}`;
    files[path] = (response) => {
      sent.push(name);
      response.writeHead(200, { 'Content-Type': 'text/plain' }).end(readFileSync(join(app, path)));
    };
  }
  await visit(app, files, assertDrawn);
  assert.deepEqual(sent.sort(), WASM_FILES);
});

test('a renderer in a worker, under Vite and webpack', LIMIT, async () => {
  const project = makeApp('worker', 'worker-app.js');
  const scene = readFileSync(new URL('./support/worker-scene.js', import.meta.url));
  write(project, { 'src/worker-scene.js': scene });
  const assertWorkerDrew = async (page) => {
    await page.waitForFunction(() => document.title !== '');
    assert.equal(await page.title(), [BLUE, LIME, LIME].join(' '));
  };
  await withVite(project, (url) => withPage(url, assertWorkerDrew));
  const { status, stderr } = spawnSync(process.execPath, [VITE, 'build'], viteOptions(project));
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  await visit(join(project, 'dist'), {}, assertWorkerDrew, { headers: STRICT });

  const path = join(project, 'webpack');
  await promisify(webpack)({ context: project, mode: 'production', output: { path } });
  const files = { ...ASSETS, 'index.html': html('<script defer src="main.js"></script>') };
  await visit(path, files, assertWorkerDrew, { headers: STRICT });
});

const reactApp = makeApp('react', 'react-app.js');
for (const name of ['react', 'react-dom', 'scheduler']) {
  const folder = join('node_modules', name);
  cpSync(join(root, folder), join(reactApp, folder), { recursive: true });
}

const UNDONE = { signal: 'AbortError', promise: 'RENDERER_DESTROYED' };
for (const [effect, undone] of Object.entries(UNDONE)) {
  const check = async (page) => {
    await page.waitForFunction(() => globalThis.app?.starts.length === 2);
    await page.evaluate(() => Promise.allSettled(globalThis.app.starts).then(() => {}));
    const outcomes = () => page.evaluate(() => globalThis.app.outcomes());
    assert.deepEqual(await outcomes(), [undone, BLUE]);
    await page.evaluate(() => globalThis.app.unmount());
    assert.deepEqual(await outcomes(), [undone, 'RENDERER_DESTROYED']);
  };
  test(`React's StrictMode leaves one renderer, if its ${effect} undoes the effect`, LIMIT, () =>
    withVite(reactApp, (url) => withPage(`${url}?${effect}`, check)),
  );
}

test('React is not installed with the package, and no other entry names it', async () => {
  assert.equal(existsSync(join(app, 'node_modules', 'react')), false);
  const { modules } = await bundleApp("export * from 'quadrille';", app);
  assert.doesNotMatch(modules.join(), /[/-]react[/.-]|its-fine/);
});

test('a React app has only the kinds whose elements it imports', async () => {
  const source = `import { Label, Sprite, Stage, useFrame } from 'quadrille/react';
    console.log(Label, Sprite, Stage, useFrame);`;
  const { modules, scripts } = await bundleApp(source, reactApp);
  assert.deepEqual(kindsIn(modules), ['sprite', 'text']);
  assert.deepEqual(kindsIn(await modulesUnderEsbuild(source, reactApp)), ['sprite', 'text']);
  // The words of a warning that only the reconciler's development build has.
  assert.doesNotMatch(scripts.join(), /Each child in a list should have/);
});

test('quadrille/react works under Vite and webpack, and with the lite build', LIMIT, async () => {
  const assertDrew = async (page) => {
    await page.waitForFunction(() => document.title !== '');
    assert.equal(await page.title(), BLUE);
    await page.locator('canvas').click({ position: { x: 2, y: 2 } });
    await page.waitForFunction((clear) => document.title === clear, CLEAR);
  };
  const source = readFileSync(new URL('./support/react-stage-app.jsx', import.meta.url), 'utf8');
  const project = join(reactApp, 'stage');
  write(project, {
    'index.html': html(MODULE.replace('.js', '.jsx')),
    'src/index.jsx': source,
    ...LARGE,
  });
  write(join(project, 'public'), ASSETS);
  await withVite(project, (url) => withPage(url, assertDrew));

  write(project, { 'src/index.jsx': source.replace("/react'", "/lite/react'") });
  const { status, stderr } = spawnSync(process.execPath, [VITE, 'build'], viteOptions(project));
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  assert.doesNotMatch(readdirSync(join(project, 'dist', 'assets')).join(), /quadrille-\S{8}\.wasm/);
  await visit(join(project, 'dist'), {}, assertDrew, { headers: STRICT });

  write(project, {
    'src/index.js': transformSync(source, { loader: 'jsx', jsx: 'automatic' }).code,
  });
  const path = join(project, 'webpack');
  const optimization = { minimize: false };
  const options = { context: project, mode: 'production', output: { path }, optimization };
  assert.deepEqual((await promisify(webpack)(options)).compilation.errors.map(String), []);
  const files = { ...ASSETS, 'index.html': html('<script defer src="main.js"></script>') };
  await visit(path, files, assertDrew, { headers: STRICT });
});
