// Polyline and Points.
import assert from 'node:assert/strict';
import { png } from './support/fixtures.js';
import { pageTest, resultTest, server } from './support/harness.js';

server.files.set(
  '/pair.png',
  png(2, 1, (x) => [255 * x, 0, 255 - 255 * x, 255]),
);

resultTest(
  'a Polyline is a strip or pairs, has gaps at NaN, and takes colours and widths from arrays',
  async () => {
    const renderer = await t.renderer({ width: 16, height: 8 });
    const along = (...xs) => Float32Array.from(xs.flatMap((x) => [x, 4]));
    const line = renderer.scene.addChild(
      new q.Polyline({ positions: along(1, 4, 7, 10), color: 'red', width: 2 }),
    );
    const rows = [t.row(renderer, 3, 16)];
    line.mode = 'segments';
    rows.push(t.row(renderer, 3, 16));
    line.mode = 'strip';
    line.setGeometry({
      positions: along(1, 4, 6, NaN, 9, NaN, 11, 15),
      colors: ['red', 'lime', 0, 0, 0, 0, 'blue', 0],
    });
    rows.push(t.row(renderer, 3, 16), line.getBounds());
    line.widths = [2, 2, 0, 0, 0, 0, 6, 0];
    rows.push(t.row(renderer, 1, 16));
    return [
      ...rows,
      [2, 5, 9, 12].map((x) => line.indexAt(x, 4)),
      renderer.pick(12, 2) === line,
      renderer.pick(2, 2),
    ];
  },
  [
    '.rrrrrrrrr......',
    '.rrr...rrr......',
    '.rrrgg.....bbbb.',
    { x: 0, y: 3, width: 16, height: 2 },
    '...........bbbb.',
    [0, 1, -1, 6],
    true,
    null,
  ],
);

resultTest(
  'Points are circles, squares or a picture, in their own units or on the screen',
  async () => {
    const { inkOf } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 24, height: 12 });
    const points = renderer.scene.addChild(
      new q.Points({
        positions: [2, 3, NaN, 0, 8, 3],
        sizes: 2,
        shape: 'square',
        colors: 'red',
        scale: 2,
      }),
    );
    t.box(renderer.scene, '#0000');
    const rows = [t.row(renderer, 5, 24)];
    Object.assign(points, {
      space: 'screen',
      sizes: [2, 0, 6],
      colors: Uint8Array.of(0, 255, 0, 255, 0, 0, 0, 0, 0, 0, 255, 255),
    });
    rows.push(
      t.row(renderer, 5, 24),
      [2.4, 2.6, 9.4].map((x) => points.indexAt(x, 3)),
    );
    points.hitWidth = 8;
    rows.push(points.indexAt(3.9, 3), renderer.pick(7.5, 6) === points);
    Object.assign(points, { shape: t.art('rb'), sizes: 4, colors: 'white' });
    rows.push(t.row(renderer, 5, 24), t.row(renderer, 4, 24), renderer.stats.drawCalls);
    Object.assign(points, { shape: 'circle', sizes: 6 });
    return [...rows, Math.abs(inkOf(renderer.readPixels()) / (18 * Math.PI) - 1) < 0.02];
  },
  [
    '..rrrr........rrrr......',
    '...gg........bbbbbb.....',
    [0, -1, 2],
    0,
    true,
    '..rrbb........rrbb......',
    '.'.repeat(24),
    1,
    true,
  ],
);

resultTest(
  "a series stays behind its node's children, and follows its blend mode, opacity and clip",
  async () => {
    const renderer = await t.renderer({ width: 12, height: 4 });
    t.box(renderer.scene, 'lime', { x: 4 });
    const clip = renderer.scene.addChild(new q.ClippingNode({ rect: { width: 10, height: 4 } }));
    const line = clip.addChild(new q.Polyline({ color: 'red', width: 8, blendMode: 'erase' }));
    t.box(line, 'blue', { scaleX: 0.5 });
    line.positions = Float64Array.from({ length: 20_000 }, (_, i) =>
      i % 2 ? 2 : (12 * i) / 20_000,
    );
    const rows = [t.row(renderer, 1, 12)];
    line.blendMode = 'normal';
    rows.push(
      t.row(renderer, 1, 12),
      line.children.length,
      renderer.capture().commands.every(({ node }) => node !== null),
    );
    const nodes = renderer.stats.liveNodes;
    line.destroy();
    return [...rows, nodes - renderer.stats.liveNodes];
  },
  ['bb..........', 'bbrrrrrrrr..', 1, true, 6],
);

