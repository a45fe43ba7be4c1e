// Who gets a finger, the scene or the browser, and the mouse under a pointer lock.
import assert from 'node:assert/strict';
import { touchesOn } from './support/fingers.js';
import { eventually, hostedTest } from './support/hosted.js';

const [ON_A, ON_B, ON_NOTHING, OFF_CANVAS] = [
  { x: 40, y: 45 },
  { x: 140, y: 75 },
  { x: 90, y: 90 },
  { x: 400, y: 300 },
];

function touchTest(name, body) {
  const test = async (tools) => {
    const { page } = tools;
    const touch = await touchesOn(page);
    /** Puts the fingers down in turn, moves the `moving` ones up by 40 pixels, and lifts them. */
    const drift = async (points, moving = points) => {
      for (let i = 1; i <= points.length; i++) await touch('Start', points.slice(0, i));
      for (const up of [10, 20, 25, 30, 35, 40]) {
        await touch(
          'Move',
          points.map((point) => (moving.includes(point) ? { ...point, y: point.y - up } : point)),
        );
        await page.waitForTimeout(30); // so that it ends in no fling
      }
      await page.waitForTimeout(150);
      await touch('End');
    };
    const lengthen = () => page.addStyleTag({ content: 'body { height: 5000px }' });
    const scrolled = () => page.evaluate(() => scrollY);
    await body({ ...tools, touch, drift, lengthen, scrolled });
  };
  hostedTest(name, test, { hasTouch: true });
}

touchTest('a held button keeps a finger that drifts', async (tools) => {
  const { run, heard, drift, lengthen, scrolled } = tools;
  await run(({ hear, a, b, scene }) => {
    for (const node of [a, b]) hear(node, 'pointerdown pointerleave');
    hear(scene, 'pointerup pointercancel');
  });
  const once = ['a pointerdown', 'a pointerleave', 'scene pointerup'];
  await drift([ON_A]);
  await heard(...once);
  await lengthen();
  await drift([ON_A]);
  await heard(...once);
  for (const other of [ON_NOTHING, OFF_CANVAS]) {
    await drift([ON_A, other], [other]);
    const lifts = other === OFF_CANVAS ? [] : ['scene pointerup'];
    await heard('a pointerdown', 'scene pointerup', 'a pointerleave', ...lifts);
  }
  await drift([ON_A, ON_B]);
  await eventually(async () => {
    const ends = await run(({ log }) => log.filter((line) => line.startsWith('scene')));
    assert.deepEqual(ends, ['scene pointerup', 'scene pointerup']);
  });
  assert.equal(await scrolled(), 0);

  await drift([ON_NOTHING]);
  assert.ok((await scrolled()) > 0);
});

touchTest('a click or the scene keeps a finger, unless the page can scroll', async (tools) => {
  const { page, run, heard, drift, lengthen, scrolled } = tools;
  await run(({ hear, b, scene }) => {
    b.height = 100;
    b.y = 0;
    hear(b, 'click');
    hear(scene, 'pointercancel');
  });
  await drift([ON_B]);
  await heard('b click');
  await run(({ hear, scene }) => hear(scene, 'pointerup'));
  await drift([ON_NOTHING]);
  await heard('scene pointerup');

  const scroller = await page.addStyleTag({ content: '#outer { height: 95px; overflow: auto }' });
  await drift([ON_B]);
  await heard('scene pointercancel');
  await scroller.evaluate((style) => style.remove());
  await lengthen();
  const lock = await page.addStyleTag({ content: 'body { overflow: hidden }' });
  await drift([ON_NOTHING]);
  await heard('scene pointerup');
  await lock.evaluate((style) => style.remove());
  await drift([ON_NOTHING]);
  await heard('scene pointercancel');
  assert.ok((await scrolled()) > 0);
});

touchTest('a scene that is slow to answer keeps its finger', async ({ run, heard, drift }) => {
  await run(({ hear, a, scene }) => {
    a.on('pointerdown', () => {
      for (const end = Date.now() + 700; Date.now() < end;);
    });
    hear(scene, 'pointerup pointercancel');
  });
  await drift([ON_A]);
  await heard('scene pointerup');
});

/** Locks the pointer to an element with a click at a point, which the scene is not told of. */
async function lockTo(page, selector, { x, y }) {
  await page.mouse.click(x, y);
  await page.evaluate(
    (selector) => document.querySelector(selector).requestPointerLock(),
    selector,
  );
  await page.waitForFunction(() => document.pointerLockElement);
}

hostedTest('a locked mouse presses, moves, clicks and scrolls where it was', async (tools) => {
  const { page, mouse, run, heard } = tools;
  await run(({ a }) => void (a.cursor = 'crosshair'));
  await lockTo(page, 'canvas', ON_A);
  await run(({ hear, a }) => {
    hear(a, 'pointerdown pointerup click', ({ x, y }) => [x, y]);
    hear(a, 'wheel', ({ deltaY }) => deltaY);
    a.on('pointerdown', ({ pointerId }) => a.setPointerCapture(pointerId));
  });
  await mouse.down();
  await mouse.up();
  await mouse.wheel(0, 30);
  await heard('a pointerdown 40,45', 'a pointerup 40,45', 'a click 40,45', 'a wheel 30');
  await run(({ hear, a }) => hear(a, 'pointermove', (e) => [e.x, e.y, e.movementX, e.movementY]));
  await mouse.move(540, 245);
  await mouse.move(530, 250);
  await heard('a pointermove 40,45,500,200', 'a pointermove 40,45,-10,5');
});

for (const selector of ['canvas', '#outer']) {
  hostedTest(`a mouse locked to ${selector} from outside is in the middle`, async (tools) => {
    const { page, mouse, run, heard } = tools;
    await run(({ hear, scene }) => hear(scene, 'pointerdown click', ({ x, y }) => [x, y]));
    await lockTo(page, selector, OFF_CANVAS);
    await mouse.down();
    await mouse.up();
    await heard('scene pointerdown 100,50', 'scene click 100,50');
    await page.evaluate(() => document.exitPointerLock());
    await page.waitForFunction(() => !document.pointerLockElement);
    await mouse.click(400, 50);
    await mouse.click(10, 20);
    await heard('scene pointerdown 10,20', 'scene click 10,20');
  });
}

hostedTest('the main button clicks while another is held', async ({ mouse, run, heard }) => {
  await run(({ hear, a }) => hear(a, 'click'));
  await mouse.move(ON_A.x, ON_A.y);
  await mouse.down({ button: 'right' });
  for (let i = 0; i < 2; i++) {
    await mouse.down();
    await mouse.up();
  }
  await mouse.up({ button: 'right' });
  await heard('a click', 'a click');
});
