import assert from 'node:assert/strict';
import { measureGarbage } from '../../tools/lib/browser.js';
import { pageTest, resultTest, server } from './support/harness.js';
import { readFileSync } from 'node:fs';

server.files.set('/scenes.js', readFileSync(new URL('../bench/scenes.js', import.meta.url)));
const engine = readFileSync(new URL('../bench/engines/quadrille.js', import.meta.url), 'utf8');
server.files.set('/engine.js', engine.replace("'quadrille'", "'/dist/index.js'"));

async function setUp(name) {
  const { SCENES, prepare, drawTextures } = await import('/scenes.js');
  const started = await (await import('/engine.js')).start(512, drawTextures());
  const update = await SCENES[name].build(
    started,
    prepare({ tiles: 1024 ** 2, figures: 50 }[name] ?? 3000),
  );
  started.gl.drawElements = started.gl.drawElementsInstanced = () => {};
  globalThis.allocations = 0;
  globalThis.warmFrames = function warmFrames(count) {
    for (let i = 0; i < count; i++) {
      update();
      started.render();
      globalThis.allocations += started.allocations();
    }
  };
}

/** The least garbage in several spells of frames, since the engine's compilers allocate too. */
async function garbageOf(page, name) {
  await page.evaluate(setUp, name);
  const run = () => page.evaluate(() => globalThis.warmFrames(100));
  // V8 allocates for the first 1,000 calls of each import, and a map uploads on few of its frames.
  await page.evaluate((count) => globalThis.warmFrames(count), name === 'tiles' ? 9000 : 100);
  await page.evaluate(() => (globalThis.allocations = 0));
  let least = Infinity;
  for (let spell = 0; spell < 40 && least > 0; spell++) {
    least = Math.min(
      least,
      await measureGarbage(page, run, (f) => f.functionName === 'warmFrames'),
    );
    if (name === 'churn') break;
  }
  return least;
}

for (const name of [
  'move',
  'attribute',
  'spin',
  'tree',
  'calm',
  'ysort',
  'world',
  'emitter',
  'tiles',
  'meshes',
  'figures',
]) {
  pageTest(`warm frames of "${name}" make no garbage and no allocation`, async (page) => {
    assert.equal(await garbageOf(page, name), 0);
    assert.equal(await page.evaluate(() => globalThis.allocations), 0);
  });
}

pageTest('the measure of garbage sees the sprites that "churn" makes', async (page) => {
  assert.ok((await garbageOf(page, 'churn')) > 100 * 75 * 40);
});

resultTest(
  'what a program drops is freed, and what it can still reach is not',
  async () => {
    const renderer = await t.renderer();
    const kept = (() => {
      for (let i = 0; i < 50; i++) t.box(new q.Node(), 'red');
      renderer.scene.removeChild(t.box(renderer.scene, 'red'));
      renderer.scene.addChild(new q.Sprite({ texture: t.solid('blue').crop(0, 0, 2, 2) })).mark =
        'mine';
      return new q.Node({ x: 5 }).addChild(new q.Node());
    })();
    const later = await Promise.resolve(new q.Node());
    renderer.scene.addChild(later);
    const before = [renderer.stats.liveNodes, renderer.stats.liveTextures];
    for (let i = 0; i < 10; i++) {
      await globalThis.gc({ type: 'major', execution: 'async' });
      await t.frames(1);
    }
    const { liveNodes, liveTextures } = renderer.stats;
    return [
      before,
      liveNodes,
      liveTextures,
      kept.parent.x,
      renderer.scene.children[0].mark,
      t.pixel(renderer, 0, 0),
    ];
  },
  [[106, 52], 5, 1, 5, 'mine', '0,0,255,255'],
);

resultTest(
  'destroying a texture frees it on the GPU at once, in every renderer',
  async () => {
    const renderers = [await t.renderer(), await t.renderer()];
    const texture = t.solid('red');
    const deleted = [];
    renderers.forEach((renderer, i) => {
      const sprite = renderer.scene.addChild(new q.Sprite({ texture }));
      renderer.render();
      sprite.destroy();
      renderer.canvas.getContext('webgl2').deleteTexture = () => deleted.push(i);
    });
    texture.destroy();
    return [deleted, renderers[0].stats.liveTextures];
  },
  [[0, 1], 0],
);
