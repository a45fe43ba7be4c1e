import assert from 'node:assert/strict';
import { measureGarbage } from '../../tools/lib/browser.js';
import { pageTest, resultTest, server } from './support/harness.js';
import { readFileSync } from 'node:fs';

for (const file of [
  'scenes.js',
  'shape-scenes.js',
  'spine-scenes.js',
  'svg-scenes.js',
  'text-scenes.js',
  'feature-scenes.js',
  'engines/quadrille-features.js',
  'engines/quadrille.js',
  'engines/path-shapes.js',
]) {
  const source = readFileSync(new URL(`../bench/${file}`, import.meta.url), 'utf8');
  server.files.set(`/${file}`, source.replaceAll("'quadrille'", "'/dist/index.js'"));
}

const SPELL = 200;
const CLEAN_FRAMES = 1000;
const MOST_FRAMES = 8000;

/** With `litterEvery`, one frame in so many makes one small object. */
async function setUp({ name, litterEvery = 0 }) {
  const { SCENES, prepare, drawTextures } = await import('/scenes.js');
  const started = await (await import('/engines/quadrille.js')).start(512, drawTextures());
  // Numbers given as numbers, in outlines; known Arabic and Japanese; and a typewriter.
  const counters = async () => {
    const { Label } = await import('/dist/index.js');
    const add = (properties) => started.addGroup(9, 9).addChild(new Label(properties));
    const [score, words] = [add({ stroke: { width: 3 } }), add({ maxWidth: 60 })];
    const story = add({ markup: 'A <b>fine</b> story, <u>told</u> slowly.' });
    const texts = ['النقاط: 12 نقطة', '宝剣を手に入れた。', 'النقاط: 907', 'office hours'];
    let frame = 0;
    return () => {
      score.text = ++frame % 700;
      words.text = texts[frame % 4];
      story.visibleCharacters = frame % 30;
    };
  };
  const update = await (SCENES[name]?.build ?? counters)(
    started,
    prepare({ tiles: 1024 ** 2, figures: 50, small: 300, panels: 300, list: 300 }[name] ?? 3000),
  );
  started.gl.drawElements = started.gl.drawElementsInstanced = () => {};
  globalThis.allocations = 0;
  let frame = 0;
  globalThis.warmFrames = function warmFrames(count) {
    for (let i = 0; i < count; i++) {
      if (litterEvery > 0 && ++frame % litterEvery === 0) globalThis.litter = { frame };
      update();
      started.render();
      globalThis.allocations += started.allocations();
    }
  };
}

async function warmUp(page, scene) {
  await page.evaluate(setUp, scene);
  // V8 allocates for the first 1,000 calls of each import, and a map uploads on few of its frames.
  await page.evaluate(
    (count) => globalThis.warmFrames(count),
    scene.name === 'tiles' ? 9000 : 1000,
  );
  await page.evaluate(() => (globalThis.allocations = 0));
}

/**
 * The bytes of garbage in one spell. The gaps between samples are random, with `interval` as their
 * mean. At 4 bytes, one small object in about fifty would go unseen.
 */
function garbageOfSpell(page, interval = 1) {
  const run = () => page.evaluate((count) => globalThis.warmFrames(count), SPELL);
  return measureGarbage(page, run, (f) => f.functionName === 'warmFrames', interval);
}

/**
 * Looks for CLEAN_FRAMES in a row with no garbage. V8's compilers allocate too, but they finish,
 * whereas garbage that keeps coming back breaks every run. Returns null if it finds them, and
 * otherwise the bytes of each spell. A spell of `allowed` bytes counts as clean.
 */
async function lastingGarbage(page, allowed = 0) {
  const spells = [];
  for (let clean = 0; clean < CLEAN_FRAMES; clean = spells.at(-1) <= allowed ? clean + SPELL : 0) {
    if (clean === 0 && spells.length * SPELL >= MOST_FRAMES) return spells;
    spells.push(await garbageOfSpell(page));
  }
  return null;
}

for (const name of [
  'move',
  'bulk',
  'crowd',
  'attribute',
  'fade',
  'spin',
  'tree',
  'calm',
  'ysort',
  'world',
  'toggle',
  'flipbook',
  'panels',
  'small',
  'list',
  'counters',
  'emitter',
  'tiles',
  'meshes',
  'figures',
  'graph',
  'cards',
  'board',
  'rings',
]) {
  pageTest(`warm frames of "${name}" make no garbage and no allocation`, async (page) => {
    await warmUp(page, { name });
    const garbage = await lastingGarbage(page);
    assert.equal(garbage, null, `Bytes in each ${SPELL} frames: ${garbage}`);
    assert.equal(await page.evaluate(() => globalThis.allocations), 0);
  });
}

// V8 may compile the scene's loop before it has seen enough of the one moveTo to inline it. The
// scene then boxes that call's fraction, which takes 12 bytes.
pageTest(
  'warm frames of "chart" box at most one of their 6,000 numbers, and allocate nothing',
  async (page) => {
    await warmUp(page, { name: 'chart' });
    assert.equal(await lastingGarbage(page, SPELL * 16), null);
    assert.equal(await page.evaluate(() => globalThis.allocations), 0);
  },
);

pageTest('the measure of garbage sees the sprites that "churn" makes', async (page) => {
  await warmUp(page, { name: 'churn' });
  assert.ok((await garbageOfSpell(page, 256)) > SPELL * 75 * 40);
});

for (const litterEvery of [50, 450]) {
  pageTest(`the measure of garbage sees one object in ${litterEvery} frames`, async (page) => {
    await warmUp(page, { name: 'small', litterEvery });
    assert.notEqual(await lastingGarbage(page), null);
  });
}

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
