import assert from 'node:assert/strict';
import { BLUE, CLEAR, pageTest, RED, resultTest } from './support/harness.js';

resultTest(
  'the canvas follows its parent, at the pixel ratio, until it is given a size',
  async () => {
    document.body.innerHTML = '<div id="game" style="width: 100px; height: 60px"></div>';
    const parent = document.querySelector('#game');
    const renderer = await q.createRenderer({ parent: '#game' });
    t.box(renderer.scene, 'red', { x: 10 });
    const size = () =>
      [renderer.width, renderer.height, renderer.canvas.width, renderer.canvas.height].join();
    const seen = [size(), t.pixel(renderer, 19, 0), t.pixel(renderer, 20, 0)];
    parent.style.width = '50px';
    seen.push(await t.event(renderer, 'resize'), size());
    renderer.resize(30, 20);
    parent.style.width = '200px';
    await t.frames(3);
    return [...seen, size(), renderer.canvas.clientWidth];
  },
  [
    '100,60,200,120',
    CLEAR,
    RED,
    { width: 50, height: 60, resolution: 2 },
    '50,60,100,120',
    '30,20,60,40',
    30,
  ],
  { deviceScaleFactor: 2 },
);

resultTest(
  'a canvas that CSS does not size stays as it is, and a parent with no height gets one',
  async () => {
    document.body.innerHTML = `<canvas id="bare" width="40" height="30"></canvas>
      <canvas id="wide" width="40" height="20" style="width: 100px"></canvas>
      <div id="empty" style="width: 160px"></div>
      <div id="hidden" style="display: none; width: 20px; height: 10px"></div>`;
    const options = [
      { canvas: '#bare' },
      { canvas: '#wide' },
      { parent: '#empty' },
      { parent: '#hidden' },
    ];
    const renderers = await Promise.all(options.map((each) => q.createRenderer(each)));
    await t.frames(2);
    document.querySelector('#hidden').style.display = 'block';
    await t.frames(6);
    return renderers.map(({ width, height, canvas }) => `${width} ${height} ${canvas.width}`);
  },
  ['40 30 80', '100 50 200', '160 90 320', '20 10 40'],
  { deviceScaleFactor: 2 },
);

pageTest('the resolution follows a change of the pixel ratio', async (page) => {
  await page.evaluate(async () => (globalThis.renderer = await t.renderer({ autoStart: true })));
  const devtools = await page.context().newCDPSession(page);
  const metrics = { width: 500, height: 500, deviceScaleFactor: 3, mobile: false };
  await devtools.send('Emulation.setDeviceMetricsOverride', metrics);
  await page.waitForFunction(() => globalThis.renderer.resolution === 3);
  assert.equal(await page.evaluate(() => globalThis.renderer.readPixels().width), 96);
});

resultTest(
  'the loop calls back on every frame, and draws only after a change',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const sprite = t.box(renderer.scene, 'red');
    const gl = renderer.canvas.getContext('webgl2');
    const draws = [];
    const drawElements = gl.drawElements.bind(gl);
    gl.drawElements = (...args) => {
      draws.push(args[2] === gl.UNSIGNED_SHORT && args[1]);
      drawElements(...args);
    };
    const steps = [];
    const unsubscribe = renderer.onFrame((seconds) => steps.push(seconds));
    await t.frames(5);
    sprite.x = 1;
    await t.frames(5);
    renderer.stop();
    sprite.x = 2;
    await t.frames(3);
    const stopped = [steps.length, draws.length, renderer.running];
    unsubscribe();
    renderer.start();
    await t.frames(3);
    return [stopped, steps.length, draws, steps[0], steps.slice(1).every((s) => s > 0 && s < 5)];
  },
  [[10, 2, false], 10, [6, 6, 6], 0, true],
);

resultTest(
  'readPixels has the top row first and straight alpha, and stats count the frame',
  async () => {
    const renderer = await t.renderer({ background: 'rgb(0 0 255 / 20%)' });
    t.box(renderer.scene, 'red');
    const image = renderer.readPixels();
    renderer.render();
    const stats = { ...renderer.stats };
    renderer.background = null;
    return [t.pixel(image, 0, 0), t.pixel(image, 0, 31), t.pixel(renderer, 0, 31), stats];
  },
  [
    RED,
    '0,0,255,51',
    CLEAR,
    {
      drawCalls: 1,
      quads: 1,
      uploadedBytes: 0,
      glyphBytes: 0,
      allocations: 0,
      liveNodes: 2,
      liveTextures: 1,
    },
  ],
);

resultTest(
  'a lost context comes back with the same picture, any number of times',
  async () => {
    const renderer = await t.renderer({ background: '#123' });
    const textures = ['red', 'gold', 'blue'].map((color) => t.solid(color));
    for (let i = 0; i < 20_000; i++) {
      renderer.scene.addChild(
        new q.Sprite({ texture: textures[i % 3], x: i % 29, y: i % 23, rotation: i }),
      );
    }
    const before = renderer.readPixels();
    const extension = renderer.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const seen = [];
    for (let i = 0; i < 4; i++) {
      extension.loseContext();
      renderer.render();
      await t.event(renderer, 'contextlost');
      renderer.render();
      const whileLost = await t.failure(() => renderer.readPixels());
      // What is on the canvas by itself, with the loop off and no call to draw.
      const shown = new Promise((resolve) => {
        renderer.on('contextrestored', () =>
          resolve(t.canvas(32, 32, (c) => c.drawImage(renderer.canvas, 0, 0))),
        );
      });
      extension.restoreContext();
      seen.push([
        whileLost,
        t.difference((await shown).getContext('2d').getImageData(0, 0, 32, 32), before),
      ]);
    }
    return seen;
  },
  Array(4).fill([/^CONTEXT_LOST/, 0]),
);

