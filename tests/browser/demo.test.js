import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { root } from '../../tools/lib/shell.js';
import { server, withPage } from './support/harness.js';

/**
 * The body gets the page, a wait for a figure's text, and a count of the canvas's bright pixels.
 */
function demoTest(name, path, body) {
  test(name, () =>
    withPage(`${server.origin}${path}`, async (page) => {
      const shows = (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
      const bright = async () => {
        const { data } = PNG.sync.read(
          await page.screenshot({ style: 'header, aside { display: none }' }),
        );
        return data.filter((value, i) => i % 4 === 0 && value > 160).length;
      };
      await shows('draw-calls', /^[1-9]/);
      assert.ok((await bright()) > 3000);
      await body(page, shows, bright);
      assert.equal(await page.locator('#problem').textContent(), '');
    }),
  );
}

demoTest(
  'the sprite storm follows its slider and shows its figures',
  '/?sprites=1000',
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
  '/scroll.html',
  async (page, shows, bright) => {
    const before = await bright();
    await page.mouse.move(790, 300);
    await page.mouse.wheel(0, 50_000);
    await page.waitForTimeout(1500);
    assert.notEqual(await bright(), before);
    await shows('quads', /^\d\d$/);
  },
);

demoTest('the paint page erases and paints', '/paint.html', async (page, shows, bright) => {
  await page.locator('#erase').click();
  assert.equal(await bright(), 0);
  await page.mouse.move(500, 200);
  await page.mouse.down();
  await page.mouse.move(1000, 500, { steps: 5 });
  assert.ok((await bright()) > 3000);
});

demoTest('the shape gallery is one draw call', '/shapes.html', (page, shows) =>
  shows('draw-calls', /^1$/),
);

demoTest('the world draws a small part of its flowers', '/world.html', (page, shows) =>
  shows('quads', /^\d,\d{3}$/),
);

demoTest(
  'the effects move, and none of their shaders fails',
  '/effects.html',
  async (page, shows, bright) => {
    const before = await bright();
    await page.waitForTimeout(500);
    assert.notEqual(await bright(), before);
  },
);

demoTest(
  'the dancers and their stage are one draw call, in any skin',
  '/dancers.html',
  async (page, shows) => {
    await page.locator('#change').click();
    await page.waitForTimeout(500);
    await shows('draw-calls', /^1$/);
  },
);

demoTest(
  'the inventory is one draw call, and its inspector explains a filter',
  '/inventory.html',
  async (page, shows) => {
    await page.mouse.move(500, 300);
    await page.mouse.wheel(0, 20_000);
    await shows('draw-calls', /^1$/);
    await page.locator('#blur').check();
    await page.getByLabel('Quadrille inspector').getByText('A node has filters.').first().waitFor();
  },
);

demoTest('the particles move', '/particles.html', async (page, shows, bright) => {
  const before = await bright();
  await page.waitForTimeout(500);
  assert.notEqual(await bright(), before);
});

demoTest(
  'the map draws a part of its tiles, and names the cell',
  '/map.html',
  async (page, shows) => {
    await page.mouse.move(640, 360);
    await shows('cell', /^\d+, \d+$/);
    await shows('quads', /^\d,\d{3}$/);
  },
);

demoTest('the viewer shows the files that it is given', '/viewer.html', async (page, shows) => {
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
});

demoTest(
  'the dancer moves, and her frame allocates nothing',
  '/stage.html',
  async (page, shows, bright) => {
    const before = await bright();
    await shows('allocations', /^0$/);
    assert.notEqual(await bright(), before);
  },
);
