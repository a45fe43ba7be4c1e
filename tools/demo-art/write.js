// Writes demo/art from the painters beside it. Run it with Node after changing one.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../lib/browser.js';
import { serve } from '../lib/server.js';
import { root } from '../lib/shell.js';
import { buildFigure } from './figure.js';
import { buildFox } from './fox.js';
import { drawIsle } from './game/isle.js';
import { drawIsland } from './island.js';

const write = (name, content) => writeFileSync(join(root, 'demo', 'art', name), content);
const writeImage = (name, url) => write(name, Buffer.from(url.split(',')[1], 'base64'));
const writeJson = (name, data) => write(name, `${JSON.stringify(data)}\n`);

const server = await serve({ '/': join(root, 'tools', 'demo-art') });
server.files.set('/index.html', '');
const browser = await launchBrowser();
const page = await browser.newPage();
await page.goto(server.origin);
const painters = { storm: '/paint.js', stage: '/stage.js', motes: '/motes.js' };
for (const [name, painter] of Object.entries(painters)) {
  const { image, atlas } = await page.evaluate(
    async (url) => (await import(url)).paintAtlas(),
    painter,
  );
  writeImage(`${name}.png`, image);
  writeJson(`${name}.json`, atlas);
}
const images = await page.evaluate(async () => (await import('/tiles.js')).paintImages());
for (const [name, url] of Object.entries(images)) writeImage(name, url);
writeJson('island.tmj', drawIsland());
write('dancer.glb', await buildFigure());

const fox = await page.evaluate(async () => (await import('/fox-parts.js')).paintAtlas());
writeImage('fox.png', fox.image);
write('fox.atlas', fox.atlas);
writeJson('fox.json', buildFox());

const sprites = await page.evaluate(async () => (await import('/game/sheet.js')).paintAtlas());
writeImage('game/sprites.webp', sprites.image);
writeJson('game/sprites.json', sprites.atlas);
const ground = await page.evaluate(async () => (await import('/game/ground.js')).paintGround());
writeImage('game/ground.png', ground);
writeJson('game/isle.tmj', drawIsle());
await browser.close();
server.close();
