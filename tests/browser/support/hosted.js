// Tests that run twice: with the renderer on the page, and with it in a worker.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { pageTest, server } from './harness.js';

/** A black scene of 200 by 100, with a red box `a` at 20, 20 and a blue box `b` at 120, 50. */
async function fill(renderer) {
  const q = await import('/dist/index.js');
  const { scene } = renderer;
  const box = (name, color, x, y) =>
    scene.addChild(new q.LayerColor({ name, color, x, y, width: 40, height: 30 }));
  const [a, b] = [box('a', 'red', 20, 20), box('b', 'blue', 120, 50)];
  scene.name = 'scene';
  const log = [];
  const hear = (node, types, say = () => '') => {
    for (const type of types.split(' '))
      node.on(type, (event) => log.push(`${node.name} ${type} ${say(event)}`.trim()));
  };
  renderer.resize(200, 100);
  renderer.render();
  globalThis.s = { q, renderer, scene, a, b, log, hear };
}

const OPTIONS = JSON.stringify({ background: 'black', autoStart: false });
server.files.set(
  '/hosted.js',
  `import { createWorkerRenderer } from '/dist/worker.js';
  await (${fill})(await createWorkerRenderer(${OPTIONS}));
  postMessage('ready');`,
);

/** Each starts the scene on the page's canvas, and returns what can evaluate code beside it. */
const HOSTS = {
  async 'on the page'(page) {
    const options = `{ ...${OPTIONS}, canvas: document.querySelector('canvas') }`;
    await page.evaluate(`q.createRenderer(${options}).then(${fill})`);
    return page;
  },
  async 'in a worker'(page) {
    await page.evaluate(async () => {
      const { connectWorker } = await import('/dist/page.js');
      const worker = new Worker('/hosted.js', { type: 'module' });
      connectWorker(document.querySelector('canvas'), worker);
      await new Promise((resolve) => (worker.onmessage = resolve));
    });
    return page.workers()[0];
  },
};

/** Calls `check` until it passes, and fails as it does if it never has. */
export async function eventually(check) {
  for (let tries = 0; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (tries === 40) throw error;
      await setTimeout(100);
    }
  }
}

/** The canvas is in `#outer > #inner`. `run(action)` calls `action` with the scene's parts. */
export function hostedTest(name, body, options) {
  for (const [where, host] of Object.entries(HOSTS)) {
    const test = async (page) => {
      await page.evaluate(() => {
        document.body.innerHTML = `<section id="outer"><section id="inner"><canvas
          style="width: 200px; height: 100px"></canvas></section></section>`;
      });
      const context = await host(page);
      const run = (action) => context.evaluate(`(${action})(s)`);
      const heard = async (...expected) => {
        await eventually(async () => assert.deepEqual(await run(({ log }) => log), expected));
        await run(({ log }) => void log.splice(0));
      };
      await body({ page, mouse: page.mouse, run, heard });
    };
    pageTest(`${name}, ${where}`, test, options);
  }
}
