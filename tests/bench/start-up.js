// Times that a page pays once: from importing the library to its first frame, and loading files.
// Each is taken in a new browser context, so that nothing is cached but the driver's shaders.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { root } from '../../tools/lib/shell.js';
import { APPS } from './start-apps.js';
import { largeSvg } from './svg-scenes.js';

const ROUNDS = 9;
const FRAMES = 2000;
const IMAGES = 50;

const MAP_SIDE = 256;

// By the name of the function that does it, what each job is called and the peer that has it.
const JOBS = {
  start: ['From import to the first frame', 'pixi'],
  images: [`Loading and showing ${IMAGES} images`, 'pixi'],
  atlas: ['An atlas of 2,000 frames', 'pixi'],
  font: ['A bitmap font of 2,000 letters', 'pixi'],
  svg: ['Loading an SVG of 250 kB', 'pixi'],
  drawing: ['Its first frame', 'pixi'],
  snapshot: ['A PNG file of that SVG', 'pixi'],
  map: [`A Tiled map of three layers of ${MAP_SIDE} × ${MAP_SIDE}`, 'phaser'],
  model: ['A skinned glTF model', 'three'],
  save: ['Saving 10,000 nodes', 'three'],
  open: ['Opening them', 'three'],
};

async function timeInPage([engine, images]) {
  const times = {};
  let app;
  const time = async (name, job) => {
    // Compilers and collectors are still at work on the last job, or the last page.
    await new Promise((resolve) => setTimeout(resolve, 150));
    const start = performance.now();
    const result = await job();
    const gl = app.gl();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    times[name] = performance.now() - start;
    return result;
  };
  await time('start', async () => {
    app = await import(`/start/${engine}/app.js`);
    await app.ready;
    const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    canvas.getContext('2d').fillRect(0, 0, 8, 8);
    app.start(canvas);
  });
  const files = {
    images: Array.from({ length: images }, (_, i) => `/start/${i}.png`),
    atlas: '/start/atlas.json',
    font: '/start/font.fnt',
    map: '/start/map.json',
    model: '/art/dancer.glb',
  };
  for (const [name, address] of Object.entries(files)) {
    if (app[name]) await time(name, () => app[name](address));
  }
  if (app.svg) {
    const node = await time('svg', () => app.svg('/start/drawing.svg'));
    await time('drawing', () => app.drawing(node));
    await time('snapshot', () => app.snapshot(node));
  }
  if (!app.save) return times;
  const tree = app.tree();
  const text = await time('save', () => app.save(tree));
  await time('open', () => app.open(text));
  return times;
}

const cornerOf = (i) => ({ x: 4 * (i % 50), y: 4 * Math.floor(i / 50) });

function fontFile() {
  const letters = Array.from({ length: FRAMES }, (_, i) => {
    const { x, y } = cornerOf(i);
    return `char id=${32 + i} x=${x} y=${y} width=4 height=4 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15`;
  });
  return [
    'info face="Squares" size=4',
    'common lineHeight=4 base=4 pages=1',
    'page id=0 file="font.png"',
    ...letters,
  ].join('\n');
}

function mapFile({ width, height }) {
  const size = { width: MAP_SIDE, height: MAP_SIDE };
  const tile = { tilewidth: 16, tileheight: 16 };
  const columns = Math.floor(width / 16);
  const tilecount = columns * Math.floor(height / 16);
  const layers = [1, 2, 3].map((id) => ({
    ...{
      id,
      name: `layer ${id}`,
      type: 'tilelayer',
      x: 0,
      y: 0,
      opacity: 1,
      visible: true,
      ...size,
    },
    data: Array.from({ length: MAP_SIDE ** 2 }, (_, i) => 1 + ((i * id) % tilecount)),
  }));
  const image = {
    image: 'atlas.png',
    imagewidth: width,
    imageheight: height,
    margin: 0,
    spacing: 0,
  };
  const tilesets = [{ name: 'tiles', firstgid: 1, columns, tilecount, ...tile, ...image }];
  return JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    ...size,
    ...tile,
    layers,
    tilesets,
  });
}

function addFiles({ files }) {
  const small = PNG.sync.write(
    Object.assign(new PNG({ width: 64, height: 64 }), { data: Buffer.alloc(4 * 64 * 64, 200) }),
  );
  for (let i = 0; i < IMAGES; i++) files.set(`/start/${i}.png`, small);
  const frameAt = (_, i) => [i, { frame: { ...cornerOf(i), w: 4, h: 4 } }];
  const frames = Object.fromEntries(Array.from({ length: FRAMES }, frameAt));
  files.set(
    '/start/atlas.json',
    JSON.stringify({ frames, meta: { image: 'atlas.png', scale: '1' } }),
  );
  const sheet = readFileSync(join(root, 'demo', 'art', 'stage.png'));
  files.set('/start/atlas.png', sheet).set('/start/font.png', sheet);
  files.set('/start/font.fnt', fontFile()).set('/start/map.json', mapFile(PNG.sync.read(sheet)));
  files.set('/start/drawing.svg', largeSvg(250_000));
  files.set('/start/page.html', '<!doctype html><body>');
}

/** Each row has a name, and the median milliseconds of Quadrille and a peer. */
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
  for (const name of ['quadrille.wasm', 'readers.wasm'])
    server.files.set(`/start/quadrille/${name}`, readFileSync(join(root, 'dist', name)));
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
  return Object.entries(JOBS).map(([job, [name, peer]]) => ({
    name,
    peer,
    ours: median('quadrille', job),
    theirs: median(peer, job),
  }));
}
