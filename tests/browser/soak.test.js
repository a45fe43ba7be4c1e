import assert from 'node:assert/strict';
import { measureObjects } from '../../tools/lib/browser.js';
import { pageTest, RED, resultTest } from './support/harness.js';

const [SPELLS, FRAMES] = [5, 2000];

async function setUp() {
  const { loaders, makers, watchMemory, watchObjects } = await import('/support/churn.js');
  const memory = watchMemory();
  const renderer = await t.renderer();
  const gl = renderer.canvas.getContext('webgl2');
  const objects = watchObjects(gl);
  // Software GL would spend minutes compiling and shading. Uploads and objects are real.
  gl.drawElements = gl.drawElementsInstanced = gl.drawArrays = () => {};
  const errors = t.errors(renderer);
  const kinds = makers(renderer);
  const shown = [];
  let serial = 0;

  const drop = () => {
    const { node, owned, isDestroyed } = shown.shift();
    renderer.scene.removeChild(node);
    if (isDestroyed) for (const each of [node, ...owned]) each.destroy();
  };
  const collect = async () => {
    for (let i = 0; i < 3; i++) {
      await globalThis.gc({ type: 'major', execution: 'async' });
      await t.frames(1);
    }
  };
  globalThis.soak = async (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      const i = ++serial;
      const owned = [];
      const make = i % 41 ? kinds[i % kinds.length] : loaders[(i / 41) % loaders.length];
      const node = await make((each) => (owned.push(each), each), i);
      node.on('click', () => node);
      shown.push({ node: renderer.scene.addChild(node), owned, isDestroyed: i % 3 === 0 });
      if (shown.length > 6) drop();
      renderer.advance(1 / 60);
      renderer.render();
      if (frame % 500 === 499) await collect();
      if (frame === frames / 4) await t.loseContext(renderer);
    }
    while (shown.length > 0) drop();
    // Until the elements of accessible nodes have next been brought up to date.
    await new Promise((resolve) => setTimeout(resolve, 250));
    await collect();
    for (let frame = 0; frame < 200; frame++) renderer.render();
    await collect();
    const { liveNodes, liveTextures } = renderer.stats;
    return { liveNodes, liveTextures, errors, memory: memory(), objects: objects.size };
  };
}

pageTest('10,000 frames of making and dropping everything leave nothing behind', async (page) => {
  await page.evaluate(setUp);
  const spells = [];
  for (let spell = 0; spell < SPELLS; spell++) {
    const counts = await page.evaluate((frames) => globalThis.soak(frames), FRAMES);
    // Reading the heap is slow, and only these two are compared.
    spells.push({ ...counts, heap: spell % 2 === 0 && spell > 0 && (await measureObjects(page)) });
  }
  const [settled, last] = [spells[2], spells.at(-1)];
  assert.deepEqual([last.liveNodes, last.liveTextures, last.errors], [1, 0, []]);
  assert.equal(last.memory, settled.memory);
  assert.ok(
    last.objects <= settled.objects + 2,
    `${settled.objects} to ${last.objects} GL objects`,
  );
  // Caches with limits are still filling. One small object left by each frame would be more.
  assert.ok(last.heap - settled.heap < 12 * 2 * FRAMES, `${settled.heap} to ${last.heap} bytes`);
});

resultTest(
  'running out of memory is a named error, after which the scene can be drawn, cut down and grown',
  async () => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (this.buffer.byteLength + pages * 65536 > 40 << 20) throw new RangeError('no more');
      return grow.call(this, pages);
    };
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    const { texture } = t.box(renderer.scene, 'red');
    const positions = new Float32Array(900_000);
    const config = { texture, maxParticles: 200_000 };
    const fillers = [
      () => new q.Primitive({ positions }),
      () => new q.Mesh({ geometry: new q.Geometry({ positions }) }),
      () => new q.Sprite({ texture, mode: 'mesh', geometry: { positions, uvs: positions } }),
      () =>
        Array.from({ length: 99 }).reduce((d) => d.circle(0, 0, 900).fill('red'), new q.DrawNode()),
      (group) => (group.addChild(new q.ParticleSystem({ config })).burst(200_000), new q.Node()),
      // Last, as the memory of nodes serves only other nodes afterwards.
      () => new q.Sprite({ texture }),
    ];
    const results = [];
    for (const make of fillers) {
      const group = renderer.scene.addChild(new q.Node({ x: 9999 }));
      const refusal = await t.failure(() => {
        for (;;) group.addChild(make(group));
      });
      // Refusals must not use up the wasm stack.
      for (let i = 0; i < 9000 && make === fillers.at(-1); i++) await t.failure(make);
      renderer.render();
      group.destroy();
      for (let i = 0; i < 3; i++) {
        await globalThis.gc({ type: 'major', execution: 'async' });
        await t.frames(1);
      }
      renderer.render();
      const added = t.box(renderer.scene, 'red', { x: 9 });
      results.push(
        [refusal.split(':')[0], t.pixel(renderer, 1, 1), t.pixel(renderer, 10, 1)].join(' '),
      );
      added.destroy();
    }
    return [results, [...new Set(errors)]];
  },
  [Array(6).fill(`OUT_OF_MEMORY ${RED} ${RED}`), [/^OUT_OF_MEMORY: .* Destroy/]],
);

resultTest(
  'with no memory left at all, every kind of node and texture can still be destroyed',
  async () => {
    const renderer = await t.renderer();
    const geometry = q.Geometry.box(1);
    const stencil = new q.Node();
    const root = renderer.scene.addChild(new q.Node());
    const textures = Array.from({ length: 3000 }, () => t.solid('red', 2));
    for (let i = 0; i < 40_000; i++) {
      const clip = root.addChild(new q.ClippingNode({ stencil }));
      clip.addChild(i % 2 ? new q.Light() : new q.Mesh({ geometry }));
      clip.addChild(new q.DrawNode());
    }
    const [nodes, kept] = [[...root.children], renderer.scene.addChild(new q.Node())];
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError('no more');
    };
    // Ever smaller pieces, until not even the spare block is left.
    const fillers = Array.from({ length: 3000 }, () => kept.addChild(new q.Primitive()));
    for (let size = 1 << 18; size >= 2; size >>= 1) {
      const positions = new Float32Array(size);
      while (
        fillers.length > 0 &&
        (await t.failure(() => (fillers.pop().positions = positions))) === 'no error'
      );
    }
    const outcome = await t.failure(() => {
      textures.filter((_, i) => i % 2).forEach((texture) => texture.destroy());
      root.destroy();
    });
    return [
      fillers.length > 0,
      outcome,
      nodes.every((node) => node.destroyed),
      renderer.stats.liveNodes,
    ];
  },
  [true, 'no error', true, 3003],
);