resultTest(
  'changes made while the context is lost are drawn after it',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const old = t.box(renderer.scene, 'red');
    await t.frames(2);
    const extension = renderer.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    extension.loseContext();
    await t.event(renderer, 'contextlost');
    old.texture.destroy();
    old.destroy();
    renderer.resize(64, 64);
    t.box(renderer.scene, 'blue', { x: 60, y: 60 });
    await t.frames(2);
    extension.restoreContext();
    await t.event(renderer, 'contextrestored');
    return [t.pixel(renderer, 0, 0), t.pixel(renderer, 63, 63)];
  },
  [CLEAR, BLUE],
);

resultTest(
  'renderers share textures and pass nodes to each other',
  async () => {
    const first = await t.renderer();
    const second = await t.renderer({ canvas: new OffscreenCanvas(1, 1) });
    const sprite = t.box(first.scene, 'red');
    second.scene.addChild(new q.Sprite({ texture: sprite.texture, x: 8 }));
    const seen = [t.pixel(first, 0, 0), t.pixel(second, 8, 0)];
    second.scene.addChild(sprite);
    seen.push(t.pixel(first, 0, 0));
    first.destroy();
    return [...seen, t.pixel(second, 0, 0)];
  },
  [RED, RED, CLEAR, RED],
);

resultTest(
  'destroy frees the scene and the context, spares textures, and is safe in a callback',
  async () => {
    const keeper = await t.renderer();
    const { texture } = t.box(keeper.scene, 'red');
    let renderer, sprite;
    for (let i = 0; i < 24; i++) {
      renderer = await t.renderer({ autoStart: true });
      sprite = renderer.scene.addChild(new q.Sprite({ texture }));
      renderer.render();
      renderer.onFrame(() => renderer.destroy());
      renderer.onFrame(() => sprite.x++);
      await t.frames(2);
    }
    renderer.destroy();
    const canvases = document.querySelectorAll('canvas').length;
    return [
      sprite.destroyed,
      keeper.stats.liveNodes,
      canvases,
      t.pixel(keeper, 0, 0),
      await t.failure(() => renderer.render()),
    ];
  },
  [true, 2, 1, RED, /^RENDERER_DESTROYED/],
);

resultTest(
  'a canvas has one renderer at a time, and can be used again at once',
  async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    const seen = [];
    for (let i = 0; i < 3; i++) {
      const renderer = await q.createRenderer({ canvas });
      t.box(renderer.scene, 'red');
      seen.push([
        renderer.width,
        t.pixel(renderer, 0, 0),
        await t.failure(() => q.createRenderer({ canvas })),
      ]);
      renderer.destroy();
    }
    return [seen, canvas.isConnected];
  },
  [Array(3).fill([300, RED, /^CANVAS_IN_USE/]), true],
  { deviceScaleFactor: 2 },
);

resultTest(
  'antialias smooths a rotated edge',
  async () => {
    const partlyCovered = async (antialias) => {
      const renderer = await t.renderer({ antialias });
      t.box(renderer.scene, 'red', { x: 16, scale: 5, rotation: 0.5 });
      return renderer.readPixels().data.some((value, i) => i % 4 === 3 && value > 0 && value < 255);
    };
    return [await partlyCovered(false), await partlyCovered(true)];
  },
  [false, true],
);

resultTest(
  'the canvas fills its parent in common layouts, and never enlarges it',
  async () => {
    const frame = 'width: 640px; height: 200px';
    document.body.innerHTML = `
      <div style="${frame}; display: flex; flex-direction: column"><p style="height: 50px; margin: 0"></p><main style="flex: 1"></main></div>
      <div style="${frame}; display: grid; grid-template-rows: 50px 1fr"><p></p><main></main></div>
      <main style="width: 160px; min-height: 150px"></main>
      <main style="width: 640px; max-height: 150px"></main>
      <main style="${frame}; box-sizing: border-box; padding: 20px; border: 5px solid"></main>
      <canvas width="40" height="30" style="box-sizing: border-box; border: 10px solid"></canvas>`;
    const options = [...document.querySelectorAll('main')].map((parent) => ({ parent }));
    const renderers = await Promise.all(
      [...options, { canvas: 'body > canvas' }].map((each) => q.createRenderer(each)),
    );
    const sizes = async () => (await t.frames(4), renderers.map((r) => `${r.width} ${r.height}`));
    const before = await sizes();
    for (const layout of document.querySelectorAll('div')) layout.style.height = '100px';
    return [before, (await sizes()).slice(0, 2)];
  },
  [
    ['640 150', '640 150', '160 150', '640 150', '590 150', '40 30'],
    ['640 50', '640 50'],
  ],
);

resultTest(
  'the canvas stays inside a parent that centres it, or that has a toolbar',
  async () => {
    const bar = '<p style="height: 40px; margin: 0; flex: none"></p>';
    const column = 'display: flex; flex-direction: column';
    const layouts = [
      [`${column}; justify-content: center`, ''],
      ['display: grid; align-content: center; position: relative', ''],
      [column, bar],
      ['', bar],
    ];
    const boxes = [];
    for (const [style, inside] of layouts) {
      const frame = 'width: 90px; height: 100px; border: 3px solid; padding: 7px';
      document.body.innerHTML = `<main style="${frame}; ${style}">${inside}</main>`;
      const renderer = await q.createRenderer({ parent: 'main' });
      await t.frames(2);
      const { top, bottom } = renderer.canvas.getBoundingClientRect();
      boxes.push(`${top} ${bottom}`);
      renderer.destroy();
    }
    return boxes;
  },
  ['10 110', '10 110', '50 110', '50 110'],
);
