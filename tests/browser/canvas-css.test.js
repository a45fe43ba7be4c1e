// However CSS fits and places the canvas, pointers and elements are where nodes are seen.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { eventually, hostedTest } from './support/hosted.js';

const VIEW = { viewport: { width: 640, height: 480 } };
const TALL = 'width: 170px; height: 160px';
const EDGES = 'padding: 5px 9px 13px 17px; border: solid gray; border-width: 8px 2px 4px 6px';

// Each has the rules of the canvas, of its parent, and of that one's parent.
const FITS = [
  ...['fill', 'contain', 'none', 'scale-down'].map((fit) => [`${TALL}; object-fit: ${fit}`]),
  ['width: 230px; height: 135px; object-fit: cover'],
  ['width: 400px; height: 260px; object-fit: scale-down'],
  ...['0 0', '20% 90%', '13px -7px', 'right 10px bottom 25%', 'calc(50% - 9px) min(80%, 2em)'].map(
    (position) => [`width: 300px; height: 260px; object-fit: none; object-position: ${position}`],
  ),
  ['width: 400px; height: 160px; object-fit: cover; object-position: left 70%'],
  [`${TALL}; object-fit: contain; object-view-box: inset(10% 20px 5px 5%)`],
  [`${TALL}; ${EDGES}; object-fit: fill`],
  [`${TALL}; ${EDGES}; object-fit: contain; box-sizing: border-box`],
  ['width: 250.6px; height: 90.3px; padding: 3%; object-fit: fill'],
];
const PLACES = [
  [`${EDGES}; zoom: 1.5`],
  [`${EDGES}; zoom: 0.8; transform: translate(20px, 10%) rotate(20deg)`, 'zoom: 1.5'],
  [`${EDGES}; transform: scale(1.5, 0.8)`],
  ['transform: scaleX(-1)'],
  [`${EDGES}; rotate: 90deg; scale: 1.2; translate: 10% 30px; transform-origin: 30% 60%`],
  [`${EDGES}; transform: rotate(150deg) skewX(10deg); transform-box: content-box`],
  ['transform: perspective(300px) rotateY(35deg) rotateX(20deg)'],
  ['transform: rotateY(-40deg)', 'perspective: 300px'],
  ['margin-left: 30px', 'transform: rotate(-25deg) scale(1.3)', 'transform: scaleY(-1)'],
  ['margin: 20px; rotate: 10deg', '', 'transform: perspective(400px) rotateX(40deg)'],
  [
    '',
    'transform: rotateY(30deg)',
    'transform-style: preserve-3d; transform: perspective(500px) rotateX(30deg)',
  ],
  ['position: fixed; left: 50%; top: 50%; transform: translate(-50%, -50%) rotate(5deg)'],
  ['offset-path: path("M 100 50 L 200 90"); offset-distance: 50%'],
  [`${EDGES}; writing-mode: vertical-rl`, 'direction: rtl'],
];

/** The middle and the bounds of the pixels for which `matches(r, g, b)` holds, in CSS pixels. */
async function find(page, matches) {
  const { data, width } = PNG.sync.read(await page.screenshot({ scale: 'css' }));
  const [xs, ys] = [[], []];
  for (let i = 0; i < data.length; i += 4) {
    if (!matches(data[i], data[i + 1], data[i + 2])) continue;
    xs.push((i / 4) % width);
    ys.push(Math.floor(i / 4 / width));
  }
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length + 0.5;
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const box = [x, y, Math.max(...xs) + 1, Math.max(...ys) + 1];
  return { count: xs.length, xs, ys, middle: [mean(xs), mean(ys)], box };
}
const isRed = (r, g, b) => r > 128 && g < 60 && b < 60;
const isBlue = (r, g, b) => b > 128 && g < 60 && r < 60;

function assertNear(actual, expected, tolerance, what) {
  const isNear = expected.every((value, i) => Math.abs(value - actual[i]) <= tolerance);
  assert.ok(isNear, `${what}: ${actual} should be ${expected}`);
}

async function restyle(page, [canvas, inner = '', outer = '']) {
  const rules = `#outer { margin: 110px; width: 300px; ${outer} } #inner { ${inner} }
    canvas { ${canvas.replace(/;|$/g, ' !important;').replace(/^ !important;/, '')} }`;
  await page.evaluate((rules) => {
    globalThis.rules ??= document.head.appendChild(document.createElement('style'));
    globalThis.rules.textContent = rules;
    return t.frames(3);
  }, rules);
}

async function checkCases({ page, mouse, run }, cases) {
  await run(({ hear, scene, renderer, a, b }) => {
    hear(scene, 'pointerdown', ({ target, x, y }) => `${target.name} ${x} ${y}`);
    for (const node of [a, b]) node.accessibleLabel = node.name;
    renderer.start();
  });
  for (const rules of cases) {
    await restyle(page, rules);
    for (const [name, matches, middle] of [
      ['a', isRed, [40, 35]],
      ['b', isBlue, [140, 65]],
    ]) {
      const seen = await find(page, matches);
      await mouse.click(...seen.middle);
      await eventually(async () => assert.equal(await run(({ log }) => log.length), 1));
      const [, , target, ...point] = (await run(({ log }) => log.pop())).split(' ');
      assertNear(point, middle, 1.5, `The click under ${rules}`);
      assert.equal(target, name);
      await eventually(async () => {
        const { x, y, width, height } = await page.getByLabel(name).boundingBox();
        assertNear([x, y, x + width, y + height], seen.box, 2, `The element under ${rules}`);
      });
    }
  }
}

