// The work that Spine figures cost a frame, counted.
import assert from 'node:assert/strict';
import { measureGarbage } from '../../tools/lib/browser.js';
import { put } from './support/files.js';
import { assertLike } from './support/harness.js';
import { blocksAtlas, exported, skeleton, square } from './support/spine-fixtures.js';
import { spineTest } from './support/spine-reference.js';

const costTest = (name, action, expected) =>
  spineTest(name, '4.3', async (page) => assertLike(await page.evaluate(action), expected));

costTest(
  'figures batch with each other and with sprites, and additive slots do on an opaque canvas',
  async () => {
    const seen = [];
    for (const background of ['black', undefined]) {
      const [view, , data] = await t.stage('glowing', {}, { background });
      for (let i = 0; i < 3; i++) {
        t.box(view.scene, 'lime', { y: 30 });
        view.scene.addChild(new (i ? t.Spine : t.BakedSpine)({ data, y: 32 }));
      }
      seen.push([t.pixel(view, 1, 30), view.stats.drawCalls]);
    }
    return seen;
  },
  [
    ['255,0,255,255', 1],
    ['255,0,255,255', 8],
  ],
);

const PAGES = 40;
put({
  'pages.atlas': blocksAtlas(PAGES),
  'pages.json': exported(
    '4.3',
    skeleton(Array.from({ length: PAGES }, (_, i) => [`slot${i}`, square(`page${i}`, i)])),
  ),
});
costTest(
  'a figure may have more pages than a draw has textures',
  async () => {
    const view = await t.renderer({ width: 160 });
    view.scene.addChild(new t.Spine({ data: await t.loadSpine('/art/pages.json'), y: 32 }));
    return [t.row(view, 30, 160), view.stats.drawCalls];
  },
  ['rrrrgggg'.repeat(PAGES / 2), 3],
);

spineTest(
  'a crowd is one draw, uploads a word a figure, and has the same picture',
  '4.3',
  async (page) => {
    const count = 600;
    const { stats, difference, picked } = await page.evaluate(async (length) => {
      const view = await t.renderer({ width: 256, height: 256, background: 'black' });
      const data = await t.loadSpine('/art/fox.json');
      const { whole } = t.seeded(5);
      const crowd = Array.from({ length }, (_, i) => {
        if (i % 50 === 0) t.box(view.scene, 'lime', { x: whole(256), y: whole(256), scale: 4 });
        const place = { x: whole(256), y: whole(256), scale: 0.1, time: whole(60) / 60 };
        return view.scene.addChild(
          new t.BakedSpine({ data, skin: 'jade', animation: 'walk', ...place }),
        );
      });
      for (let i = 0; i < 3; i++) {
        view.advance(1 / 30);
        view.render();
      }
      const { drawCalls, uploadedBytes, allocations } = view.stats;
      const together = view.readPixels();
      const last = crowd.at(-1);
      const isPicked = view.pick(last.x, last.y - 9) === last;
      // A change of mask ends a draw, so that none is long enough to be drawn as instances.
      crowd.forEach((figure, i) => (figure.cullingMask = i % 100 === 0 ? 3 : 1));
      const apart = t.difference(together, view.readPixels());
      return {
        stats: { drawCalls, uploadedBytes, allocations },
        difference: apart,
        picked: isPicked,
      };
    }, count);
    assert.deepEqual([stats.drawCalls, stats.allocations, difference, picked], [1, 0, 0, true]);
    assert.ok(stats.uploadedBytes < 12 * count, `${stats.uploadedBytes} bytes`);
  },
);

costTest(
  'a figure that is still or out of view uploads nothing, and is right when it comes back',
  async () => {
    const [view, hero] = await t.stage('walker');
    const cost = (seconds) => {
      view.advance(seconds);
      view.render();
      return [view.stats.drawCalls, view.stats.uploadedBytes > 0];
    };
    cost(0);
    const seen = [cost(0.25)];
    hero.play('go');
    seen.push(cost(0.25));
    view.camera.x += 500;
    cost(0.125);
    seen.push(cost(0.125));
    view.camera.x -= 500;
    seen.push(t.squares(view));
    hero.x = -200;
    hero.play('leap');
    cost(0);
    seen.push(cost(0.25), cost(0.25), t.squares(view));
    return seen;
  },
  [[1, false], [1, true], [0, false], '..r....g', [0, false], [1, true], 'r.......'],
);

costTest(
  'without poseOffscreen, a figure out of view is placed four times a second, and its events come',
  async () => {
    const [view, hero] = await t.stage('walker', { animation: 'go', poseOffscreen: false });
    let [poses, events] = [0, 0];
    hero.on('pose', () => poses++);
    hero.on('event', () => events++);
    const second = (x) => {
      hero.x = x;
      view.render();
      poses = events = 0;
      for (let i = 0; i < 64; i++) {
        view.advance(1 / 64);
        view.render();
      }
      return [poses, events];
    };
    return [second(0), second(900), second(0)];
  },
  [
    [64, 2],
    [4, 2],
    [64, 2],
  ],
);

spineTest(
  'a warm frame allocates nothing, apart from what the runtime does',
  '4.3',
  async (page) => {
    await page.evaluate(async () => {
      const [view, , data] = await t.stage('concave', { animation: 'go' });
      // What is inlined counts as its caller's, and a call through a proxy never is.
      const { AnimationState, Skeleton } = await import('@esotericsoftware/spine-core');
      for (const [{ prototype }, name] of [
        [AnimationState, 'update'],
        [AnimationState, 'apply'],
        [Skeleton, 'updateWorldTransform'],
      ])
        prototype[name] = new Proxy(prototype[name], {});
      const fox = await t.loadSpine('/art/fox.json');
      const figures = Array.from({ length: 40 }, (_, i) => {
        const Class = i % 2 ? t.Spine : t.BakedSpine;
        const what = i % 4 < 2 ? { data, animation: 'go' } : { data: fox, animation: 'run' };
        return view.scene.addChild(new Class({ ...what, y: 32, scale: 0.1 }));
      });
      for (let i = 3; i < figures.length; i += 4)
        figures[i].attach('near-hand', t.box(view.scene, 'red'));
      t.allocations = 0;
      t.run = function warmFrames(count) {
        for (let i = 0; i < count; i++) {
          view.advance(0.015625);
          view.render();
          t.allocations += view.stats.allocations;
        }
      };
      // Drawing would only make the test slow.
      WebGL2RenderingContext.prototype.drawElements = () => {};
      t.run(4000);
      t.allocations = 0;
    });
    const isOurs = ({ functionName }) => functionName === 'warmFrames';
    const isRuntime = ({ url }) => url.includes('/runtime-');
    const action = () => page.evaluate(() => t.run(64));
    // The engine's compilers allocate too, now and then, so the least of a few spells counts.
    let least = Infinity;
    for (let spell = 0; spell < 4; spell++)
      least = Math.min(least, await measureGarbage(page, action, isOurs, 16, isRuntime));
    assert.equal(await page.evaluate(() => t.allocations), 0);
    assert.equal(least, 0);
  },
);
