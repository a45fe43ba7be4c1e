// Pointer events, from the browser's own input.
import assert from 'node:assert/strict';
import { codeBlocksOf } from '../../tools/lib/manual.js';
import { pageTest } from './support/harness.js';

/** A panel at 20, 20 with boxes `a` and `b` of 40 pixels, under decoration that covers all. */
async function setUp(options) {
  const renderer = await t.renderer({ width: 200, height: 100, ...options });
  const { scene } = renderer;
  const panel = scene.addChild(new q.Node({ name: 'panel', x: 20, y: 20 }));
  const a = t.box(panel, 'red', { name: 'a', scale: 10 });
  const b = t.box(panel, 'blue', { name: 'b', scale: 10, x: 60 });
  t.box(scene, 'white', { name: 'veil', scale: 50, opacity: 0.1 });
  scene.name = 'scene';
  const log = [];
  const hear = (node, types, say = (event) => event.target.name) => {
    for (const type of types.split(' '))
      node.on(type, (event) => log.push(`${node.name} ${event.type} ${say(event)}`));
  };
  Object.assign(globalThis, { s: { renderer, scene, panel, a, b, log, hear } });
  renderer.render();
}

function inputTest(name, body, options) {
  pageTest(
    name,
    async (page) => {
      await page.evaluate(setUp);
      const heard = async (...expected) =>
        assert.deepEqual(await page.evaluate(() => globalThis.s.log.splice(0)), expected);
      const run = (action) => page.evaluate(`(${action})(s)`);
      await body({ page, mouse: page.mouse, run, heard });
    },
    options,
  );
}

inputTest(
  'events bubble in the order of the DOM, through decoration',
  async ({ mouse, run, heard }) => {
    await run(({ hear, a, panel }) => {
      const types = 'pointerover pointerenter pointerout pointerleave pointerdown pointerup click';
      for (const node of [a, panel]) hear(node, types);
    });
    await mouse.move(30, 30);
    await heard(
      'a pointerover a',
      'panel pointerover a',
      'panel pointerenter panel',
      'a pointerenter a',
    );
    await mouse.down();
    await mouse.up();
    await heard(
      ...['pointerdown', 'pointerup', 'click'].flatMap((e) => [`a ${e} a`, `panel ${e} a`]),
    );
    await mouse.down();
    await mouse.move(90, 30);
    await mouse.up();
    await heard(
      ...['a pointerdown a', 'panel pointerdown a', 'a pointerout a', 'panel pointerout a'],
      ...['a pointerleave a', 'panel pointerover b', 'panel pointerup b', 'panel click panel'],
    );
    await mouse.click(90, 30, { button: 'right' });
    await mouse.move(300, 300);
    await heard(
      'panel pointerdown b',
      'panel pointerup b',
      'panel pointerout b',
      'panel pointerleave panel',
    );
  },
);

inputTest(
  'the scene hears everything, unless a listener stops it',
  async ({ mouse, run, heard }) => {
    await run(({ hear, a, b, scene }) => {
      hear(scene, 'click');
      hear(b, 'click');
      a.on('click', (event) => event.stopPropagation(), { once: true });
    });
    for (const x of [30, 90, 150, 30]) await mouse.click(x, 30);
    await heard('b click b', 'scene click b', 'scene click veil', 'scene click veil');
  },
);

inputTest(
  'points are right under CSS, a camera and a tilt',
  async ({ page, mouse, run, heard }) => {
    await run(({ renderer, hear, a }) => {
      const style = {
        padding: '7px',
        border: '3px solid',
        maxWidth: '100px',
        transformOrigin: '0 0',
      };
      Object.assign(renderer.canvas.style, style, { transform: 'scale(4)' });
      Object.assign(renderer.camera, { x: -10, zoom: 0.5 });
      const round = ({ x, y }) => [x, y].map(Math.round);
      hear(a, 'pointerdown', (event) => [event, event.world, event.local].flatMap(round));
    });
    // The picture is half as large, and 25 pixels down in its box.
    const press = ({ x, y }) => mouse.click(4 * (10 + x / 2), 4 * (35 + y / 2));
    await press({ x: 70, y: 50 });
    await heard('a pointerdown 70,50,30,50,1,3');
    await run(({ a }) => (a.rotationY = 0.9));
    await press(await run(({ renderer, a }) => renderer.camera.worldToScreen(a.toGlobal(3, 1))));
    assert.match(await page.evaluate(() => globalThis.s.log[0]), /,3,1$/);
  },
);

