import assert from 'node:assert/strict';
import { BLUE, CLEAR, LIME, pageTest, RED, resultTest, server } from './support/harness.js';

server.files.set(
  '/square.js',
  `export function square(data, size = 4) {
    data.resize(4, 2);
    for (let i = 0; i < 4; i++) data.set('position', i, (i & 1) * size, (i >> 1) * size);
    data.setTriangle(0, 0, 1, 2);
    data.setTriangle(1, 2, 1, 3);
  }
  export function assembler(updateRenderData, format, fillBuffers) {
    class Mine extends q.Assembler {}
    Object.assign(Mine.prototype, { updateRenderData, fillBuffers });
    return new Mine(format);
  }
  export function wholeShaders(inputs, color) {
    return new q.Material(new q.Effect({
      vertex: 'in vec2 position; ' + inputs + ' out vec4 passed;' +
        'void main() { passed = ' + color + '; gl_Position = project(position); }',
      fragment: 'in vec4 passed; out vec4 result; void main() { result = passed; }',
    }));
  }`,
);

resultTest(
  'standard vertices batch with sprites, and are assembled only when marked',
  async () => {
    const { square, assembler } = await import('/square.js');
    const renderer = await t.renderer();
    let calls = 0;
    const mine = assembler((node, data) => {
      calls++;
      square(data, node.size);
      for (let i = 0; i < 4; i++) data.set('uv', i, i & 1, i >> 1);
    });
    t.box(renderer.scene, 'lime', { x: 20 });
    const node = renderer.scene.addChild(new q.RenderNode({ assembler: mine, x: 1 }));
    node.size = 4;
    const seen = [node.getBounds(), t.row(renderer, 0, 8), renderer.stats.drawCalls];
    Object.assign(node, { x: 2, tint: 'blue', size: 6 });
    seen.push(t.row(renderer, 0, 8), calls);
    Object.assign(node, { tint: 'white', texture: t.art('wrb').crop(1, 0, 2, 1) });
    node.markDirty();
    seen.push(t.row(renderer, 0, 8), calls);
    node.assembler = null;
    return [...seen, t.row(renderer, 0, 8)];
  },
  [{ x: 1, y: 0, width: 4, height: 4 }, '.wwww...', 1, '..bbbb..', 1, '..rrrbbb', 2, '........'],
);

resultTest(
  'every kind of attribute arrives, in one draw for a format, and after a lost context',
  async () => {
    const { square, assembler, wholeShaders } = await import('/square.js');
    const renderer = await t.renderer();
    const types = {
      flag: 'uint8',
      position: 'vec2',
      paint: 'unorm8x3',
      lean: 'snorm16',
      big: 'uint32',
      pair: 'sint16x2',
    };
    const material = wholeShaders(
      'in uint flag; in vec3 paint; in float lean; in uint big; in ivec2 pair;',
      'flag == 200u && big == 4000000001u && pair == ivec2(-3, 9) ? vec4(paint, -lean) : vec4(0)',
    );
    const strides = ['red', 'lime'].map((color, n) => {
      const fill = (node, data) => {
        square(data);
        for (let i = 0; i < 4; i++) {
          data.set('flag', i, 200);
          data.set('paint', i, color);
          data.set('lean', i, -1);
          data.set('big', i, 4_000_000_001);
          data.set('pair', i, [-3, 9]);
        }
      };
      const mine = assembler(fill, new q.VertexFormat(types));
      renderer.scene.addChild(new q.RenderNode({ assembler: mine, material, x: 4 * n }));
      return mine.format.stride;
    });
    const seen = [strides, t.row(renderer, 0, 9), renderer.stats.drawCalls];
    await t.loseContext(renderer);
    return [...seen, t.row(renderer, 0, 9)];
  },
  [[28, 28], 'rrrrgggg.', 1, 'rrrrgggg.'],
);

