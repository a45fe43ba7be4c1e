// Strokes on the screen and to one side, patterns, shadows, materials, and how they are picked and saved.
import assert from 'node:assert/strict';
import { png } from './support/fixtures.js';
import { BLUE, CLEAR, LIME, pageTest, RED, resultTest, server } from './support/harness.js';

server.files.set(
  '/tile.png',
  png(2, 2, (x, y) => [255 * (x ^ y), 0, 255 * (1 - (x ^ y)), 255]),
);

resultTest(
  'a stroke on the screen keeps its width and its dashes under any transform, for each camera',
  async () => {
    const renderer = await t.renderer({ width: 40, height: 40, resolution: 2 });
    const g = renderer.scene.addChild(new q.DrawNode({ x: 20, y: 10, scaleX: 0.01, scaleY: 50 }));
    renderer.camera.viewport = { width: 40, height: 20 };
    renderer.addCamera(new q.Camera({ viewport: { y: 20, width: 40, height: 20 }, zoom: 7 }));
    const runs = (letters) =>
      letters
        .match(/(.)\1*/g)
        .map((run) => run[0] + run.length)
        .join(' ');
    const styles = [{}, { dash: [1e4, 1] }, { color: '#f00e' }];
    const widths = styles.map((style) => {
      g.clear()
        .polygon([0, -9, 0, 0, 0, 9], false)
        .stroke({ color: 'red', width: 4, space: 'screen', ...style });
      const image = renderer.readPixels();
      return [20, 60].map((y) => runs(t.row(image, y, 80))).join(', ');
    });
    g.clear()
      .moveTo(0, 0)
      .lineTo(1e6, 0)
      .stroke({ color: 'red', width: 2, space: 'screen', dash: [5, 3] });
    const image = renderer.readPixels();
    g.scaleX = g.scaleY = 3;
    g.clear().rect(-2, -9, 4, 18).stroke({ color: 'red', width: 2, space: 'screen' });
    return [
      ...widths,
      runs(t.row(image, 20, 80)),
      runs(t.row(image, 60, 80)),
      runs(t.row(renderer, 20, 80)),
    ];
  },
  [
    '.36 r8 .36, .36 r8 .36',
    '.36 r8 .36, .36 r8 .36',
    '.36 ?8 .36, .36 ?8 .36',
    '.40 r10 .6 r10 .6 r8',
    '.40 r10 .6 r10 .6 r8',
    '.26 r4 .20 r4 .26',
  ],
);

resultTest(
  'a stroke lies inside or outside its path, whichever way that runs, and around holes too',
  async () => {
    const renderer = await t.renderer({ width: 20, height: 20 });
    const g = renderer.scene.addChild(new q.DrawNode());
    const paths = [
      () => g.rect(4, 0, 12, 20),
      () => g.polygon([4, 0, 4, 20, 16, 20, 16, 0]),
      () => g.rect(-9, -9, 40, 40).rect(16, 0, -12, 20),
      () => g.polygon([4, 0, 4, 20], false),
    ];
    return paths.map((path) =>
      ['inside', 'outside'].map((align) => {
        g.clear();
        path().stroke({ color: 'red', width: 2, align });
        const picks = Array.from({ length: 20 }, (_, x) =>
          renderer.pick(x + 0.5, 10) ? 'r' : '.',
        ).join('');
        return picks === t.row(renderer, 10, 20) && picks;
      }),
    );
  },
  [
    ['....rr........rr....', '..rr............rr..'],
    ['....rr........rr....', '..rr............rr..'],
    ['..rr............rr..', '....rr........rr....'],
    ['...rr...............', '...rr...............'],
  ],
);

resultTest(
  'hitWidth widens a stroke for the pointer only, and a shadow is never picked',
  async () => {
    const renderer = await t.renderer({ width: 40, height: 40 });
    const g = renderer.scene.addChild(new q.DrawNode({ scale: 2 }));
    const picked = () =>
      Array.from({ length: 40 }, (_, x) => renderer.pick(x + 0.5, 20)).filter(Boolean).length;
    const styles = [
      { width: 1 },
      { hitWidth: 6, dash: [1, 99] },
      { hitWidth: 6, space: 'screen' },
      { hitWidth: 6, width: 0 },
      { width: 8, space: 'screen' },
    ];
    const counts = styles.map(
      (style) => (g.clear().moveTo(10, 0).lineTo(10, 20).stroke(style), picked()),
    );
    g.clear().moveTo(10, 0).lineTo(10, 20).stroke({ hitWidth: 6 });
    const { width } = g.getBounds();
    g.clear().rect(5, 5, 10, 10).shadow();
    return [counts, width, picked()];
  },
  [[2, 12, 6, 12, 8], 2, 0],
);