inputTest('a captured pointer drags outside the canvas', async ({ mouse, run, heard }) => {
  await run(({ hear, a, b }) => {
    a.on('pointerdown', ({ pointerId }) => a.setPointerCapture(pointerId));
    hear(a, 'pointermove pointerup lostpointercapture pointerleave', ({ x }) => x);
    hear(b, 'pointerover');
  });
  await mouse.move(30, 30);
  await mouse.down();
  for (const x of [90, 500]) await mouse.move(x, 30);
  await mouse.up();
  await mouse.move(90, 30);
  await heard(
    ...['a pointermove 30', 'a pointermove 90', 'a pointermove 500', 'a pointerup 500'],
    ...['a lostpointercapture 500', 'a pointerleave 500', 'b pointerover b'],
  );
});

inputTest(
  'a list that captures a drag keeps its row from a click',
  async ({ mouse, run, heard }) => {
    await run(({ hear, a, panel }) => {
      hear(a, 'click');
      panel.on('pointermove', (event) => event.buttons && panel.setPointerCapture(event.pointerId));
    });
    await mouse.click(30, 30);
    await mouse.down();
    await mouse.move(30, 40);
    await mouse.up();
    await heard('a click a');
  },
);

inputTest('hover and the cursor follow a scene that moves', async ({ page, mouse, run, heard }) => {
  const cursorIs = (name) =>
    page.waitForFunction((is) => globalThis.s.renderer.canvas.style.cursor === is, name);
  await run(({ hear, a, renderer }) => {
    renderer.canvas.style.cursor = 'crosshair';
    a.cursor = 'grab';
    hear(a, 'pointerenter pointerleave');
  });
  await mouse.move(30, 30);
  await cursorIs('grab');
  await run(({ a }) => (a.x = 100));
  await cursorIs('crosshair');
  await heard('a pointerenter a', 'a pointerleave a');
});

inputTest(
  'the wheel scrolls the page, except over a listener',
  async ({ page, mouse, run, heard }) => {
    await run(({ hear, a }) => {
      document.body.style.height = '5000px';
      hear(a, 'wheel', ({ deltaY }) => deltaY);
    });
    await mouse.move(30, 30);
    await mouse.wheel(0, 120);
    await page.waitForFunction(() => globalThis.s.log.length > 0);
    await heard('a wheel 120');
    await page.waitForTimeout(600);
    await mouse.move(150, 90);
    await mouse.wheel(0, 50);
    await page.waitForFunction(() => scrollY === 50);
  },
);

inputTest(
  'two fingers drag two nodes, and one elsewhere scrolls the page',
  async ({ page, run, heard }) => {
    await run(({ hear, a, b }) => {
      document.body.style.height = '5000px';
      for (const node of [a, b]) {
        node.on('pointerdown', ({ pointerId }) => node.setPointerCapture(pointerId));
        hear(node, 'pointerup pointercancel', ({ y, pointerType }) => `${pointerType} ${y}`);
      }
    });
    const devtools = await page.context().newCDPSession(page);
    const swipe = async (columns, from, to) => {
      const send = (type, y) => {
        const touchPoints = y ? columns.map((x, id) => ({ x, y, id })) : [];
        return devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
      };
      await send('touchStart', from);
      for (const y of [(from + to) / 2, to]) await send('touchMove', y);
      await send('touchEnd');
    };
    await swipe([30, 90], 55, 5);
    await heard('a pointerup touch 5', 'b pointerup touch 5');
    assert.equal(await page.evaluate(() => scrollY), 0);
    await swipe([170], 95, 5);
    await page.waitForFunction(() => scrollY > 0);
  },
  { hasTouch: true },
);

inputTest(
  'listeners may throw, and destroy their node or renderer',
  async ({ mouse, run, heard }) => {
    await run(({ hear, renderer, a, b, panel, log }) => {
      renderer.on('error', (error) => log.push(error.message));
      a.on('pointerdown', ({ pointerId }) => {
        a.setPointerCapture(pointerId);
        a.destroy();
        throw new Error('mine');
      });
      hear(panel, 'pointerdown click');
      b.on('pointerdown', () => renderer.destroy());
    });
    await mouse.click(30, 30);
    await mouse.click(90, 30);
    await heard('panel pointerdown a', 'mine');
  },
);

inputTest('a scene with no listeners does not listen to its canvas', async ({ page, run }) => {
  const devtools = await page.context().newCDPSession(page);
  const types = async () => {
    const { result } = await devtools.send('Runtime.evaluate', { expression: 's.renderer.canvas' });
    const { listeners } = await devtools.send('DOMDebugger.getEventListeners', result);
    return listeners.map(({ type }) => type).filter((type) => !type.startsWith('webgl'));
  };
  assert.deepEqual(await types(), []);
  await run(({ hear, a }) => hear(a, 'click'));
  assert.ok((await types()).includes('pointerdown'));
  await run(({ renderer }) => renderer.destroy());
  assert.deepEqual(await types(), []);
});

