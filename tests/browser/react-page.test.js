// quadrille/react in a page: real input, a render on a server, and its types.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { Sprite, Stage, useAsset } from 'quadrille/react';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { root } from '../../tools/lib/shell.js';
import { reactPageTest, reactTest, serveReact } from './support/react-tests.js';

/** Shows a box that logs its events, drags, and counts clicks in its state. */
async function showBox() {
  const { h } = r;
  const log = (globalThis.log = []);
  const note = (who) => (event) => log.push(`${who} ${event.type} ${event.pointerType}`.trim());
  function Box() {
    const [clicks, setClicks] = r.useState(0);
    const [x, setX] = r.useState(0);
    const onPointerDown = (event) => event.currentTarget.setPointerCapture(event.pointerId);
    const onPointerMove = ({ currentTarget, pointerId, x }) =>
      currentTarget.hasPointerCapture(pointerId) && setX(x - 10);
    // A stale handler, or an update that waited past the next click, would miscount.
    const onClick = clicks < 3 ? () => setClicks(clicks + 1) : undefined;
    const onDoubleClick = note('box');
    const onContextMenu = (event) => (event.preventDefault(), log.push('menu'));
    const handlers = { onPointerDown, onPointerMove, onClick, onDoubleClick, onContextMenu };
    return r.dot('red', { name: String(clicks), x, width: 20, height: 20, ...handlers });
  }
  const onError = (error) => log.push(error.message);
  const { show, scene } = await r.stage({
    width: 200,
    height: 100,
    onPointerUp: note('stage'),
    onError,
  });
  const fail = () => {
    throw new Error('on purpose');
  };
  show(h(r.Node, null, h(Box), r.dot('blue', { y: 80, width: 20, height: 20, onClick: fail })));
  globalThis.box = scene.children[0].children[0];
}

const OLDEST = await serveReact('oldest-react', {
  react: 'react-19.0',
  'react-dom': 'react-dom-19.0',
});

const takeLog = (page) => page.evaluate(() => globalThis.log.splice(0));

reactPageTest('a click sees the state that its own pointerup has set', async (page) => {
  await page.evaluate(async () => {
    function Counter() {
      const [count, setCount] = r.useState(0);
      const add = () => setCount(count + 1);
      return r.dot('red', {
        name: `${count}`,
        width: 20,
        height: 20,
        onPointerUp: add,
        onClick: add,
      });
    }
    const { show, scene } = await r.stage({ width: 200, height: 100 });
    show(r.h(Counter));
    globalThis.box = scene.children[0];
  });
  await page.mouse.click(10, 10);
  assert.equal(await page.evaluate(() => globalThis.box.name), '2');
});

reactPageTest('event props hear a mouse, with the latest handler', async (page) => {
  const { mouse } = page;
  await page.evaluate(showBox);
  await mouse.dblclick(10, 10);
  assert.equal(await page.evaluate(() => globalThis.box.name), '2');
  const up = 'stage pointerup mouse';
  assert.deepEqual(await takeLog(page), [up, up, 'box dblclick']);
  for (let i = 0; i < 2; i++) await mouse.click(10, 10);
  assert.equal(await page.evaluate(() => globalThis.box.name), '3');
  await takeLog(page);
  await mouse.click(10, 10, { button: 'right' });
  assert.deepEqual((await takeLog(page)).sort(), ['menu', up]);
  await mouse.down();
  await mouse.move(150, 10, { steps: 3 });
  await page.waitForFunction(() => globalThis.box.x === 140);
  await mouse.up();
  await takeLog(page);
  await mouse.click(90, 50);
  await mouse.click(10, 90);
  assert.deepEqual(await takeLog(page), [up, up, 'on purpose']);
});

reactPageTest(
  'event props hear a finger',
  async (page) => {
    await page.evaluate(showBox);
    await page.touchscreen.tap(10, 10);
    await page.waitForFunction(() => globalThis.box.name === '1');
    assert.deepEqual(await takeLog(page), ['stage pointerup touch']);
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x: 10, y: 10 });
    for (const x of [40, 80, 120]) await touch('touchMove', { x, y: 10 });
    await touch('touchEnd');
    await page.waitForFunction(() => globalThis.box.x === 110);
  },
  { hasTouch: true },
);

reactPageTest('PanZoom follows its props, and stops when it unmounts', async (page) => {
  const { mouse } = page;
  await page.evaluate(async () => {
    const { show, renderer } = await r.stage({ width: 200, height: 100 });
    const state = { camera: renderer.camera, ref: r.createRef(), changes: 0 };
    const usual = { ref: state.ref, inertia: false, onChange: () => state.changes++ };
    const set = (props) => show(props && r.h(r.PanZoom, { ...usual, ...props }));
    globalThis.view = Object.assign(state, { set });
  });
  const dragWith = async (props) => {
    await page.evaluate((given) => globalThis.view.set(given), props);
    await mouse.move(100, 50);
    await mouse.down();
    await mouse.move(80, 50, { steps: 2 });
    await mouse.up();
    return page.evaluate(() => Math.round(globalThis.view.camera.x));
  };
  const places = [];
  for (const props of [{ drag: true }, { drag: false }, {}, null])
    places.push(await dragWith(props));
  assert.deepEqual(places, [20, 20, 40, 40]);
  await page.evaluate(() => globalThis.view.set({ maxZoom: 2 }));
  await mouse.wheel(0, -2000);
  await page.waitForFunction(() => globalThis.view.camera.zoom === 2);
  const read = () => [
    globalThis.view.changes > 2,
    globalThis.view.ref.current instanceof q.PanZoom,
  ];
  assert.deepEqual(await page.evaluate(read), [true, true]);
});