resultTest(
  'a pattern repeats a frame from where its transform puts it, in one draw with sprites',
  async () => {
    const renderer = await t.renderer({ width: 12, height: 4 });
    const texture = t.art('kkkkk', 'krgbk', 'kkkkk').crop(1, 1, 3, 1);
    t.box(renderer.scene, 'white', { y: 3 });
    const g = renderer.scene.addChild(new q.DrawNode());
    const paints = [
      {},
      { transform: { x: 1, scale: 2 } },
      { transform: new DOMMatrix().translate(4, 0), repeat: false },
      { transform: { scaleX: -1 } },
    ];
    const rows = paints.map(
      (paint) => (
        g
          .clear()
          .polygon([1, 0, 11, 0, 11, 2, 1, 2])
          .fill({ texture, ...paint }),
        t.row(renderer, 0, 12)
      ),
    );
    g.clear().moveTo(0, 1).lineTo(9, 1).stroke({ color: { texture }, width: 2 });
    rows.push(t.row(renderer, 0, 12), renderer.stats.drawCalls);
    const errors = t.errors(renderer);
    g.rect(10, 0, 2, 2).fill('red');
    texture.destroy();
    return [...rows, t.row(renderer, 0, 12), errors.length];
  },
  [
    '.gbrgbrgbrg.',
    '.rrggbbrrgg.',
    '....rgb.....',
    '.grbgrbgrbg.',
    'rgbrgbrgb...',
    1,
    '..........rr',
    1,
  ],
);

pageTest(
  'a shadow is a Gaussian blur of half its `blur`, as in Canvas 2D, and takes no draw of their own',
  async (page) => {
    const results = await page.evaluate(async () => {
      const { asDrawNode, canvasPicture } = await import('/support/canvas-reference.js');
      const blurred = (values, deviation, stride) =>
        Float64Array.from(values, (_, at) => {
          let sum = 0;
          for (let i = -4 * deviation; i <= 4 * deviation; i++)
            sum += (values[at + i * stride] ?? 0) * Math.exp(-((i / deviation) ** 2) / 2);
          return sum / deviation / Math.sqrt(2 * Math.PI);
        });
      const renderer = await t.renderer({ width: 160, height: 160 });
      t.box(renderer.scene, '#0000');
      const g = renderer.scene.addChild(new q.DrawNode());
      const paths = {
        rectangle: (p) => p.rect(40, 50, 80, 50),
        card: (p) => p.roundRect(40, 40, 80, 70, [4, 30, 16, 0]),
        circle: (p) => p.circle(80, 80, 35),
        dot: (p) => p.circle(80, 80, 6),
        star: (p) => p.polygon([80, 34, 108, 120, 35, 67, 125, 67, 52, 120]),
      };
      return Object.entries(paths).flatMap(([name, path]) =>
        [4, 20].map((blur) => {
          path(g.clear()).shadow({ color: 'black', blur, offsetX: 5, offsetY: -3 });
          const sharp = canvasPicture(
            160,
            160,
            (c) => (c.translate(5, -3), path(asDrawNode(c)).fill()),
          );
          const expected = blurred(
            blurred(
              sharp.filter((_, i) => i % 4 === 3),
              blur / 2,
              1,
            ),
            blur / 2,
            160,
          );
          const { data } = renderer.readPixels();
          const difference = expected.reduce(
            (most, alpha, i) => Math.max(most, Math.abs(alpha - data[4 * i + 3])),
            0,
          );
          return [name, blur, difference, renderer.stats.drawCalls];
        }),
      );
    });
    assert.equal(results.length, 10);
    assert.deepEqual(
      results.filter(([, , difference, draws]) => difference > 7 || draws !== 1),
      [],
    );
  },
);