resultTest(
  'more vertices than 16-bit indices can reach are all drawn',
  async () => {
    const { assembler } = await import('/square.js');
    const renderer = await t.renderer({ width: 200, height: 200 });
    const fill = (node, data) => {
      data.resize(120_000, 40_000);
      for (let i = 0; i < 40_000; i++) {
        const [x, y] = [i % 200, Math.floor(i / 200)];
        data.set('position', 3 * i, x, y);
        data.set('position', 3 * i + 1, x + 1.4, y);
        data.set('position', 3 * i + 2, x, y + 1.4);
        data.setTriangle(i, 3 * i, 3 * i + 1, 3 * i + 2);
      }
    };
    renderer.scene.addChild(new q.RenderNode({ assembler: assembler(fill) }));
    return renderer.readPixels().data.every((value) => value === 255);
  },
  true,
);

resultTest(
  'fillBuffers runs on each frame of the renderer that has the node, and no other',
  async () => {
    const { square, assembler } = await import('/square.js');
    const [renderer, other] = [await t.renderer(), await t.renderer()];
    let size = 0;
    const mine = assembler(
      () => {},
      undefined,
      (node, data) => square(data, ++size),
    );
    const node = renderer.scene.addChild(new q.RenderNode({ assembler: mine }));
    const seen = [t.row(renderer, 0, 4), t.row(renderer, 0, 4)];
    other.render();
    renderer.scene.removeChild(node);
    renderer.render();
    renderer.scene.addChild(node);
    seen.push(t.row(renderer, 0, 4));
    node.destroy();
    renderer.render();
    return [...seen, size];
  },
  ['w...', 'ww..', 'www.', 3],
);

pageTest('a failing assembler is named once, and keeps its last good geometry', async (page) => {
  const results = await page.evaluate(async () => {
    const { square, assembler } = await import('/square.js');
    const faults = [
      [() => null.x, /^ASSEMBLER_FAILED: Mine.fillBuffers\(\) failed for the node "mine".*null/],
      [(data) => data.setTriangle(0, 0, 1, 4), /^INDEX_OUT_OF_RANGE.*is 4, and there are 4 vert/],
      [(data) => data.setTriangle(2, 0, 1, 2), /^INDEX_OUT_OF_RANGE.*2 triangles/],
      [(data) => data.set('position', -1, 0, 0), /^INDEX_OUT_OF_RANGE/],
      [(data) => data.resize(3, 2), /^INDEX_OUT_OF_RANGE.*is 3, and there are 3 vert/],
      [(data) => data.resize(1e9, 0), /^INVALID_VALUE.*up to 1000000/],
      [(data) => data.set('place', 0, 0, 0), /^UNKNOWN_ATTRIBUTE.*position, uv, color/],
      [(data) => data.set('position', 0, NaN, 0), /^INVALID_VALUE.*2 finite numbers/],
      [(data) => data.set('color', 0, 255, 0, 0, 255), /^INVALID_VALUE.*from 0 to 1/],
      [(data, node) => node.destroy(), /^INSIDE_DRAW/],
    ];
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    t.box(renderer.scene, 'blue', { x: 4 });
    return faults.map(([fault, pattern]) => {
      let fails = false;
      const fill = (node, data) => fails && (square(data, 1), fault(data, node));
      const mine = assembler((node, data) => square(data), undefined, fill);
      const node = renderer.scene.addChild(new q.RenderNode({ assembler: mine, name: 'mine' }));
      renderer.render();
      fails = true;
      renderer.render();
      const row = t.row(renderer, 3, 9);
      node.destroy();
      return [row, errors.splice(0), pattern];
    });
  });
  for (const [row, errors, pattern] of results) {
    assert.deepEqual([row, errors.length], ['wwwwbbbb.', 1]);
    assert.match(errors[0], pattern);
  }
});

