import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { serve } from '../../tools/lib/server.js';
import { root } from '../../tools/lib/shell.js';
import { server, withPage } from './support/harness.js';

/**
 * The body gets the page, a wait for a figure's text, and a count of the canvas's bright pixels.
 */
function demoTest(name, path, body, leastBright = 3000) {
  test(name, () =>
    withPage(`${server.origin}${path}`, async (page) => {
      const shows = (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
      const bright = async () => {
        const { data } = PNG.sync.read(
          await page.screenshot({ style: 'header, aside { visibility: hidden }' }),
        );
        return data.filter((value, i) => i % 4 === 0 && value > 160).length;
      };
      await shows('draw-calls', /^[1-9]/);
      assert.ok((await bright()) > leastBright);
      await body(page, shows, bright);
      assert.equal(await page.locator('#problem').textContent(), '');
    }),
  );
}

demoTest(
  'the sprite storm follows its slider and shows its figures',
  '/?example=storm&sprites=1000',
  async (page, shows) => {
    await shows('frame-time', /^\d+\.\d+ ms$/);
    await page.locator('#count').fill('4.3');
    await shows('count-label', /^20,000$/);
    await shows('draw-calls', /^2$/);
    await shows('allocations', /^0$/);
  },
);

demoTest(
  'the scroll view scrolls, and draws only the rows in view',
  '/?example=scroll',
  async (page, shows, bright) => {
    const before = await bright();
    await page.mouse.move(790, 300);
    await page.mouse.wheel(0, 50_000);
    await page.waitForTimeout(1500);
    assert.notEqual(await bright(), before);
    await shows('quads', /^\d\d$/);
  },
);

demoTest('the paint page erases and paints', '/?example=paint', async (page, shows, bright) => {
  await page.locator('#erase').click();
  assert.equal(await bright(), 0);
  await page.mouse.move(500, 200);
  await page.mouse.down();
  await page.mouse.move(1000, 500, { steps: 5 });
  assert.ok((await bright()) > 3000);
});

demoTest('the shape gallery is one draw call', '/?example=shapes', (page, shows) =>
  shows('draw-calls', /^1$/),
);

demoTest('the graph moves, in one draw call', '/?example=graph', async (page, shows, bright) => {
  const before = await bright();
  await shows('draw-calls', /^1$/);
  assert.notEqual(await bright(), before);
});

demoTest(
  'the chart zooms from a million points to a few',
  '/?example=chart',
  async (page, shows) => {
    await shows('in-view', /^1,000,000$/);
    await page.mouse.move(700, 400);
    await page.mouse.wheel(0, -5000);
    await shows('in-view', /^21$/);
    await page.mouse.move(710, 400);
    await shows('reading', /^-?\d\.\d{3} m at/);
    await shows('draw-calls', /^1$/);
  },
  100,
);

demoTest(
  'the world draws a small part of its flowers, and fewer as the wheel zooms in',
  '/?example=world',
  async (page, shows) => {
    await shows('quads', /^\d,\d{3}$/);
    await page.mouse.move(700, 400);
    await page.mouse.wheel(0, -2000);
    await shows('quads', /^\d{1,3}$/);
  },
);

for (const name of ['effects', 'compositing']) {
  demoTest(
    `the ${name} page moves, and none of its shaders fails`,
    `/?example=${name}`,
    async (page, shows, bright) => {
      const before = await bright();
      await page.waitForTimeout(500);
      assert.notEqual(await bright(), before);
    },
  );
}

demoTest(
  'the dancers and their stage are one draw call, in any skin',
  '/?example=dancers',
  async (page, shows) => {
    await page.locator('#change').click();
    await page.waitForTimeout(500);
    await shows('draw-calls', /^1$/);
  },
);

demoTest(
  'the Spine figures are one draw call, as a crowd too, and send their events',
  '/?example=spine',
  async (page, shows) => {
    await shows('steps', /^[1-9]/);
    await page.locator('#wave').click();
    await page.locator('#coat').click();
    await shows('draw-calls', /^1$/);
    await page.locator('#crowd').check();
    await page.waitForTimeout(500);
    await shows('draw-calls', /^1$/);
  },
);

demoTest(
  'the inventory is one draw call, and its inspector explains a filter',
  '/?example=inventory',
  async (page, shows) => {
    await page.mouse.move(500, 300);
    await page.mouse.wheel(0, 20_000);
    await shows('draw-calls', /^1$/);
    await page.locator('#blur').check();
    await page.getByLabel('Quadrille inspector').getByText('for its filters').first().waitFor();
  },
);

demoTest('the particles move', '/?example=particles', async (page, shows, bright) => {
  const before = await bright();
  await page.waitForTimeout(500);
  assert.notEqual(await bright(), before);
});

demoTest(
  'the map draws a part of its tiles, and names the cell',
  '/?example=map',
  async (page, shows) => {
    await page.mouse.move(640, 360);
    await shows('cell', /^\d+, \d+$/);
    await shows('quads', /^\d,\d{3}$/);
  },
);

demoTest('the viewer shows the files that it is given', '/?example=viewer', async (page, shows) => {
  const give = (...names) =>
    page.locator('#files').setInputFiles(names.map((name) => `${root}/demo/art/${name}`));
  await give('ground.png', 'island.tmj');
  await shows('problem', /(things|clouds).png/);
  await give('ground.png', 'island.tmj', 'things.png', 'clouds.png');
  await shows('about', /^island.tmj: orthogonal map, 8 layers$/);
  await give('comet.plist');
  await shows('about', /^comet.plist: up to 300 particles$/);
  await give('motes.png', 'motes.json');
  await shows('about', /^motes.json: 5 frames$/);
  const buffer = Buffer.from(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle id="sun" cx="4" cy="4" r="4"/></svg>',
  );
  await page.locator('#files').setInputFiles({ name: 'a.svg', mimeType: 'image/svg+xml', buffer });
  await shows('about', /^a.svg: 8 × 8 SVG, 1 ids$/);
  await page.locator('#stage canvas').hover();
  await shows('element', /^#sun$/);
});

demoTest(
  'the dancer moves, and her frame allocates nothing',
  '/?example=stage',
  async (page, shows, bright) => {
    const before = await bright();
    await shows('allocations', /^0$/);
    assert.notEqual(await bright(), before);
    const card = await page.getByRole('button', { name: 'Dance' }).boundingBox();
    await page.mouse.move(card.x + card.width / 2, card.y + card.height / 2);
    await page.locator('canvas[style*="cursor: pointer"]').waitFor();
  },
);

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

test('in any folder and on a phone, the gallery opens on the game and leads on', async (t) => {
  const site = await serve({ '/a/dist/': `${root}/dist`, '/a/b/': `${root}/demo` });
  t.after(site.close);
  const visit = async (page) => {
    await page.getByRole('button', { name: 'Play' }).waitFor();
    await page.getByRole('button', { name: 'Lamplighter' }).tap();
    assert.equal(await page.getByRole('link').count(), 17);
    await page.getByRole('link', { name: 'Paint' }).tap();
    await page.locator('#draw-calls', { hasText: /^1$/ }).waitFor();

    const boxOf = (selector) => page.locator(selector).boundingBox();
    const [header, canvas, panel] = await Promise.all(['header', 'canvas', 'aside'].map(boxOf));
    assert.ok(header.y + header.height <= canvas.y + 1 && canvas.y + canvas.height <= panel.y + 1);
    assert.ok(canvas.width === 390 && canvas.height > 0.7 * 844);
    for (const selector of ['#show-source', '#brush', '#color', '#erase', '#allocations']) {
      const { x, y, width, height } = await boxOf(selector);
      assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 844, selector);
    }
  };
  await withPage(`${site.origin}/a/b/`, visit, PHONE);
});

test('the source dialog lists what an example imports, and shows markup as text', () =>
  withPage(`${server.origin}/?example=shapes`, async (page) => {
    await page.locator('#draw-calls', { hasText: /^1$/ }).waitFor();
    const body = "<b>bold</b> const text = '<i>&amp;</i>'; // <img>\n";
    await page.route('**/gestures.js', (route) => route.fulfill({ body }));
    await page.getByRole('button', { name: 'Source' }).click();
    const code = page.locator('dialog code');
    await code.getByText('EXHIBITS').waitFor();
    assert.equal(await code.textContent(), readFileSync(`${root}/demo/shapes-page.js`, 'utf8'));
    assert.deepEqual(await page.locator('dialog option').allTextContents(), [
      'shapes-page.js',
      'card-grid.js',
      'page.js',
      'gestures.js',
    ]);
    await page.getByLabel('File', { exact: true }).selectOption('gestures.js');
    assert.equal(await code.textContent(), body);
  }));