resultTest(
  'indexAt agrees with a pick that came through a second camera',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 200 });
    const points = renderer.scene.addChild(
      new q.Points({ positions: [150, 100], sizes: 10, space: 'screen' }),
    );
    const minimap = renderer.addCamera(
      new q.Camera({ viewport: { width: 60, height: 60 }, zoom: 0.1 }),
    );
    minimap.centerOn(150, 100);
    const { x, y } = minimap.screenToWorld(27, 30);
    return [renderer.pick(27, 30) === points, points.indexAt(x, y), points.indexAt(x + 5, y)];
  },
  [true, 0, -1],
);

pageTest('a dense Polyline has the ink of its true length, at any zoom', async (page) => {
  const shares = await page.evaluate(async () => {
    const { inkOf } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 200, height: 200 });
    const count = 100_000;
    const positions = Float64Array.from(
      { length: 2 * count },
      (_, i) => 100 + 80 * (i % 2 ? Math.sin : Math.cos)(((i >> 1) * 6) / count),
    );
    const line = renderer.scene.addChild(new q.Polyline({ positions, space: 'screen' }));
    return [0.3, 1, 4].flatMap((width) =>
      [0.25, 1].map((zoom) => {
        [line.width, renderer.camera.zoom] = [width, zoom];
        return inkOf(renderer.readPixels()) / (480 * zoom * width);
      }),
    );
  });
  assert.deepEqual(
    shares.filter((share) => !(Math.abs(share - 1) < 0.15)),
    [],
  );
});

resultTest(
  'a million points pan and zoom with no upload, stay precise, and are drawn only where seen',
  async () => {
    const renderer = await t.renderer({ width: 64, height: 16 });
    const gl = renderer.canvas.getContext('webgl2');
    // One for each millisecond from an epoch, on alternate rows.
    const positions = Float64Array.from({ length: 2e6 }, (_, i) =>
      i % 2 ? (i & 2) / 2 : 1.7e12 + i / 2,
    );
    const seen = [];
    for (const node of [
      new q.Points({ positions, shape: 'square', sizes: 2, colors: 'red' }),
      new q.Polyline({ positions, color: 'red' }),
    ]) {
      renderer.scene.addChild(Object.assign(node, { x: -1.7e12, y: 8, space: 'screen' }));
      let [uploaded, indices] = [0, 0];
      gl.drawElements = (_, count) => (indices += count);
      Object.assign(renderer.camera, { x: 5e5, y: 0, zoom: 1e-5 });
      renderer.render();
      for (let zoom = 1e-5; zoom < 0.05; zoom *= 1.5) {
        Object.assign(renderer.camera, { x: 5e5 + 10 / zoom, zoom });
        indices = 0;
        renderer.render();
        uploaded += renderer.stats.uploadedBytes;
      }
      delete gl.drawElements;
      seen.push(uploaded, indices / 6 <= 2 * 4096);
      Object.assign(renderer.camera, { x: 900_000 - 32, zoom: 8 });
      if (node instanceof q.Points)
        seen.push(t.row(renderer, 8, 64), node.indexAt(1.7e12 + 900_002.1, 0));
      positions[2 * 900_001 + 1] = 0;
      node.update(900_001, 1);
      renderer.render();
      seen.push(renderer.stats.uploadedBytes < 100_000);
      if (node instanceof q.Points) seen.push(t.row(renderer, 8, 64).slice(32, 48));
      node.destroy();
    }
    return seen;
  },
  [
    0,
    true,
    `r${'..............rr'.repeat(4).slice(0, -1)}`,
    900_002,
    true,
    'r......rr......r',
    0,
    true,
    true,
  ],
);