inputTest(
  'the keyboard and a screen reader reach accessible nodes',
  async ({ page, run, heard }) => {
    await run(({ hear, renderer, scene, a, b, panel }) => {
      renderer.canvas.style.margin = '30px';
      Object.assign(b, { accessibleLabel: '<b>Sound</b>', accessibleRole: 'switch' });
      b.on('click', () => (b.accessibleState = { checked: true }));
      a.accessibleLabel = 'Play';
      scene.addChild(new q.Node({ accessibleLabel: 'Score 0', accessibleRole: 'status' }));
      for (const node of [a, b]) hear(node, 'focus click');
      hear(panel, 'keydown', ({ key }) => key);
    });
    const play = page.getByRole('button', { name: 'Play' });
    await play.waitFor();
    assert.deepEqual(await play.boundingBox(), { x: 50, y: 50, width: 40, height: 40 });
    await page.getByRole('status').getByText('Score 0').waitFor();
    for (const key of ['Tab', 'Enter', 'Tab', 'Space']) await page.keyboard.press(key);
    await heard(
      ...['a focus a', 'panel keydown Enter', 'a click a', 'panel keydown Tab'],
      ...['b focus b', 'panel keydown  ', 'b click b'],
    );
    await page.getByRole('switch', { name: '<b>Sound</b>', checked: true }).waitFor();
    assert.equal(await page.locator('b').count(), 0);

    await run(({ panel, a }) => void panel.addChild(a));
    await page.locator('[role=switch]:focus + [role=button]').waitFor();
    await page.mouse.click(60, 60);
    await page.locator('[role=button]:focus').waitFor();
    await heard('a click a', 'a focus a');
    await run(({ a }) => (a.visible = false));
    await play.waitFor({ state: 'detached' });
    await run(({ renderer }) => renderer.destroy());
    await page.locator('body > div').waitFor({ state: 'detached' });
  },
);

inputTest('a new menu holds its rows, and can move the focus', async ({ page, run, heard }) => {
  await run(({ hear, a, b, panel }) => {
    Object.assign(panel, { accessibleLabel: 'Tools', accessibleRole: 'menu' });
    for (const row of [a, b])
      Object.assign(row, { accessibleLabel: row.name, accessibleRole: 'menuitem' });
    panel.on('keydown', ({ code }) => code === 'ArrowDown' && b.focus());
    hear(panel, 'click dblclick');
    a.focus();
  });
  const row = page.getByRole('menu').getByRole('menuitem', { name: 'b' });
  await page.locator('[aria-label=a]:focus').waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await heard('panel click b');
  assert.deepEqual(await row.boundingBox(), { x: 80, y: 20, width: 40, height: 40 });
  await page.mouse.dblclick(30, 30);
  await heard('panel click a', 'panel click a', 'panel dblclick a');
});

inputTest(
  'under CSS zoom, points are right and the picture is sharp',
  async ({ mouse, run, heard }) => {
    await run(({ hear, a, scene }) => {
      document.body.style.zoom = 2;
      hear(a, 'click', ({ x, y }) => [x, y]);
      hear(scene, 'click');
    });
    await mouse.click(100, 60);
    await heard('a click 50,30', 'scene click a');
    await mouse.down();
    await mouse.move(600, 60);
    await mouse.up();
    await heard();
    assert.equal(await run(({ renderer }) => renderer.canvas.width), 400);
  },
);

inputTest('a node that is removed as it captures is told', async ({ mouse, run, heard }) => {
  await run(({ hear, a }) => {
    a.on('pointerdown', ({ pointerId }) => a.setPointerCapture(pointerId));
    hear(a, 'lostpointercapture');
  });
  await mouse.move(30, 30);
  await mouse.down();
  await run(({ a, panel }) => void panel.removeChild(a));
  await mouse.up();
  await heard('a lostpointercapture a');
});

