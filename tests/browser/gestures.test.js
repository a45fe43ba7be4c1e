// PanZoom, ScrollView, DomNode, context menus and shared contexts, under a real mouse, keys and fingers.
/* global last, clicks */
import assert from 'node:assert/strict';
import { touchesOn } from './support/fingers.js';
import { pageTest } from './support/harness.js';
import { eventually, hostedTest } from './support/hosted.js';

function gestureTest(name, body) {
  const test = async (tools) => {
    const { page, mouse, run } = tools;
    const touch = await touchesOn(page);
    /** It rests before it lets go, so that there is no fling. */
    const drag = async (from, to, options) => {
      await mouse.move(...from);
      await mouse.down(options);
      await mouse.move(...to, { steps: 4 });
      await page.waitForTimeout(130);
      await mouse.up(options);
    };
    /** Each finger has a start and an end. Events are dated, so a slow machine flings as far. */
    const swipe = async (fingers, { rests = true } = {}) => {
      const start = Date.now() / 1000;
      const at = (share) =>
        fingers.map(([[x, y], [toX, toY]]) => ({
          x: x + (toX - x) * share,
          y: y + (toY - y) * share,
        }));
      await touch('Start', at(0), start);
      for (let i = 1; i <= 4; i++) await touch('Move', at(i / 4), start + i / 50);
      await touch('End', [], start + (rests ? 0.4 : 0.085));
    };
    const settles = (action, expected) =>
      eventually(async () =>
        assert.deepEqual(
          (await run(action)).map((n) => Math.round(n) + 0),
          expected,
        ),
      );
    await body({ ...tools, drag, swipe, settles });
  };
  hostedTest(name, test, { hasTouch: true });
}

const visible = ({ renderer }) => Object.values(renderer.camera.visibleBounds);

gestureTest('a mouse pans and zooms, beside a button and a dragged node', async (tools) => {
  const { page, mouse, run, heard, drag, settles } = tools;
  await run(({ q, renderer, scene, a, b, hear }) => {
    new q.PanZoom(renderer);
    for (const node of [a, scene]) hear(node, 'click');
    b.on('pointerdown', ({ pointerId }) => b.setPointerCapture(pointerId));
    b.on('pointermove', ({ pointerId, x }) => b.hasPointerCapture(pointerId) && (b.x = x - 20));
  });
  await drag([40, 30], [42, 31]);
  await heard('a click', 'scene click');
  await drag([140, 60], [160, 60]);
  await heard('scene click');
  await settles(({ b, renderer }) => [b.x, renderer.camera.x], [140, 0]);
  await drag([40, 30], [10, 50]);
  await settles(visible, [30, -20, 200, 100]);
  await drag([100, 10], [130, 10], { button: 'middle' });
  await drag([100, 10], [130, 10], { button: 'right' });
  await settles(visible, [0, -20, 200, 100]);
  await heard();

  await mouse.move(50, 20);
  await mouse.wheel(0, -500 * Math.LN2);
  await settles(visible, [25, -10, 100, 50]);
  await mouse.wheel(20, 0);
  await settles(visible, [35, -10, 100, 50]);
  await page.keyboard.down('Control'); // as a trackpad's pinch arrives
  for (let i = 0; i < 4; i++) await mouse.wheel(0, 25 * Math.LN2);
  await settles(visible, [10, -20, 200, 100]);
});

