// The demo's viewer, given files and folders from the disk by the browser's own drag and drop.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { PNG } from 'pngjs';
import { root } from '../../tools/lib/shell.js';
import { jsonMap, tileLayer } from './support/maps.js';
import { middleOf, PHONE, visitTest } from './support/visitor.js';

const [RED, BLUE] = ['255,0,0', '0,0,255'];
const MARKUP = '<img src=x onerror=alert(1)> #1 100%';

function square(color) {
  const image = new PNG({ width: 4, height: 4 });
  image.data.fill(Buffer.from([...color.split(',').map(Number), 255]));
  return PNG.sync.write(image);
}

const sheet = (image) => ({ type: 'tileset', name: 's', tilewidth: 4, tileheight: 4, image });
/** Its left cell is from the first tileset, and its right cell from the second. */
function twoTiles(...sets) {
  const tilesets = sets.map((set, i) => ({ firstgid: i + 1, ...set }));
  return jsonMap(2, 1, [tileLayer('ground', [1, 2], { width: 2, height: 1 })], { tilesets });
}
const pack = (image, ...others) =>
  JSON.stringify({
    frames: { [image]: { frame: { x: 0, y: 0, w: 4, h: 4 } } },
    meta: { image, related_multi_packs: others },
  });
const art = (name) => [name, readFileSync(`${root}/demo/art/${name}`)];
const comet = readFileSync(`${root}/demo/art/comet.plist`, 'utf8');

const FILES = {
  'level/a-note.txt': 'The <map> has an "orientation", frames and maxParticles.',
  'level/a-set.json': JSON.stringify({
    ...sheet('a/tiles.png'),
    grid: { orientation: 'isometric' },
  }),
  'level/map.json': twoTiles({ source: 'a-set.json' }, sheet('b/tiles.png')),
  'level/a/tiles.png': square(RED),
  'level/b/tiles.png': square(BLUE),
  'maps/up.tmj': twoTiles(sheet('../level/b/tiles.png'), sheet(`${MARKUP}.png`)),
  'maps/cut.tmx': '<map version="1.10"><layer',
  'pack/0.json': pack('0.png', '1.json'),
  'pack/1.json': pack('1.png', '0.json'),
  'pack/0.png': square(RED),
  'pack/1.png': square(BLUE),
  'spark.plist': comet
    .replace('comet.png', 'level/a/tiles.png')
    .replace(/(?<=textureImageData<\/key>\s*<string>)[^<]*/, ''),
  [`${MARKUP}.png`]: square(RED),
  [`${MARKUP}.svg`]:
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">' +
    '<circle id="sun" cx="4" cy="4" r="4"/></svg>',
  ...Object.fromEntries(
    ['island.tmj', 'ground.png', 'things.png', 'clouds.png', 'comet.plist'].map(art),
  ),
};
const folder = mkdtempSync(join(tmpdir(), 'quadrille-viewer-'));
after(() => rmSync(folder, { recursive: true }));
for (const [path, content] of Object.entries(FILES)) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}
const onDisk = (paths) => paths.map((path) => join(folder, path));

function viewerTest(name, body, options) {
  const visit = async (page, shows) => {
    const devtools = await page.context().newCDPSession(page);
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    const canvas = page.locator('#stage canvas');
    const drop = async (...paths) => {
      const data = { items: [], files: onDisk(paths), dragOperationsMask: 1 };
      const [x, y] = await middleOf(canvas);
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await devtools.send('Input.dispatchDragEvent', { type, x, y, data });
      }
    };
    const pick = async (name, ...paths) => {
      const opened = page.waitForEvent('filechooser');
      await page.getByRole('button', { name, exact: true }).tap();
      await (await opened).setFiles(onDisk(paths));
    };
    const lacks = async (name, ...paths) => {
      const count = paths.length === 1 ? 'one' : paths.length;
      await shows('notice', `${name} needs ${count} more`);
      for (const path of paths) await shows('notice', path);
      assert.deepEqual((await page.locator('#notice li').allTextContents()).sort(), paths.sort());
    };
    /** The colours just left and right of the picture's middle. */
    const halves = async () => {
      const [x, y] = await middleOf(canvas);
      const clip = { x: Math.round(x) - 20, y: Math.round(y), width: 41, height: 1 };
      const { data } = PNG.sync.read(await page.screenshot({ clip }));
      return [0, 160].map((at) => [...data.subarray(at, at + 3)].join());
    };
    const choices = () => page.locator('#choice option').allTextContents();
    await body({ page, shows, drop, pick, lacks, halves, choices });
    assert.deepEqual(
      requests.filter((url) => !/^(blob|data):|\/(dist|art)\//.test(url)),
      [],
    );
  };
  visitTest(name, 'viewer', visit, options);
}