resultTest(
  "a material shades a shape's paint inside its edges, with uv across its bounds",
  async () => {
    const renderer = await t.renderer({ width: 20, height: 20 });
    const material = new q.Material(
      new q.Effect({
        attributes: { split: 'float' },
        fragment: 'vec4 shade(vec4 color) { return uv.x < split ? color.gbra : color; }',
      }),
    );
    const g = renderer.scene.addChild(new q.DrawNode({ material }));
    const sprite = t.box(renderer.scene, 'red', { y: 16, material });
    g.setAttribute('split', 0.25);
    const paths = [
      () => g.rect(2, 0, 16, 9).fill('red'),
      () => g.polygon([2, 0, 18, 0, 18, 9, 2, 9]).fill({ texture: t.solid('red') }),
      () => g.moveTo(2, 4).lineTo(18, 4).stroke({ color: 'red', width: 8 }),
    ];
    const rows = paths.map((path) => (g.clear(), path(), t.row(renderer, 4, 20)));
    rows.push(t.pixel(renderer, 1, sprite.y + 1), renderer.stats.drawCalls);
    g.material = new q.Material(
      new q.Effect({
        vertex: 'in vec2 position; void main() { gl_Position = project(position + vec2(1, 0)); }',
        fragment: 'out vec4 color; void main() { color = vec4(1); }',
      }),
    );
    return [...rows, t.row(renderer, 4, 20)];
  },
  [...Array(3).fill('..bbbbrrrrrrrrrrrr..'), RED, 1, '...rrrrrrrrrrrrrrrr.'],
);

resultTest(
  'every style is saved, and loads to the same picture and the same file',
  async () => {
    const renderer = await t.renderer({ width: 80, height: 80 });
    const texture = await q.loadTexture('/tile.png');
    const g = renderer.scene.addChild(new q.DrawNode({ scale: 2 }));
    g.roundRect(4, 4, 16, 12, [1, 5])
      .shadow({ blur: 3, offsetY: 2 })
      .fill({ texture, transform: { rotation: 1, scale: 3 } })
      .stroke({ align: 'outside', color: '#0f08' });
    g.path('M24 4q12 0 12 12a6 4 0 0 1-12 0z').stroke({
      space: 'screen',
      width: 3,
      dash: [4],
      hitWidth: 9,
      cap: 'round',
    });
    g.lineTo(20, 38).arcTo(2, 38, 2, 20, 6).fill('teal');
    g.addChild(new q.DrawNode({ smooth: false }))
      .circle(30, 30, 6)
      .fill('red');
    const [before, saved] = [renderer.readPixels(), JSON.stringify(q.saveScene(g))];
    g.destroy();
    const copy = renderer.scene.addChild(await q.loadScene(JSON.parse(saved)));
    return [
      t.difference(renderer.readPixels(), before) === 0,
      JSON.stringify(q.saveScene(copy)) === saved,
      copy.children[0].smooth,
    ];
  },
  [true, true, false],
);

resultTest(
  'a minimap and a close camera each get the detail that they need',
  async () => {
    const { inkOf } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 200, height: 100 });
    const g = renderer.scene.addChild(new q.DrawNode({ x: 50, y: 50 }));
    for (let x = -4000; x < 4000; x += 97) g.rect(x, -4000, 20, 8000);
    g.ellipse(0, 0, 30, 20, 1).fill('lime');
    const views = [
      { zoom: 2, viewport: { width: 100, height: 100 } },
      { zoom: 0.01, viewport: { x: 100, width: 100, height: 100 } },
    ];
    const alone = views.map(
      (view) => (Object.assign(renderer.camera, view), inkOf(renderer.readPixels())),
    );
    renderer.addCamera(new q.Camera(views[0]));
    const both = inkOf(renderer.readPixels());
    return [
      Math.abs(alone[1] / (83 * 0.2 * 80) - 1) < 0.03,
      Math.abs(both - alone[0] - alone[1]) < 5,
      t.pixel(renderer, 50, 50),
    ];
  },
  [true, true, LIME],
);

resultTest(
  'a Primitive whose x values are epoch milliseconds is drawn as precisely as any',
  async () => {
    const renderer = await t.renderer({ width: 100, height: 40 });
    const [near, far] = [0, 1.7e12].map((start) => {
      const positions = Array.from({ length: 200 }, (_, i) =>
        i % 2 ? 20 + 15 * Math.sin(i / 20) : start + i * 512,
      );
      const line = new q.Primitive({
        mode: 'line-strip',
        positions,
        colors: 'blue',
        scaleX: 1 / 1024,
        x: -start / 1024,
      });
      const image = renderer.scene.addChild(line) && renderer.readPixels();
      const { x, width } = line.getBounds();
      line.destroy();
      return { image, x, width };
    });
    return [
      t.difference(near.image, far.image),
      t.pixel(far.image, 15, 34),
      t.pixel(far.image, 15, 20),
      far.x,
      far.width,
    ];
  },
  [0, BLUE, CLEAR, 0, 99],
);
