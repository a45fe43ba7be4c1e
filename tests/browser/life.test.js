// A renderer's life in a page that mounts, lays out and hides it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { launchBrowser } from '../../tools/lib/browser.js';
import { RED, resultTest, server } from './support/harness.js';

resultTest(
  'an abort during start-up rejects, a later one destroys, and neither leaves anything behind',
  async () => {
    const outcomes = [];
    for (const wait of [() => {}, () => q.init(), () => t.frames(5)]) {
      const mount = new AbortController();
      const starting = t.renderer({ signal: mount.signal });
      const outcome = starting.then(
        (renderer) => t.frames(9).then(() => renderer.destroyed),
        (error) => error.name,
      );
      await wait();
      mount.abort();
      outcomes.push(await outcome);
    }
    const canvases = document.querySelectorAll('canvas').length;
    return [outcomes, canvases, (await t.renderer()).stats.liveNodes];
  },
  [['AbortError', /AbortError|true/, true], 0, 1],
);

resultTest(
  'one canvas takes 50 mounts, each awaited or all at once',
  async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    await q.init();
    const texture = t.solid('red');
    const pictures = [];
    const mount = async () => {
      const renderer = await t.renderer({ canvas });
      renderer.scene.addChild(new q.Sprite({ texture }));
      pictures.push(t.pixel(renderer, 1, 1));
      return renderer;
    };
    const unmount = (renderer) => renderer.destroy();
    for (let i = 0; i < 25; i++) unmount(await mount());
    for (let i = 0; i < 24; i++) mount().then(unmount);
    const last = await mount();
    return [pictures.length, [...new Set(pictures)], last.stats.liveNodes, await t.failure(mount)];
  },
  [50, [RED], 2, /^CANVAS_IN_USE/],
);

resultTest(
  "one renderer's loss, resize and end leave another's picture and loop alone",
  async () => {
    const [kept, other] = [await t.renderer({ autoStart: true }), await t.renderer()];
    const texture = t.solid('red');
    for (const { scene } of [kept, other]) {
      scene.addChild(new q.Sprite({ texture }));
      scene.addChild(new q.Label({ text: 'Same', y: 8 }));
    }
    other.render();
    const before = kept.readPixels();
    const gl = kept.canvas.getContext('webgl2');
    let draws = 0;
    gl.drawElements = () => draws++;
    other.scene.children[0].x = 9;
    other.resize(9, 9);
    await t.loseContext(other);
    other.destroy();
    await t.frames(3);
    delete gl.drawElements;
    return [draws, t.difference(kept.readPixels(), before)];
  },
  [0, 0],
);

resultTest(
  'time in a hidden tab does not count, and a pause that nothing tells of counts for little',
  async () => {
    let [next, now] = [null, 0];
    globalThis.requestAnimationFrame = (callback) => ((next = callback), 1);
    const steps = [];
    (await t.renderer({ autoStart: true })).onFrame((seconds) => steps.push(seconds));
    const after = (milliseconds) => next((now += milliseconds));
    [0, 20].forEach(after);
    document.dispatchEvent(new Event('visibilitychange'));
    [60_000, 20, 60_000].forEach(after);
    return steps;
  },
  [0, 0.02, 0, 0.02, 0.25],
);

resultTest(
  'timeScale pauses what the loop steps, and not its callbacks',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const config = { texture: t.solid('red'), emissionRate: 500 };
    const sparks = renderer.scene.addChild(new q.ParticleSystem({ config }));
    let elapsed = 0;
    renderer.onFrame((seconds) => (elapsed += seconds));
    renderer.timeScale = 0;
    await t.frames(5);
    const paused = [sparks.particleCount, elapsed > 0];
    renderer.timeScale = 1;
    await t.frames(5);
    return [...paused, sparks.particleCount > 0];
  },
  [0, true, true],
);

resultTest(
  'a change of layout is drawn before it is painted, with the loop on or off',
  async () => {
    const seen = [];
    for (const autoStart of [true, false]) {
      const parent = document.body.appendChild(document.createElement('div'));
      parent.style.cssText = 'width: 40px; height: 40px';
      const renderer = await q.createRenderer({ parent, background: 'red', autoStart });
      renderer.render();
      await t.frames(2);
      // Observers are called in the order made, and painting follows the last.
      const painting = new Promise((resolve) => {
        new ResizeObserver(() => {
          const { canvas } = renderer;
          const copy = t.canvas(70, 1, (context) => context.drawImage(canvas, 0, 0));
          const color = copy.getContext('2d').getImageData(69, 0, 1, 1).data.join();
          setTimeout(resolve, 0, [canvas.width, color]);
        }).observe(renderer.canvas);
      });
      parent.style.width = '70px';
      seen.push(await painting);
    }
    return seen;
  },
  [
    [70, RED],
    [70, RED],
  ],
);

async function showStripes() {
  const parent = document.body.appendChild(document.createElement('div'));
  parent.style.cssText = 'margin: 10.3px; width: 101.3px; height: 33.3px';
  const renderer = await q.createRenderer({ parent });
  const texture = t.art('wk'.repeat(150), 'kw'.repeat(150));
  for (let row = 0; row < 40; row++) {
    const scale = 1 / renderer.resolution;
    renderer.scene.addChild(new q.Sprite({ texture, scale, y: 2 * row * scale }));
  }
  await t.frames(3);
  return renderer.canvas.width * renderer.canvas.height;
}

for (const ratio of [1, 1.5, 2]) {
  // A real ratio, as an emulated one lays the page out as if it were 1.
  test(`at a ratio of ${ratio}, a canvas between pixels shows each of its own on one`, async () => {
    const browser = await launchBrowser([`--force-device-scale-factor=${ratio}`]);
    try {
      const page = await browser.newPage({ viewport: null });
      await page.goto(`${server.origin}/test.html`);
      await page.evaluate(() => (document.documentElement.style.background = 'red'));
      const pixels = await page.evaluate(showStripes);
      const devtools = await page.context().newCDPSession(page);
      const shot = await devtools.send('Page.captureScreenshot');
      const { data } = PNG.sync.read(Buffer.from(shot.data, 'base64'));
      const counts = {};
      for (const color of new Uint32Array(new Uint8Array(data).buffer))
        counts[color.toString(16)] = (counts[color.toString(16)] ?? 0) + 1;
      assert.deepEqual(Object.keys(counts).sort(), ['ff000000', 'ff0000ff', 'ffffffff']);
      assert.equal(counts.ff000000 + counts.ffffffff, pixels);
    } finally {
      await browser.close();
    }
  });
}