resultTest(
  'a format that does not suit its shader is named, and the node draws once that is mended',
  async () => {
    const { square, assembler, wholeShaders } = await import('/square.js');
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    t.box(renderer.scene, 'blue', { x: 4 });
    const format = new q.VertexFormat({ position: 'vec2', id: 'uint8' });
    const node = renderer.scene.addChild(
      new q.RenderNode({ assembler: assembler((_, data) => square(data), format) }),
    );
    const seen = [
      null,
      new q.Material(new q.Effect({})),
      wholeShaders('in vec4 paint;', 'paint'),
      wholeShaders('in float id;', 'vec4(id)'),
      wholeShaders('in uint id;', 'vec4(id, 1, 0, 1)'),
    ].map((material) => ((node.material = material), t.pixel(renderer, 0, 0)));
    t.box(renderer.scene, 'red', { x: 4, material: node.material });
    return [seen, t.pixel(renderer, 4, 0), errors];
  },
  [
    [CLEAR, CLEAR, CLEAR, CLEAR, LIME],
    BLUE,
    [
      /^FORMAT_MISMATCH.*\(position, id\), which only a whole vertex shader/,
      /^FORMAT_MISMATCH.*which only a whole vertex shader/,
      /^FORMAT_MISMATCH.*reads `paint`.*has only position, id/,
      /^FORMAT_MISMATCH.*reads `id`, but not as the type/,
      /^FORMAT_MISMATCH.*reads `id`, and standard vertices/,
    ],
  ],
);

resultTest(
  'a node with fillBuffers lives while a scene has it, and is freed once it is dropped',
  async () => {
    const { square, assembler } = await import('/square.js');
    const renderer = await t.renderer();
    const mine = assembler(
      () => {},
      undefined,
      (node, data) => square(data),
    );
    (() => {
      const add = () => renderer.scene.addChild(new q.RenderNode({ assembler: mine, tint: 'red' }));
      const [, dropped] = [add(), add()];
      renderer.render();
      renderer.scene.removeChild(dropped);
      renderer.render();
    })();
    for (let i = 0; i < 10; i++) {
      await globalThis.gc({ type: 'major', execution: 'async' });
      await t.frames(1);
    }
    return [renderer.stats.liveNodes, t.pixel(renderer, 0, 0)];
  },
  [2, RED],
);

resultTest(
  'a streak stays where it was left, on the scene or on a node, until it is reset',
  async () => {
    const renderer = await t.renderer();
    const level = renderer.scene.addChild(new q.Node());
    const ship = level.addChild(new q.Node({ y: 4 }));
    const streak = ship.addChild(new q.MotionStreak({ width: 4, fadeTime: 1e6, tint: 'red' }));
    const fly = () => {
      for (const x of [0, 4, 8]) ((ship.x = x), renderer.advance(0.1));
    };
    fly();
    const seen = [t.row(renderer, 3, 14)];
    level.x = 4;
    seen.push(t.row(renderer, 3, 14));
    streak.space = level;
    fly();
    level.x = 2;
    await t.loseContext(renderer);
    seen.push(t.row(renderer, 3, 14));
    streak.reset();
    return [...seen, t.row(renderer, 3, 14), streak.width];
  },
  ['rrrrrrrr......', 'rrrrrrrrrrrr..', '..rrrrrrrr....', '..............', 4],
);

resultTest(
  'a wide streak along whole pixels covers nothing twice',
  async () => {
    const renderer = await t.renderer({ width: 120, height: 90 });
    const streak = renderer.scene.addChild(
      new q.MotionStreak({ width: 30, fadeTime: 1e6, opacity: 0.4 }),
    );
    for (let i = 0; i < 100; i++) {
      Object.assign(streak, { x: 10 + i, y: Math.round(30 + i * 0.3) });
      renderer.advance(1 / 60);
    }
    return [...new Set(renderer.readPixels().data.filter((_, i) => i % 4 === 3))];
  },
  [0, 102],
);
