// The demo's whiteboard, as a visitor uses it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { buildWhiteboard } from '../../tools/lib/whiteboard.js';
import { server, withPage } from './support/harness.js';

await buildWhiteboard();

/** Puts questions about the board on the page's `board`, with points in the page's pixels. */
async function inspect() {
  const renderer = await (await import('/whiteboard/main.jsx')).started;
  const { camera, canvas, scene } = renderer;
  const cardOf = (id) => scene.getChildByName(String(id), true);
  while (!cardOf(0)) await new Promise(requestAnimationFrame);
  const [links, cards] = cardOf(0).parent.parent.children.slice(-2);
  globalThis.board = {
    camera,
    card: (id) => ({ x: cardOf(id).x, y: cardOf(id).y, text: cardOf(id).children[1].text }),
    counts: () => [cards.children.length, links.children.length],
    at(id, across, down) {
      const { x, y } = camera.worldToScreen(cardOf(id).toGlobal(across, down));
      const box = canvas.getBoundingClientRect();
      return { x: box.x + x, y: box.y + y };
    },
  };
}

function boardTest(name, options, body) {
  const visit = async (page) => {
    await page.evaluate(inspect);
    const ask = (...call) =>
      page.evaluate(([name, ...args]) => globalThis.board[name](...args), call);
    await body({
      page,
      ask,
      at: (id, across = 100, down = 56) => ask('at', id, across, down),
      until: (isDone, value) => page.waitForFunction(`(${isDone})(globalThis.board, ${value})`),
      shows: (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor(),
      button: (title) => page.getByRole('button', { name: title, exact: true }),
    });
    assert.equal(await page.locator('#problem').textContent(), '');
  };
  test(name, () => withPage(`${server.origin}/?example=whiteboard`, visit, options));
}

const DESKTOP = { viewport: { width: 1000, height: 640 } };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

boardTest(
  'a mouse moves, selects, connects, edits, exports and navigates',
  DESKTOP,
  async (tools) => {
    const { page, ask, at, until, shows, button } = tools;
    const { mouse, keyboard } = page;
    const drag = async (from, to) => {
      await mouse.move(from.x, from.y);
      await mouse.down();
      await mouse.move(to.x, to.y, { steps: 2 });
      await mouse.up();
    };
    await shows('cards', '2,401');
    const [start, neighbour] = [await ask('card', 0), await at(1)];
    await drag(await at(0), await at(0, 100, 76));
    await until((board, y) => Math.abs(board.card(0).y - y) < 2, start.y + 20);
    assert.deepEqual(await at(1), neighbour);

    const [, links] = await ask('counts');
    await drag(await at(0, 204, 56), await at(14));
    assert.deepEqual(await ask('counts'), [2401, links + 1]);

    const middle = await at(1);
    await mouse.dblclick(middle.x, middle.y);
    const [field, corner] = [await page.locator('textarea:focus').boundingBox(), await at(1, 0, 0)];
    assert.ok(Math.hypot(field.x - corner.x, field.y - corner.y) < 1);
    await keyboard.insertText('<b>Hi\n*all* #now');
    await keyboard.press('Escape');
    await page.locator('textarea').waitFor({ state: 'detached' });
    assert.equal((await ask('card', 1)).text, '<b>Hi\nall #now');

    await button('Edit').click();
    await page.locator('textarea:focus').waitFor();
    await keyboard.down('Shift');
    await drag(await at(1, 215, -14), await at(7));
    await keyboard.up('Shift');
    await shows('selected', /^4$/);
    assert.equal(await page.locator('textarea').count(), 0);
    await button('Jade').click();
    const [download] = await Promise.all([page.waitForEvent('download'), button('Export').click()]);
    const { width, data } = PNG.sync.read(readFileSync(await download.path()));
    const jade = new Uint32Array(new Uint8Array(data).buffer).filter(
      (c) => c === 0xffe4f5cc,
    ).length;
    // Four cards at twice their size, less their text.
    assert.ok(width > 900 && width < 1100 && jade > 0.7 * 4 * 400 * 224, `${width}, ${jade}`);
    await keyboard.press('Delete');
    await shows('cards', '2,397');

    const box = await page.locator('#stage canvas').boundingBox();
    await mouse.click(box.x + box.width - 30, box.y + box.height - 30);
    await until(({ camera }) => camera.visibleBounds.x > 10_000 && camera.visibleBounds.y > 7000);

    await button('Source').click();
    await page.locator('#source-file').selectOption({ label: 'whiteboard/cards.jsx' });
    await page.locator('#source code', { hasText: '<DrawNode name={id}' }).waitFor();
  },
);

boardTest('fingers pan, pinch, move, select and add, on a phone', PHONE, async (tools) => {
  const { page, ask, at, until, shows, button } = tools;
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, points) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  const swipe = async (from, to) => {
    await touch('touchStart', from);
    await touch('touchMove', to);
    await page.waitForTimeout(150); // so that it ends in no fling
    await touch('touchEnd', []);
  };
  const [start, place] = [await ask('card', 7), await at(7)];
  await swipe([place], [{ x: place.x, y: place.y - 30 }]);
  await until((board, y) => Math.abs(board.at(7, 100, 56).y - y) < 2, place.y - 30);
  assert.deepEqual(await ask('card', 7), start);

  await page.touchscreen.tap(place.x, place.y - 30);
  await shows('selected', /^1$/);
  await swipe([await at(7)], [await at(7, 130, 56)]);
  await until((board, x) => Math.abs(board.card(7).x - x) < 2, start.x + 30);

  await button('Select').tap();
  await swipe([await at(14, -16, -10)], [await at(22)]);
  await shows('selected', /^4$/);

  const pair = (gap) => [-gap, gap].map((x) => ({ x: 195 + x, y: place.y - 30 }));
  await swipe(pair(100), pair(70));
  await until(({ camera }) => camera.zoom < 0.55);

  await button('Add').tap();
  await page.locator('textarea:focus').waitFor();
  await page.keyboard.insertText('Cake');
  assert.equal((await ask('card', 2401)).text, 'Cake');
});