inputTest(
  "elements stay in the canvas, clear of the page's styles, and behind a modal",
  async ({ page, mouse, run, heard }) => {
    await page.addStyleTag({ content: 'div { background: white } body { height: 5000px }' });
    await run(({ hear, a, b }) => {
      Object.assign(a, { accessibleLabel: 'Far', y: 3000, accessibleState: { disabled: true } });
      b.accessibleLabel = 'Near';
      for (const node of [a, b]) hear(node, 'click focus');
    });
    const far = page.getByRole('button', { name: 'Far' });
    await far.waitFor();
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    const backgrounds = () =>
      [...document.querySelectorAll('div')].map((each) => getComputedStyle(each).backgroundColor);
    assert.deepEqual(await page.evaluate(backgrounds), Array(3).fill('rgba(0, 0, 0, 0)'));
    assert.equal(await page.evaluate(() => scrollY), 0);
    await mouse.click(90, 30);
    await page.locator('[aria-label=Near]:focus').waitFor();
    await heard('a focus a', 'b click b', 'b focus b');
    await run(({ b }) => void (b.accessibleState = { modal: true }));
    await far.waitFor({ state: 'detached' });
  },
);

inputTest("the manual's card follows a drag", async ({ page, mouse, run }) => {
  const { code } = codeBlocksOf('docs/input.md').find(({ code }) => code.includes('grip'));
  await page.evaluate(`{ const card = s.a; ${code} }`);
  await mouse.move(30, 30);
  await mouse.down();
  await mouse.move(130, 50);
  await mouse.up();
  await mouse.move(135, 55);
  assert.deepEqual(await run(({ a }) => [a.x, a.y]), [100, 20]);
});

/** Counts the steps of climbs and of searches of arrays, for the nodes of a chain below `panel`. */
function makeChain(length) {
  const { panel, a } = globalThis.s;
  const parentKey = Object.keys(a).find((key) => a[key] === panel);
  globalThis.steps = 0;
  const chain = [panel];
  while (chain.length <= length) {
    const parent = chain.at(-1);
    const node = parent.addChild(
      new q.Sprite({ texture: a.texture, y: chain.length > 1 ? 0 : 50 }),
    );
    Object.defineProperty(node, parentKey, { get: () => (globalThis.steps++, parent) });
    chain.push(node);
  }
  const { includes } = Array.prototype;
  Array.prototype.includes = function (value) {
    if (value instanceof q.Node) globalThis.steps += this.length;
    return includes.call(this, value);
  };
  globalThis.s.chain = chain.slice(1);
}

const DEPTH = 1000;

inputTest('events take linear work in a deep chain', async ({ page, mouse, run, heard }) => {
  await page.evaluate(makeChain, DEPTH);
  // Every event is counted by itself, as hover also looks again on a timer.
  await run((s) => {
    s.most = 0;
    for (const type of ['pointermove', 'pointerdown', 'pointerup']) {
      addEventListener(type, () => (globalThis.steps = 0), true);
      addEventListener(type, () => (s.most = Math.max(s.most, globalThis.steps)));
    }
    s.hear(s.scene, 'click', ({ target }) => target.name || s.chain.indexOf(target));
  });
  await mouse.click(22, 72);
  await heard('scene click veil');

  await run(({ chain, log }) => {
    for (const type of ['pointerenter', 'click', 'pointerleave'])
      for (const node of chain) node.on(type, () => log.push(type));
  });
  await mouse.click(22, 72);
  await mouse.down();
  await mouse.move(150, 90);
  await mouse.up();
  const each = (type) => Array(DEPTH).fill(type);
  await heard(
    ...[...each('pointerenter'), ...each('click'), `scene click ${DEPTH - 1}`],
    ...[...each('pointerleave'), 'scene click scene'],
  );
  const most = await run(({ most }) => most);
  assert.ok(most > DEPTH && most < 20 * DEPTH, `${most} steps`);
});

inputTest('accessible nodes take linear work, in any order', async ({ page, run }) => {
  await page.evaluate(makeChain, DEPTH);
  await run((s) => {
    s.rows = Array.from({ length: 300 }, (_, i) =>
      s.chain.at(-1).addChild(new q.Node({ accessibleLabel: `${i}` })),
    );
  });
  const labels = () => page.getByRole('button').allTextContents();
  await page.getByRole('button', { name: '299' }).waitFor();
  // Each change comes in a task of its own, and most of them must share an update.
  const steps = await run(async ({ rows, chain }) => {
    globalThis.steps = 0;
    for (const row of rows.toReversed().slice(0, 100)) {
      if (row.accessibleLabel % 2) row.destroy();
      else chain.at(-1).addChild(row).accessibleLabel += '!';
      await new Promise((resolve) => setTimeout(resolve));
    }
    return globalThis.steps;
  });
  assert.ok(steps < 300 * DEPTH, `${steps} steps`);
  await page.getByRole('button', { name: '200!' }).waitFor();
  assert.deepEqual(await labels(), [
    ...Array.from({ length: 200 }, (_, i) => `${i}`),
    ...Array.from({ length: 50 }, (_, i) => `${298 - 2 * i}!`),
  ]);
});