hostedTest('every fit', (tools) => checkCases(tools, FITS), VIEW);
hostedTest('every zoom and transform', (tools) => checkCases(tools, PLACES), VIEW);
hostedTest(
  "the canvas's own size is that of its pixels",
  (tools) =>
    checkCases(
      tools,
      ['none', 'scale-down'].map((fit) => [`width: 380px; height: 260px; object-fit: ${fit}`]),
    ),
  { ...VIEW, deviceScaleFactor: 2 },
);

hostedTest('what CSS crops away cannot be clicked', async ({ page, mouse, run, heard }) => {
  await run(({ hear, a, b, scene }) => [a, b, scene].forEach((node) => hear(node, 'click')));
  await restyle(page, ['width: 80px; height: 100px; padding: 0 60px; object-fit: none']);
  await mouse.click(110 + 40, 110 + 35);
  await mouse.click(110 + 130, 110 + 65);
  await heard('b click', 'scene click');
});

// The focus ring is dark with a white edge, and nothing else on these pages is either.
async function setUpRing({ page, run }) {
  await page.addStyleTag({ content: 'body { background: olive }' });
  await run(({ renderer, a, b }) => {
    renderer.background = 'green';
    for (const node of [a, b]) node.accessibleLabel = node.name;
    for (const node of [a, b]) node.cursor = 'pointer';
    renderer.start();
  });
  await page.getByLabel('b').waitFor();
  const focused = (name) => page.locator(`[aria-label=${name}]:focus`).waitFor();
  const ring = () => find(page, (r, g, b) => Math.max(r, g, b) < 50 || Math.min(r, g, b) > 200);
  return { focused, ring };
}

hostedTest(
  'the focus ring is for the keyboard, as on a button',
  async (tools) => {
    const { page, mouse, run } = tools;
    const { focused, ring } = await setUpRing(tools);
    for (const press of [(x, y) => mouse.click(x, y), (x, y) => page.touchscreen.tap(x, y)]) {
      await press(40, 35);
      await focused('a');
      assert.equal((await ring()).count, 0);
      await page.keyboard.press('ArrowDown');
      assertNear((await ring()).box, [20, 20, 60, 50], 1, 'The ring');
      await page.keyboard.press('Tab');
      await focused('b');
      assertNear((await ring()).box, [120, 50, 160, 80], 1, 'The ring');
      await page.keyboard.press('Shift+Tab');
      assertNear((await ring()).box, [20, 20, 60, 50], 1, 'The ring');
    }

    await run(({ a, b }) => void a.on('click', () => b.focus()));
    await page.touchscreen.tap(40, 35);
    await focused('b');
    assert.equal((await ring()).count, 0);
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Enter');
    await focused('b');
    assertNear((await ring()).box, [120, 50, 160, 80], 1, 'The ring');
  },
  { ...VIEW, hasTouch: true },
);

hostedTest(
  'a tap takes the focus from a text field, as a click does',
  async (tools) => {
    const { page } = tools;
    const { focused } = await setUpRing(tools);
    await page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
    await page.touchscreen.tap(40, 35);
    await focused('a');
    await page.touchscreen.tap(140, 65);
    await page.waitForTimeout(300);
    await focused('b');
  },
  { ...VIEW, hasTouch: true },
);

hostedTest(
  'the focus ring stays inside clips and viewports, and above the canvas',
  async (tools) => {
    const { page, run } = tools;
    const { focused, ring } = await setUpRing(tools);
    const ringIs = (box) => eventually(async () => assertNear((await ring()).box, box, 1, 'Ring'));
    await page.addStyleTag({ content: 'canvas { position: relative; z-index: 5 }' });
    await run((s) => {
      const { q, scene, b } = s;
      s.outer = scene.addChild(new q.ClippingNode({ rect: { width: 145, height: 100 } }));
      s.inner = s.outer.addChild(new q.ClippingNode({ rect: { width: 200, height: 70 } }));
      s.inner.addChild(b);
    });
    for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
    await focused('b');
    await ringIs([120, 50, 145, 70]);
    await run(({ q, inner }) => {
      inner.stencil = new q.LayerColor({ x: 130, y: 55, width: 50, height: 50 });
    });
    await ringIs([130, 55, 145, 80]);

    // A turned clip leaves a triangle, and the ring is cut where its box is outside that.
    await run(({ outer, inner, b }) => {
      outer.rect = null;
      Object.assign(inner, { x: 140, y: 60, rotation: Math.PI / 4 });
      inner.rect = { width: 99, height: 99 };
      Object.assign(b, { ...inner.toLocal(120, 50), rotation: -Math.PI / 4 });
    });
    await eventually(async () => {
      const { xs, ys, count } = await ring();
      assert.ok(count > 60 && xs.every((x, i) => ys[i] + 2 >= 60 + Math.abs(x - 140)));
    });

    await run(({ b }) => void (b.x -= 40));
    await eventually(async () => assert.equal((await ring()).count, 0));
    await run(({ renderer }) => void (renderer.camera.viewport = { width: 45, height: 100 }));
    await page.keyboard.press('Shift+Tab');
    await ringIs([20, 20, 45, 50]);
  },
  VIEW,
);
