// Long lists and deep trees. Work is counted as the blocks of JavaScript that the package runs.
import assert from 'node:assert/strict';
import { pageTest, resultTest } from './support/harness.js';

/** For each size. Only a script that is compiled while coverage is on has its blocks counted. */
async function countSteps(page, job, sizes) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Profiler.enable');
  await devtools.send('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  await page.evaluate(async () => {
    globalThis.q = await import('/counted/index.js');
  });
  const counts = [];
  for (const size of sizes) {
    await page.evaluate(async () => {
      globalThis.renderer = await q.createRenderer({ width: 8, height: 8, autoStart: false });
    });
    await devtools.send('Profiler.takePreciseCoverage');
    await page.evaluate(job, size);
    const { result } = await devtools.send('Profiler.takePreciseCoverage');
    const ours = result.filter(({ url }) => url.includes('/counted/'));
    const ranges = ours.flatMap(({ functions }) => functions.flatMap((one) => one.ranges));
    counts.push(ranges.reduce((sum, { count }) => sum + count, 0));
  }
  return counts;
}

const JOBS = {
  'destroying the first, the last or any child': (size) => {
    const random = t.seeded(1);
    const picks = [(all) => all[0], (all) => all.at(-1), ([first]) => first, random.among];
    for (const pick of picks) {
      const parent = new q.Node();
      for (let i = 0; i < size; i++) parent.addChild(new q.Node());
      while (parent.children.length) pick(parent.children).destroy();
    }
  },
  'turning children over as a queue': (size) => {
    const parent = new q.Node();
    for (let i = 0; i < size; i++) parent.addChild(new q.Node());
    for (let i = 0; i < 3 * size; i++) parent.addChild(parent.children[0]);
  },
  'adding and removing callbacks and cameras': (size) => {
    const { renderer } = globalThis;
    const stops = Array.from({ length: size }, (_, i) => {
      const camera = renderer.addCamera(new q.Camera());
      return [
        renderer.onFrame(() => i),
        renderer.scene.on('click', () => i),
        () => renderer.removeCamera(camera),
      ];
    });
    for (const stop of stops.flat()) stop();
  },
  'a pick through a chain that is not pickable': (size) => {
    const { renderer } = globalThis;
    const texture = q.Texture.from(t.solidCanvas('red'));
    let node = renderer.scene.addChild(new q.Node({ pickable: false }));
    for (let i = 0; i < size; i++) node = node.addChild(new q.Sprite({ texture }));
    if (renderer.pick(1, 1) !== null) throw new Error('It picked one.');
  },
  'a pick through a chain of hit areas': (size) => {
    const { renderer } = globalThis;
    let node = renderer.scene;
    for (let i = 0; i < size; i++) node = node.addChild(new q.Node({ hitArea: { radius: 9 } }));
    if (renderer.pick(1, 1) !== node) throw new Error('It missed the deepest.');
  },
};

for (const [name, job] of Object.entries(JOBS)) {
  pageTest(`${name} is linear`, async (page) => {
    const [small, large] = await countSteps(page, job, [500, 5000]);
    assert.ok(small > 500 && large < 16 * small, `${small} steps, and then ${large}`);
  });
}

resultTest(
  '`children` stays an array of that moment, however it is edited and read',
  async () => {
    await q.init();
    const random = t.seeded(5);
    const parent = new q.Node();
    const model = Array.from({ length: 400 }, () => parent.addChild(new q.Node()));
    const isSame = (a, b) => a.length === b.length && a.every((one, i) => one === b[i]);
    const readers = [
      (all) => [...all],
      (all) => all.slice(),
      (all) => Object.values(all),
      (all) => Array.from({ length: all.length }, (_, i) => all[i]),
    ];
    const kept = [];
    let faults = 0;
    for (let step = 0; step < 1500; step++) {
      if (random.whole(2)) model.push(parent.addChild(new q.Node()));
      const { children } = parent;
      const at = random.whole(model.length);
      faults += children[at] !== model[at] || children[model.length] !== undefined;
      faults += !Array.isArray(children) || children !== parent.children;
      if (step % 10 === 0) kept.push([children, [...model]]);
      parent.removeChild(model.splice(at, 1)[0]);
      if (model.length < 200) model.push(parent.addChild(new q.Node()));
    }
    faults += kept.filter(([all, then]) => !isSame(random.among(readers)(all), then)).length;
    return [faults, await t.failure(() => parent.children.pop())];
  },
  [0, /^INVALID_VALUE.*read-only/],
);

resultTest(
  'a deep chain whose class has its own destroy is destroyed from the top, each once',
  async () => {
    const renderer = await t.renderer();
    const order = [];
    class Link extends q.Node {
      destroy() {
        order.push(this.parent && this.x);
        super.destroy();
      }
    }
    let node = renderer.scene;
    for (let x = 0; x < 20_000; x++) node = node.addChild(new Link({ x }));
    renderer.scene.children[0].destroy();
    return [order.length, order.every((x, i) => x === i), node.destroyed, renderer.stats.liveNodes];
  },
  [20_000, true, true, 1],
);
