// Writes demo/art from the painters beside it. Run it with Node after changing one.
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
for (const [name, painter] of Object.entries({ storm: '/paint.js', stage: '/stage.js' })) {
  const { image, atlas } = await page.evaluate(
    async (url) => (await import(url)).paintAtlas(),
    painter,
  );
  const file = join(root, 'demo', 'art', name);
  writeFileSync(`${file}.png`, Buffer.from(image.split(',')[1], 'base64'));
  writeFileSync(`${file}.json`, `${JSON.stringify(atlas)}\n`);
}
await browser.close();
server.close();
