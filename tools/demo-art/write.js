// Writes demo/art from paint.js. Run it with Node after changing that file.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../lib/browser.js';
import { serve } from '../lib/server.js';
import { root } from '../lib/shell.js';

const server = await serve({ '/': join(root, 'tools', 'demo-art') });
server.files.set('/index.html', '');
const browser = await launchBrowser();
const page = await browser.newPage();
await page.goto(server.origin);
const { image, atlas } = await page.evaluate(async () => (await import('/paint.js')).paintAtlas());
await browser.close();
server.close();

const art = join(root, 'demo', 'art');
writeFileSync(join(art, 'storm.png'), Buffer.from(image.split(',')[1], 'base64'));
writeFileSync(join(art, 'storm.json'), `${JSON.stringify(atlas)}\n`);
