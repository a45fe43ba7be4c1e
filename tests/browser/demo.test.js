// Each example of the demo, as a visitor uses it.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { touchesOn } from './support/fingers.js';
import { isInSight, middleOf, PHONE, startedBy, visitTest } from './support/visitor.js';

/** As `visitTest`, for an example whose first frame is bright. */
function demoTest(name, example, body) {
  visitTest(name, example, async (page, shows, bright) => {
    assert.ok((await bright()) > 3000);
    await body(page, shows, bright);
  });
}

demoTest(
  'the sprite storm follows its slider and shows its figures',
  'storm&sprites=1000',
  async (page, shows) => {
    await shows('frame-time', /^\d+\.\d+ ms$/);
    const slider = page.locator('#count');
    const box = await slider.boundingBox();
    await page.mouse.click(box.x + 1, box.y + box.height / 2);
    await shows('count-label', /^100$/);
    assert.deepEqual(await slider.boundingBox(), box);
    await slider.fill('4.3');
    await shows('count-label', /^20,000$/);
    assert.deepEqual(await slider.boundingBox(), box);
    await shows('draw-calls', /^2$/);
    await shows('allocations', /^0$/);
  },
);

demoTest(
  'the scroll view scrolls, and draws only the rows in view',
  'scroll',
  async (page, shows, bright) => {
    const before = await bright();
    await page.mouse.move(790, 300);
    await page.mouse.wheel(0, 50_000);
    await page.waitForTimeout(1500);
    assert.notEqual(await bright(), before);
    await shows('quads', /^\d\d$/);
  },
);

demoTest('the paint page erases and paints', 'paint', async (page, shows, bright) => {
  await page.locator('#erase').click();
  assert.equal(await bright(), 0);
  await page.mouse.move(500, 200);
  await page.mouse.down();
  await page.mouse.move(1000, 500, { steps: 5 });
  assert.ok((await bright()) > 3000);
});

demoTest('the shape gallery is one draw call', 'shapes', (page, shows) =>
  shows('draw-calls', /^1$/),
);

demoTest('the graph moves, in one draw call', 'graph', async (page, shows, bright) => {
  const before = await bright();
  await shows('draw-calls', /^1$/);
  assert.notEqual(await bright(), before);
});

demoTest(
  'the world draws a small part of its flowers, and fewer as the wheel zooms in',
  'world',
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
    name,
    async (page, shows, bright) => {
      const before = await bright();
      await page.waitForTimeout(500);
      assert.notEqual(await bright(), before);
    },
  );
}

demoTest(
  'the dancers and their stage are one draw call, in any skin',
  'dancers',
  async (page, shows) => {
    await page.locator('#change').click();
    await page.waitForTimeout(500);
    await shows('draw-calls', /^1$/);
  },
);

demoTest(
  'the Spine figures are one draw call, as a crowd too, and send their events',
  'spine',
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
  'inventory',
  async (page, shows) => {
    await page.mouse.move(500, 300);
    await page.mouse.wheel(0, 20_000);
    await shows('draw-calls', /^1$/);
    await page.locator('#blur').check();
    await page.getByLabel('Quadrille inspector').getByText('for its filters').first().waitFor();
  },
);

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  visitTest(
    `on a ${device}, the inspector's current draw is in sight, and its arrows stay put`,
    'inventory',
    async (page, shows) => {
      await page.locator('#blur').check();
      await page.locator('#inspect').check();
      await shows('draw-calls', /^3$/);
      const [back, forth] = ['Previous draw', 'Next draw'].map((name) => page.getByLabel(name));
      const current = page.locator('[aria-current="step"]');
      const boxes = () => Promise.all([back.boundingBox(), forth.boundingBox()]);
      const before = await boxes();
      for (const [arrow, reason] of [
        [back, /^filter/],
        [back, /^first/],
        [forth, /^filter/],
      ]) {
        await (options.hasTouch ? arrow.tap() : arrow.click());
        assert.match(await current.textContent(), reason);
        assert.ok(await isInSight(current));
        assert.deepEqual(await boxes(), before);
      }
    },
    options,
  );
}