viewerTest('it names all that is missing, and takes it in later drops', async (viewer) => {
  const { page, shows, drop, lacks } = viewer;
  await drop('island.tmj');
  await lacks('island.tmj', 'ground.png', 'things.png', 'clouds.png');
  await drop('things.png');
  await lacks('island.tmj', 'ground.png', 'clouds.png');
  await drop('ground.png', 'clouds.png');
  await shows('about', /^island.tmj: orthogonal map, 8 layers$/);
  assert.ok(await page.locator('#notice').isHidden());

  await drop('pack/0.json');
  await lacks('0.json', '0.png', '1.json');
  await drop('pack/1.json');
  await lacks('0.json', '0.png', '1.png');
  await drop('pack/0.png', 'pack/1.png');
  await shows('about', /^0.json: 2 frames$/);

  await drop('spark.plist');
  await lacks('spark.plist', 'level/a/tiles.png');
  await drop('level/a', 'level/b');
  await shows('about', /^spark.plist: up to 300 particles$/);
});

viewerTest('it keeps images that come first, and tells folders apart', async (viewer) => {
  const { page, shows, drop, lacks, halves } = viewer;
  await drop('level/b');
  await shows('notice', /Nothing there can be shown/);
  await drop('level/map.json');
  await lacks('map.json', 'a-set.json');
  await drop('level/a-set.json');
  await lacks('map.json', 'a/tiles.png');
  await drop('level/a');
  await shows('about', /^map.json: orthogonal map, 1 layer$/);
  assert.deepEqual(await halves(), [RED, BLUE]);

  await page.getByRole('button', { name: 'Forget them all' }).click();
  await shows('about', /^storm.json/);
  await drop('level/map.json');
  await lacks('map.json', 'a-set.json', 'b/tiles.png');
});

viewerTest('it offers only what can be shown, and says why it refuses the rest', async (viewer) => {
  const { page, shows, drop, halves, choices } = viewer;
  await drop('level/a-note.txt', 'level/a-set.json');
  await shows('notice', /"a-set.json".*is a tileset/);
  await drop('level');
  await shows('about', /^level\/map.json: /);
  assert.deepEqual(await halves(), [RED, BLUE]);
  await drop('maps', 'comet.plist');
  await shows('about', /^comet.plist: up to 300 particles$/);
  assert.deepEqual(await choices(), [
    'comet.plist',
    'level/map.json',
    'maps/cut.tmx',
    'maps/up.tmj',
  ]);
  await page.locator('#choice').selectOption('maps/cut.tmx');
  await shows('notice', /Could not read the map file "maps\/cut.tmx"/);
  await page.getByRole('button', { name: 'Close' }).click();
  assert.ok(await page.locator('#notice').isHidden());
});

viewerTest('names stay text, and a path may lead out of its folder', async (viewer) => {
  const { page, shows, drop, lacks, halves, choices } = viewer;
  await drop('maps/up.tmj');
  await lacks('up.tmj', '../level/b/tiles.png', `${MARKUP}.png`);
  assert.equal(await page.locator('img').count(), 0);
  await drop('level/a', 'level/b', `${MARKUP}.png`);
  await shows('about', /^up.tmj: /);
  assert.deepEqual(await halves(), [BLUE, RED]);

  await drop(`${MARKUP}.svg`);
  await shows('about', `${MARKUP}.svg: 8 × 8 SVG, 1 id`);
  assert.deepEqual(await choices(), [`${MARKUP}.svg`, 'up.tmj']);
  await page.locator('#stage canvas').hover();
  await shows('element', /^#sun$/);
  assert.equal(await page.locator('img').count(), 0);
});

viewerTest(
  'on a phone, one file does not stand for two, and each can be picked by its name',
  async ({ shows, pick, lacks, halves }) => {
    await pick('Add files', 'level/map.json', 'level/a-set.json', 'level/b/tiles.png');
    await lacks('map.json', 'a/tiles.png', 'b/tiles.png');
    await pick('a/tiles.png', 'level/a/tiles.png');
    await shows('about', /^map.json: /);
    assert.deepEqual(await halves(), [RED, BLUE]);
    await pick('Add a folder', 'pack');
    await shows('about', /^pack\/0.json: 2 frames$/);
  },
  PHONE,
);