gestureTest('fingers pan, pinch and fling, and the page stays still', async (tools) => {
  const { page, run, swipe, settles } = tools;
  await page.addStyleTag({ content: 'body { height: 5000px }' });
  await run((s) => void (s.panZoom = new s.q.PanZoom(s.renderer)));
  await swipe([
    [
      [100, 90],
      [100, 10],
    ],
  ]);
  await settles(visible, [0, 80, 200, 100]);
  await swipe(
    [
      [
        [60, 50],
        [40, 50],
      ],
      [
        [100, 50],
        [120, 50],
      ],
    ],
    { rests: false },
  );
  await page.waitForTimeout(150);
  await settles(visible, [40, 105, 100, 50]);

  await run(({ panZoom }) => void (panZoom.bounds = { width: 300, height: 300 }));
  await page.waitForTimeout(400);
  await swipe(
    [
      [
        [190, 50],
        [10, 50],
      ],
    ],
    { rests: false },
  );
  await settles(visible, [200, 105, 100, 50]);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

gestureTest('a list scrolls by drag, fling, wheel, thumb and keys', async (tools) => {
  const { page, mouse, run, heard, drag, swipe, settles } = tools;
  await run((s) => {
    const { q, renderer, scene, hear } = s;
    s.list = scene.addChild(new q.ScrollView({ width: 100, height: 100 }));
    for (let i = 0; i < 10; i++) {
      const size = { y: 30 * i, width: 60, height: 30 };
      hear(s.list.addChild(new q.LayerColor({ name: `${i}`, color: 'teal', ...size })), 'click');
    }
    renderer.timeScale = 0;
    renderer.start();
  });
  const scrolled = (expected) => settles(({ list }) => [list.scrollY], [expected]);
  await drag([30, 80], [30, 40]);
  await scrolled(40);
  await page.waitForSelector('[role=group]:focus');
  await mouse.click(30, 30);
  await heard('2 click');
  await mouse.wheel(0, 25);
  await scrolled(65);
  await drag([94, 35], [94, -10]);
  await scrolled(0);
  await swipe(
    [
      [
        [80, 90],
        [80, 10],
      ],
    ],
    { rests: false },
  );
  await scrolled(200);
  await heard();

  await page.waitForTimeout(100);
  await mouse.click(75, 50);
  await page.waitForSelector('[role=group]:focus');
  for (const [key, expected] of [
    ['Home', 0],
    ['ArrowDown', 40],
    ['PageDown', 128],
    ['End', 200],
  ]) {
    await page.keyboard.press(key);
    await scrolled(expected);
  }
  await run(({ list }) => void (list.children[1].accessibleLabel = 'One'));
  await page.waitForSelector('[aria-label=One]', { state: 'attached' });
  await page.keyboard.press('Tab');
  await scrolled(30);
  await run(({ list }) => list.children[1].destroy());
  await page.waitForSelector('[role=group]:focus');
});

gestureTest("a contextmenu listener takes the place of the browser's menu", async (tools) => {
  const { page, mouse, run, heard } = tools;
  await page.evaluate(() => addEventListener('contextmenu', (event) => (globalThis.last = event)));
  await run(({ a, hear }) => hear(a, 'contextmenu click', ({ x, button }) => `${x} ${button}`));
  const isTaken = async (x) => {
    await mouse.move(x, 30);
    await page.waitForTimeout(150); // for a worker to say what is under the mouse
    await mouse.click(x, 30, { button: 'right' });
    return page.evaluate(() => last.defaultPrevented);
  };
  assert.deepEqual([await isTaken(30), await isTaken(100)], [true, false]);
  await heard('a contextmenu 30 2');
});

pageTest('a field in a zoomed scene is clicked and typed in', async (page) => {
  await page.evaluate(async () => {
    const view = await t.renderer({ width: 400, height: 200, autoStart: true });
    new q.PanZoom(view).move((camera) => camera.zoomAt(0, 0, 2));
    const element = document.createElement('input');
    view.scene.addChild(new q.DomNode({ element, x: 20, y: 50 }));
    await t.frames(2);
  });
  await page.mouse.click(60, 120);
  await page.keyboard.type('<b>');
  await page.mouse.move(300, 20);
  await page.mouse.down();
  await page.mouse.move(310, 50);
  await eventually(async () => assert.equal((await page.locator('input').boundingBox()).y, 130));
  assert.equal(await page.inputValue('input'), '<b>');
});

pageTest('each of fifty renderers hears its own clicks', async (page) => {
  await page.evaluate(async () => {
    document.body.style.cssText =
      'margin: 0; display: grid; grid: auto-flow 32px / repeat(10, 32px)';
    globalThis.clicks = [];
    for (let i = 0; i < 50; i++) {
      const { scene } = await t.renderer();
      t.box(scene, 'red', { scale: 4 }).on('click', () => clicks.push(i));
    }
  });
  const all = Array.from({ length: 50 }, (_, i) => i);
  for (const i of all) await page.mouse.click(32 * (i % 10) + 8, 32 * Math.floor(i / 10) + 8);
  assert.deepEqual(await page.evaluate(() => clicks), all);
});