reactPageTest('a ScrollView orders its children, and reports the wheel', async (page) => {
  const rows = await page.evaluate(async () => {
    const { show, renderer } = await r.stage({ width: 100, height: 100, autoStart: true });
    const onScroll = () => (globalThis.hasScrolled = true);
    const size = { width: 100, height: 300 };
    return [
      ['red', 'blue'],
      ['blue', 'red'],
    ].map((names) => {
      const children = names.map((name) => r.dot(name, { key: name, ...size }));
      show(r.h(r.ScrollView, { onScroll }, children));
      return t.row(renderer, 0, 1);
    });
  });
  assert.deepEqual(rows, ['b', 'r']);
  await page.mouse.move(50, 50);
  await page.mouse.wheel(0, 40);
  await page.waitForFunction(() => globalThis.hasScrolled);
});

reactPageTest("a DomNode's field has the scene's contexts, and keeps its caret", async (page) => {
  await page.evaluate(async () => {
    const { h } = r;
    const Hint = r.createContext('');
    const Input = (props) => h('input', { ...props, placeholder: r.use(Hint) });
    function Field() {
      const [value, setValue] = r.useState('');
      const onChange = ({ target }) => setValue(target.value);
      const field = h(r.DomNode, { x: 30, y: 20, autoFocus: true }, h(Input, { value, onChange }));
      return h(Hint, { value: 'Name' }, h(r.Label, null, value), field);
    }
    const strict = (tree) => h(r.StrictMode, null, tree);
    globalThis.made = await r.stage({ width: 300, height: 100, autoStart: true }, strict);
    globalThis.made.show(h(Field));
  });
  const field = page.locator('input[placeholder=Name]:focus');
  const { x, y } = await field.boundingBox();
  assert.deepEqual([x, y], [30, 20]);
  await page.keyboard.type('ad');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('bc');
  assert.equal(await field.inputValue(), 'abcd');
  assert.equal(await page.evaluate(() => globalThis.made.scene.children[0].text), 'abcd');
  await page.evaluate(() => globalThis.made.show(null));
  assert.equal(await page.locator('input').count(), 0);
});

reactPageTest(
  'a server renders the fallback and no scene, and the page hydrates it',
  async (page) => {
    const Hero = () => createElement(Sprite, { texture: useAsset('hero.png') });
    const props = { width: 4, height: 4, fallback: 'Loading' };
    const html = renderToString(createElement(Stage, props, createElement(Hero)));
    assert.match(html, /^<div[^>]*><div[^>]*>Loading<\/div><\/div>$/);
    assert.match(html, /min-height:4px/);
    const hydrate = async ([html, props]) => {
      const element = document.body.appendChild(document.createElement('main'));
      element.innerHTML = html;
      const [served, ref] = [element.firstChild, r.createRef()];
      r.hydrateRoot(
        element,
        r.h(
          r.Stage,
          { ...props, ref },
          r.h(() => r.dot('red')),
        ),
      );
      await r.until(() => ref.current);
      return [
        t.row(ref.current, 0, 2),
        ref.current.canvas.parentElement === served,
        element.textContent,
      ];
    };
    assert.deepEqual(await page.evaluate(hydrate, [html, props]), ['r.', true, '']);
  },
);

reactTest(
  'React 19.0 renders a scene, with contexts and transitions',
  async () => {
    const Tint = r.createContext('black');
    const { show, renderer } = await r.stage({}, (tree) => r.h(Tint, { value: 'red' }, tree));
    function Mover() {
      const [[x, setX], [y, setY]] = [r.useState(0), r.useState(0)];
      const [, start] = r.useTransition();
      r.useEffect(() => {
        r.startTransition(() => setX(1));
        start(async () => setY(1));
      }, [start]);
      return r.dot(r.use(Tint), { x, y });
    }
    show(r.h(Mover));
    await r.until(() => t.row(renderer, 1, 2) === '.r');
    return r.version;
  },
  '19.0.0',
  { bundle: OLDEST },
);

test('an older React is refused by name', async () => {
  const contents = 'module.exports = { version: "18.3.1", createContext() {} };';
  const setup = ({ onLoad }) =>
    onLoad({ filter: /node_modules.react.index/ }, () => ({ contents }));
  const { outputFiles } = await build({
    entryPoints: [join(root, 'dist', 'modules', 'quadrille', 'react', 'host.js')],
    plugins: [{ name: 'older-react', setup }],
    external: ['node:*'],
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
  });
  const script = `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`;
  await assert.rejects(import(script), { code: 'REACT_VERSION', message: /19.*has 18\.3\.1/ });
});

test('props, events and refs have the types of their classes', () => {
  const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  const file = join(root, 'tests', 'browser', 'support', 'react-types.tsx');
  const args = [tsc, ...options, '--jsx', 'react-jsx', '--typeRoots', 'none', file];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  assert.deepEqual({ status, stdout }, { status: 0, stdout: '' });
});