resultTest(
  'far points in the same block leave those in view exact, through a pan, an edit and a zoom out',
  async () => {
    const renderer = await t.renderer({ width: 64, height: 24 });
    const START = 1.7e12;
    const wave = Array.from({ length: 40 }, (_, i) => [3 * i - 20, 12 + 8 * Math.sin(i)]);
    const kinds = {
      strip: (positions) => new q.Polyline({ positions, width: 2 }),
      segments: (positions) => new q.Polyline({ positions, mode: 'segments' }),
      points: (positions, colors) => new q.Points({ positions, colors, space: 'screen' }),
      'a strip of colours': (positions, colors) => new q.Polyline({ positions, colors }),
    };
    const faults = [];
    for (const [name, make] of Object.entries(kinds)) {
      // With 4,076 far points before it, the wave lies across the join of two blocks.
      for (const before of [2, 4076]) {
        const [near, far] = [1e3, START].map((distance) => {
          const away = (count, sign) => Array(count).fill([sign * distance, 12]);
          const points = [...away(before, -1), ...wave, ...away(2, 1)];
          const positions = Float64Array.from(points.flatMap(([x, y]) => [START + x, y]));
          const colors = points.map((_, i) => ['red', 'lime', 'blue'][i % 3]);
          const node = renderer.scene.addChild(make(positions, colors));
          const steps = [
            () => (node.x = -START),
            () => (node.x -= 9),
            () => ((positions[2 * (before + 20) + 1] = 2), node.update(before + 20, 1)),
            () => (node.x -= 1e6),
            () => (node.x += 1e6),
          ];
          const pictures = steps.map((step) => (step(), renderer.readPixels()));
          node.scaleX = 20 / distance;
          node.x = 32 - START * node.scaleX;
          const row = t.row(renderer, 12, 64);
          node.destroy();
          return { pictures, reach: [row[12] + row[13], row[50] + row[51]] };
        });
        // A million pixels on, only the line to a far point is left.
        const worst = [0, 1, 2, 4].map((i) => t.difference(far.pictures[i], near.pictures[i]));
        const isDrawn = t.difference(near.pictures[0], near.pictures[3]) > 200;
        const reaches = name === 'segments' || !far.reach.includes('..');
        if (!isDrawn || !reaches || Math.max(...worst) > 8)
          faults.push([name, before, worst, far.reach]);
      }
    }
    return faults;
  },
  [],
);

resultTest(
  'a gap with only one NaN adds nothing to the bounds',
  async () => {
    await t.renderer();
    const positions = [10, 10, 30, 20, 1e6, NaN, NaN, -1e6];
    return [positions, Float32Array.from(positions)].map((given) =>
      new q.Points({ positions: given, sizes: 2 }).getBounds(),
    );
  },
  Array(2).fill({ x: 9, y: 9, width: 22, height: 12 }),
);

resultTest(
  'a series is saved as it was drawn',
  async () => {
    const renderer = await t.renderer({ width: 40, height: 40 });
    const group = renderer.scene.addChild(new q.Node());
    const positions = Float32Array.of(2, 2, 30, 9, NaN, NaN, 5, 30, 35, 35);
    group.addChild(
      new q.Polyline({
        positions,
        colors: ['red', 0, 0, '#00f8', 0],
        width: 3,
        space: 'screen',
        hitWidth: 5,
      }),
    );
    group.addChild(
      new q.Points({
        positions,
        sizes: [4, 6, 0, 8, 2],
        shape: await q.loadTexture('/pair.png'),
        smooth: false,
      }),
    );
    group.addChild(new q.Points({ positions, x: 3, colors: 'teal' }));
    const before = renderer.readPixels();
    positions.fill(0);
    const saved = JSON.stringify(q.saveScene(group));
    group.destroy();
    const copy = renderer.scene.addChild(await q.loadScene(JSON.parse(saved)));
    return [
      t.difference(renderer.readPixels(), before),
      JSON.stringify(q.saveScene(copy)) === saved,
    ];
  },
  [0, true],
);

resultTest(
  'bad arrays are refused, and change nothing',
  async () => {
    const renderer = await t.renderer({ width: 8, height: 4 });
    const positions = [1, 2, 7, 2];
    const line = renderer.scene.addChild(
      new q.Polyline({ positions, colors: ['red', 'red'], width: 4 }),
    );
    const attempts = [
      () => (line.positions = [1, 2, 3]),
      () => (line.positions = Float32Array.of(0, 0, 1, Infinity)),
      () => (line.positions = [0, 0, '1', 1]),
      () => (line.positions = [0, 0, 1, 1, 2, 2]),
      () => (line.positions = new Float32Array(16_000_002)),
      () => (line.widths = [1, -1]),
      () => (line.colors = ['red', 'reddish']),
      () => line.update(1, 2),
      () => (positions.push(0, 0), line.update()),
      () => new q.Points({ shape: 'star' }),
      () => new q.Points({ size: 3 }),
      () => (new q.Points().color = 'red'),
      () => new q.Points({ positions: [0, 0], colors: new Float32Array(4) }),
    ];
    return [...(await Promise.all(attempts.map(t.failure))), t.row(renderer, 1, 8)];
  },
  [
    /length of positions must be even/,
    /positions\[3\] must be within 1e15 of zero, or NaN for a gap, not Infinity/,
    /positions\[2\] must be a number/,
    /2 colors for 3 points.*setGeometry/,
    /length of positions must be at most 16000000/,
    /widths\[1\] must be 0 or more/,
    /Each of colors/,
    /count must be a whole number from 0 to 1/,
    /length of positions has changed/,
    /'circle', 'square' or a Texture/,
    /no option "size". Use sizes/,
    /color.*colors/,
    /Uint8Array/,
    '.rrrrrr.',
  ],
);
