// Times that a page pays once: from importing the library to its first frame, and loading files.
// Each is taken in a new browser context, so that nothing is cached but the driver's shaders.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { root } from '../../tools/lib/shell.js';

const ROUNDS = 9;
const FRAMES = 2000;
const IMAGES = 50;

// Each is a whole app, bundled as a user's would be. `show` draws a texture, and gives the context.
const APPS = {
  quadrille: `import * as q from 'quadrille';
    await q.init({ wasm: '/dist/quadrille.wasm' });
    const renderer = await q.createRenderer({ width: 512, height: 512, autoStart: false });
    export const fromCanvas = (canvas) => q.Texture.from(canvas);
    export const loadImages = (urls) => Promise.all(urls.map((url) => q.loadTexture(url)));
    export const loadAtlas = async (url) => (await q.loadAtlas(url)).get('0');
    export function show(textures) {
      renderer.scene.removeChildren();
      for (const texture of textures) renderer.scene.addChild(new q.Sprite({ texture }));
      renderer.render();
      return renderer.canvas.getContext('webgl2');
    }`,
  pixi: `import { Application, Assets, Sprite, Texture } from 'pixi.js';
    const app = new Application();
    export const ready = app.init({ width: 512, height: 512, autoStart: false, preference: 'webgl' })
      .then(() => document.body.append(app.canvas));
    export const fromCanvas = (canvas) => Texture.from(canvas);
    export const loadImages = async (urls) => Object.values(await Assets.load(urls));
    export const loadAtlas = async (url) => (await Assets.load(url)).textures[0];
    export function show(textures) {
      app.stage.removeChildren();
      for (const texture of textures) app.stage.addChild(new Sprite(texture));
      app.render();
      return app.renderer.gl;
    }`,
};

async function timeInPage([engine, images]) {
  const times = {};
  let app;
  const time = async (name, findTextures) => {
    const start = performance.now();
    const textures = await findTextures();
    const gl = app.show(textures);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    times[name] = performance.now() - start;
  };
  await time('From import to the first frame', async () => {
    app = await import(`/start/${engine}/app.js`);
    await app.ready;
    const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    canvas.getContext('2d').fillRect(0, 0, 8, 8);
    return [app.fromCanvas(canvas)];
  });
  const urls = Array.from({ length: images }, (_, i) => `/start/${i}.png`);
  await time(`Loading and showing ${images} images`, () => app.loadImages(urls));
  await time('Loading an atlas of 2,000 frames', async () => [
    await app.loadAtlas('/start/atlas.json'),
  ]);
  return times;
}

function addFiles({ files }) {
  const small = PNG.sync.write(
    Object.assign(new PNG({ width: 64, height: 64 }), { data: Buffer.alloc(4 * 64 * 64, 200) }),
  );
  for (let i = 0; i < IMAGES; i++) files.set(`/start/${i}.png`, small);
  const frameAt = (_, i) => [
    i,
    { frame: { x: 4 * (i % 50), y: 4 * Math.floor(i / 50), w: 4, h: 4 } },
  ];
  const frames = Object.fromEntries(Array.from({ length: FRAMES }, frameAt));
  files.set(
    '/start/atlas.json',
    JSON.stringify({ frames, meta: { image: 'atlas.png', scale: '1' } }),
  );
  files.set('/start/atlas.png', readFileSync(join(root, 'demo', 'art', 'stage.png')));
  files.set('/start/page.html', '<!doctype html><body>');
}

/** Each row has a name, and the median milliseconds of each engine. */
export async function timeStartUp({ server, browser }) {
  addFiles(server);
  const samples = {};
  for (const [engine, contents] of Object.entries(APPS)) {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: root },
      ...{ bundle: true, minify: true, splitting: true, format: 'esm' },
      ...{ outdir: `/start/${engine}`, entryNames: 'app', write: false, logLevel: 'error' },
    });
    for (const { path, text } of outputFiles) server.files.set(path, text);
    samples[engine] = [];
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const engine of Object.keys(APPS)) {
      const page = await browser.newPage();
      await page.goto(`${server.origin}/start/page.html`);
      samples[engine].push(await page.evaluate(timeInPage, [engine, IMAGES]));
      await page.close();
    }
  }
  const median = (engine, name) =>
    samples[engine].map((times) => times[name]).sort((a, b) => a - b)[ROUNDS >> 1];
  return Object.keys(samples.pixi[0]).map((name) => ({
    name,
    ours: median('quadrille', name),
    pixi: median('pixi', name),
  }));
}
