// Dragging, zooming and scrolling in the demo's examples, by mouse and by fingers.
import assert from 'node:assert/strict';
import { touchesOn } from './support/fingers.js';
import { middleOf, PHONE, startedBy, visitTest } from './support/visitor.js';

const assertNear = (a, b, most) =>
  assert.ok(Math.hypot(a.x - b.x, a.y - b.y) <= most, JSON.stringify([a, b]));

async function drag({ mouse }, [x, y], across, down) {
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + across, y + down, { steps: 2 });
}

/** Returns a function that gives the zoom, and the place in the world under a point of the page. */
async function worldOf(page) {
  const started = await startedBy(page, 'world');
  await started.evaluate((renderer) => renderer.stop());
  return (x, y) =>
    started.evaluate(
      ({ camera, canvas }, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect();
        return { ...camera.screenToWorld(x - left, y - top), zoom: camera.zoom };
      },
      [x, y],
    );
}

visitTest('the world zooms about the cursor, and follows its minimap', 'world', async (page) => {
  const under = await worldOf(page);
  const before = await under(400, 600);
  await page.mouse.move(400, 600);
  await page.mouse.wheel(0, -400);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const after = await under(400, 600);
  assert.ok(after.zoom > 2);
  assertNear(after, before, 1);

  // The minimap is 200 pixels wide, 16 from the corner, and fits the world's 10,000 in 190.
  const { x, y, width } = await page.locator('canvas').boundingBox();
  await drag(page, [x + width - 116, y + 116], -38, 57);
  assertNear(await under(...(await middleOf(page.locator('canvas')))), { x: 3000, y: 8000 }, 60);
});

visitTest(
  'the world zooms about the middle of a pinch',
  'world',
  async (page) => {
    const [under, touch] = [await worldOf(page), await touchesOn(page)];
    const before = await under(120, 550);
    const fingers = (reach) => [-reach, reach].map((across) => ({ x: 120 + across, y: 550 }));
    await touch('Start', fingers(40));
    for (const reach of [60, 80]) await touch('Move', fingers(reach));
    await touch('End');
    const after = await under(120, 550);
    assert.equal(after.zoom.toFixed(2), '2.00');
    assertNear(after, before, 1);
  },
  PHONE,
);

visitTest(
  'a dot of the graph is dragged, and beside the dots the view is',
  'graph',
  async (page) => {
    const started = await startedBy(page, 'graph');
    const dotsOnPage = () =>
      started.evaluate(({ renderer, positions }) => {
        renderer.stop();
        const { left, top } = renderer.canvas.getBoundingClientRect();
        return Array.from({ length: positions.length / 2 }, (_, i) => {
          const { x, y } = renderer.camera.worldToScreen(positions[2 * i], positions[2 * i + 1]);
          return { x: x + left, y: y + top };
        });
      });
    const before = await dotsOnPage();
    const movedTo = (dots) => dots.filter(({ x }, i) => Math.abs(x - before[i].x) > 1);
    const { x, y } = before.at(-1);
    await drag(page, [x, y], 50, 20);
    await page.mouse.up();
    const moved = movedTo(await dotsOnPage());
    assert.equal(moved.length, 1);
    assertNear(moved[0], { x: x + 50, y: y + 20 }, 1);
    await drag(page, [300, 690], 50, 0);
    assert.equal(movedTo(await dotsOnPage()).length, 1500);
  },
);

visitTest(
  'the chart zooms from a million points to a few, and keeps the time under the cursor',
  'chart',
  async (page, shows, bright) => {
    let y = 400;
    const timeAt = async (x) => {
      await page.mouse.move(x, y++);
      return (await page.locator('#reading').textContent()).split(' at ')[1];
    };
    await shows('in-view', /^1,000,000$/);
    assert.ok((await bright()) > 100);
    const time = await timeAt(500);
    await page.mouse.wheel(0, -6000);
    await shows('in-view', /^21$/);
    assert.equal(await timeAt(500), time);
    await shows('reading', /^-?\d\.\d{3} m at/);
    await shows('draw-calls', /^1$/);
    await drag(page, [500, 400], 300, 0);
    assert.equal(await timeAt(800), time);
    await page.setViewportSize({ width: 1000, height: 720 });
    await page.waitForFunction(() => document.querySelector('canvas').width < 800);
    await shows('in-view', /^21$/);
  },
);

visitTest('the wheel moves the zoom slider of the cards', 'shapes', async (page, _, bright) => {
  // Shapes cover a slightly different number of pixels as they spin.
  await (await startedBy(page, 'shapes')).evaluate((renderer) => (renderer.timeScale = 0));
  const before = await bright();
  await page.locator('canvas').hover();
  await page.mouse.wheel(0, 2000);
  await page.waitForFunction(() => document.querySelector('#zoom').value === '-0.7');
  assert.ok((await bright()) < before / 10);
  await page.locator('#zoom').fill('0');
  assert.ok(Math.abs((await bright()) / before - 1) < 0.001);
});

for (const name of ['scroll', 'inventory']) {
  visitTest(
    `a finger scrolls the ${name} page's list`,
    name,
    async (page) => {
      const [list, touch] = [await startedBy(page, name), await touchesOn(page)];
      await touch('Start', [{ x: 150, y: 450 }]);
      for (const y of [400, 300]) await touch('Move', [{ x: 150, y }]);
      await page.waitForFunction((list) => list.scrollY >= 150, list);
      assert.ok(await list.evaluate(({ scrollY }) => scrollY < 200));
    },
    PHONE,
  );
}

visitTest('a drag turns the 3D stage, unless it starts on a card', 'stage', async (page) => {
  const stage = await startedBy(page, 'stage');
  const turn = () => stage.evaluate(({ rotationY }) => rotationY);
  await drag(page, await middleOf(page.getByRole('button', { name: 'Dance' })), 150, 0);
  await page.mouse.up();
  assert.equal(await turn(), 0);
  await drag(page, [400, 300], 150, 0);
  assert.equal((await turn()).toFixed(2), '-1.00');
});
