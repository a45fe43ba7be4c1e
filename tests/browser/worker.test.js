import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { plistAtlas, SHEET } from './support/fixtures.js';
import { BLUE, LIME, pageTest, RED, server } from './support/harness.js';

async function inWorker() {
  const q = await import('/dist/index.js');
  const { createWorkerRenderer } = await import('/dist/worker.js');
  const renderer = await createWorkerRenderer({ background: 'black' });
  const [atlas] = await q.loadAll(['/a.plist']);
  const box = new q.Sprite({ texture: atlas.get('blue'), width: 40, height: 40, cursor: 'grab' });
  const button = new q.LayerColor({ color: 'red', x: 50, width: 40, height: 40 });
  const label = new q.Label({ text: 'Worker ink', y: 50, fontSize: 20, color: 'white' });
  for (const node of [box, button, label]) renderer.scene.addChild(node);
  box.on('pointerdown', ({ pointerId }) => box.setPointerCapture(pointerId));
  box.on('pointermove', ({ x, buttons }) => buttons && (box.x = x - 20));
  button.accessibleLabel = 'Go';
  button.on('click', () => (button.color = 'lime'));
  const font = await q.loadBitmapFont('/font.xml');
  globalThis.onmessage = ({ data }) =>
    postMessage([
      data,
      renderer.width,
      renderer.canvas.width,
      renderer.destroyed,
      font.glyphs.size,
    ]);
  postMessage('ready');
}

server.files.set('/game.js', `await (${inWorker})()`);
server.files.set('/a.plist', plistAtlas());
server.files.set('/sheet.png', SHEET);
server.files.set(
  '/font.xml',
  `<font><info face="F" size="4"/><common lineHeight="4" base="4"/>
  <pages><page id="0" file="sheet.png"/></pages><chars><char id="65" x="0" y="0" width="2"
  height="2" xoffset="0" yoffset="0" xadvance="2" page="0"/></chars></font>`,
);
server.files.set(
  '/host.html',
  '<link rel="icon" href="data:,"><body style="margin: 0"><canvas style="width: 200px; height: 100px">',
);

async function host(delay) {
  const { connectWorker } = await import('/dist/page.js');
  const worker = new Worker('/game.js', { type: 'module' });
  const canvas = document.querySelector('canvas');
  const reply = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
  connectWorker(canvas, worker)();
  globalThis.disconnect = connectWorker(canvas, worker);
  globalThis.ask = () => (worker.postMessage('state'), reply());
  return reply();
}

for (const [first, delay] of Object.entries({ page: 0, worker: 1000 })) {
  pageTest(
    `a worker draws sprites and text, and takes input, when the ${first} is ready first`,
    async (page) => {
      await page.goto(`${server.origin}/host.html`);
      assert.equal(await page.evaluate(host, delay), 'ready');
      const picture = async () => PNG.sync.read(await page.locator('canvas').screenshot());
      const eventually = async (read, expected) => {
        for (let i = 0; i < 50 && `${await read()}` !== `${expected}`; i++)
          await page.waitForTimeout(100);
        assert.deepEqual(await read(), expected);
      };
      const shows = (x, color) =>
        eventually(async () => {
          const { data, width } = await picture();
          return data
            .subarray(4 * (40 * width + 2 * x))
            .subarray(0, 4)
            .join();
        }, color);
      await shows(20, BLUE);
      await shows(70, RED);
      const ink = (await picture()).data.subarray(4 * 400 * 100).filter((value) => value === 255);
      assert.ok(ink.length > 400 * 100 + 3 * 500, 'the label has white pixels');

      await page.mouse.move(20, 20);
      await page.locator('canvas[style*="cursor: grab"]').waitFor();
      await page.mouse.down();
      await page.mouse.move(150, 150);
      await shows(150, BLUE);
      await page.getByRole('button', { name: 'Go' }).press('Enter');
      await shows(70, LIME);

      const state = () => page.evaluate(() => globalThis.ask());
      await page.evaluate(() => (document.querySelector('canvas').style.width = '300px'));
      await eventually(state, ['state', 300, 600, false, 1]);
      const fetched = await page.evaluate(() =>
        performance
          .getEntriesByType('resource')
          .flatMap(({ name }) => name.split('/dist/')[1] ?? []),
      );
      assert.deepEqual(fetched, ['page.js']);
      await page.evaluate(() => globalThis.disconnect());
      await eventually(async () => (await state())[3], true);
      assert.equal(await page.getByRole('button').count(), 0);
    },
    { deviceScaleFactor: 2 },
  );
}