demoTest('the particles move', 'particles', async (page, shows, bright) => {
  const before = await bright();
  await page.waitForTimeout(500);
  assert.notEqual(await bright(), before);
});

demoTest('the map draws a part of its tiles, and names the cell', 'map', async (page, shows) => {
  await page.mouse.move(640, 360);
  await shows('cell', /^\d+, \d+$/);
  await shows('quads', /^\d,\d{3}$/);
});

/** Stops on a pine in a new clearing beside the camp, and returns the 7 × 7 cells of that. */
function standPine({ renderer, map }) {
  const things = map.getLayer('Things');
  const cells = Array.from({ length: 49 }, (_, i) => [97 + (i % 7), 94 + Math.floor(i / 7)]);
  for (const cell of cells) things.setTile(...cell, 0);
  things.setTile(...cells[24], map.tilesets[1].firstGid + 2);
  renderer.stop();
  renderer.camera.centerOn(map.tileToWorld(...cells[24]));
  return cells;
}

visitTest("a click on a tree's crown fells it, and one beside that plants", 'map', async (page) => {
  const started = await startedBy(page, 'map');
  const cells = await started.evaluate(standPine);
  const standing = () =>
    started.evaluate(
      ({ map }, cells) => cells.filter((cell) => map.getLayer('Things').getTile(...cell)),
      cells,
    );
  const [column, row] = cells[24];
  // The map is shown at twice its size, so a cell is 32 pixels.
  const [x, y] = await middleOf(page.locator('canvas'));
  await page.mouse.click(x, y - 56);
  assert.deepEqual(await standing(), []);
  await page.mouse.click(x, y);
  assert.deepEqual(await standing(), [[column, row]]);
  await page.mouse.click(x + 28, y - 76);
  assert.deepEqual(await standing(), [
    [column + 1, row - 2],
    [column, row],
  ]);
  await page.mouse.click(x - 22, y - 26);
  assert.deepEqual(await standing(), [[column + 1, row - 2]]);
});

demoTest(
  'the dancer moves, and her frame allocates nothing',
  'stage',
  async (page, shows, bright) => {
    const before = await bright();
    await shows('allocations', /^0$/);
    assert.notEqual(await bright(), before);
    const card = await page.getByRole('button', { name: 'Dance' }).boundingBox();
    await page.mouse.move(card.x + card.width / 2, card.y + card.height / 2);
    await page.locator('canvas[style*="cursor: pointer"]').waitFor();
  },
);

visitTest(
  'all fifty charts of the dashboard draw, and have tooltips',
  'dashboard',
  async (page, shows) => {
    await shows('draw-calls', /^50$/);
    const canvases = page.locator('canvas');
    const boxes = await canvases.evaluateAll((all) =>
      all.map((one) => one.getBoundingClientRect().toJSON()),
    );
    const { data, width } = PNG.sync.read(await page.screenshot());
    const hasLine = ({ x, y, width: across, height }) =>
      Array.from(
        { length: height },
        (_, i) => 4 * (Math.ceil(y + i) * width + Math.round(x + across / 2)),
      ).some((at) => Math.max(...data.subarray(at, at + 3)) > 150);
    assert.equal(boxes.filter(hasLine).length, 50);

    for (const i of [0, 49]) {
      await page.mouse.move(boxes[i].x + 0.5, boxes[i].y + 5);
      const tip = page.locator('figure').nth(i).getByRole('tooltip');
      assert.match(await tip.textContent(), /^\d+%, −12 s$/);
      assert.ok(await isInSight(tip));
      await page.getByRole('tooltip').nth(1).waitFor({ state: 'hidden' });
    }
    const tip = page.getByRole('tooltip');
    await tip.filter({ hasNotText: await tip.textContent() }).waitFor();

    const touch = await touchesOn(page);
    await touch('Start', [{ x: boxes[20].x + 40, y: boxes[20].y + 40 }]);
    await touch('End');
    const touched = page.locator('figure').nth(20).getByRole('tooltip');
    await touched.waitFor();
    await touched.waitFor({ state: 'hidden' });
  },
);
