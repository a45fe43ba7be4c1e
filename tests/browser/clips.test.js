import assert from 'node:assert/strict';
import { BLUE, CLEAR, pageTest, RED, resultTest } from './support/harness.js';

pageTest('clips of every shape agree with Canvas 2D, turned and nested', async (page) => {
  const wrong = await page.evaluate(async () => {
    const { canvasPicture, compareImages } = await import('/support/canvas-reference.js');
    const renderer = await t.renderer({ width: 100, height: 100, resolution: 1 });
    const rect = { x: -40, y: -30, width: 80, height: 60, radius: 20 };
    const outer = renderer.scene.addChild(
      new q.ClippingNode({ rect, x: 50, y: 50, rotation: 0.5 }),
    );
    const stencil = new q.DrawNode({ x: 10 }).circle(0, 0, 22).fill();
    const inner = outer.addChild(new q.ClippingNode({ stencil }));
    t.box(inner, 'red', { anchor: 0.5, scale: 50, globalZOrder: 3 });
    return [false, true].map((inverted) => {
      inner.inverted = inverted;
      const expected = canvasPicture(100, 100, (c) => {
        c.translate(50, 50);
        c.rotate(0.5);
        c.roundRect(-40, -30, 80, 60, 20);
        c.clip();
        c.beginPath();
        if (inverted) c.rect(-99, -99, 200, 200);
        c.arc(10, 0, 22, 0, 7);
        c.fillStyle = 'red';
        c.fill('evenodd');
      });
      const { wrongInside, painted } = compareImages(renderer.readPixels(), expected);
      return [wrongInside, painted > 1400];
    });
  });
  assert.deepEqual(wrong, [
    [0, true],
    [0, true],
  ]);
});

resultTest(
  'a rectangle’s fields are live, at any pixel ratio, and bounds are cut to it',
  async () => {
    const renderer = await t.renderer();
    const clip = renderer.scene.addChild(
      new q.ClippingNode({ rect: { width: 5, height: 5 }, x: 2 }),
    );
    t.box(clip, 'red', { scale: 8 });
    const seen = [t.pixel(renderer, 13, 9), t.pixel(renderer, 14, 9), t.pixel(renderer, 13, 10)];
    clip.rect.width += 0.5;
    seen.push(t.pixel(renderer, 14, 9), { ...clip.rect }, clip.getBounds());
    clip.rect = null;
    return [...seen, t.pixel(renderer, 60, 60)];
  },
  [
    RED,
    CLEAR,
    CLEAR,
    RED,
    { x: 0, y: 0, width: 5.5, height: 5, radius: 0 },
    { x: 2, y: 0, width: 5.5, height: 5 },
    RED,
  ],
  { deviceScaleFactor: 2 },
);

resultTest(
  'one stencil serves several clips and renderers, and its alpha meets each one’s threshold',
  async () => {
    const [first, second] = [await t.renderer(), await t.renderer()];
    const stencil = new q.Sprite({ texture: t.solid('#0006') });
    const clipIn = ({ scene }, properties) =>
      t.box(scene.addChild(new q.ClippingNode({ stencil, ...properties })), 'red', { scale: 4 });
    clipIn(first, { alphaThreshold: 0.3 });
    clipIn(first, { y: 16 });
    clipIn(second, { alphaThreshold: 0 });
    const look = () => [
      t.pixel(first, 1, 1),
      t.pixel(first, 5, 1),
      t.pixel(first, 1, 17),
      t.pixel(second, 5, 1),
    ];
    const before = look();
    stencil.x = 4;
    return [before, look(), stencil.parent];
  },
  [[RED, CLEAR, CLEAR, CLEAR], [CLEAR, RED, CLEAR, RED], null],
);

resultTest(
  'clips nest 64 deep, and the next is refused',
  async () => {
    const renderer = await t.renderer({ width: 80, height: 8 });
    let clip = renderer.scene;
    for (let i = 0; i < 64; i++)
      clip = clip.addChild(
        new q.ClippingNode({ rect: { x: i, y: -9, width: 90, height: 30, radius: 1 } }),
      );
    clip.addChild(new q.LayerColor({ color: 'red' }));
    t.box(renderer.scene, 'blue');
    return [
      await t.failure(() => clip.addChild(new q.ClippingNode())),
      ...[62, 63, 0].map((x) => t.pixel(renderer, x, 1)),
    ];
  },
  [/^CLIPS_TOO_DEEP.*64/, CLEAR, RED, BLUE],
);

resultTest(
  'of 10,000 rows, a clip submits only the ten that show',
  async () => {
    const renderer = await t.renderer({ width: 32, height: 100 });
    const list = renderer.scene
      .addChild(new q.ClippingNode({ rect: { width: 32, height: 40 } }))
      .addChild(new q.Node());
    const texture = t.solid('red');
    for (let i = 0; i < 10_000; i++) list.addChild(new q.Sprite({ texture, y: i * 4 }));
    const gl = renderer.canvas.getContext('webgl2');
    const counts = [];
    gl.drawElements = (_, count) => counts.push(count / 6);
    return [0, -20_000, -20_002, 500].map(
      (y) => ((list.y = y), renderer.render(), [renderer.stats.quads, counts.splice(0)]),
    );
  },
  [
    [10, [10]],
    [10, [10]],
    [11, [11]],
    [0, []],
  ],
);

resultTest(
  'mistakes with stencils are named, and the scene goes on drawing',
  async () => {
    const renderer = await t.renderer();
    const errors = [];
    renderer.on('error', (error) => errors.push(error.code));
    const stencil = new q.Sprite({ texture: t.solid('red') });
    const clip = renderer.scene.addChild(new q.ClippingNode({ stencil }));
    const child = t.box(clip, 'red');
    const loose = new q.Node();
    const attempts = [
      () => (clip.stencil = child),
      () => renderer.scene.addChild(stencil),
      () => (clip.stencil = renderer.scene),
      () => (loose.addChild(new q.ClippingNode()).stencil = loose),
      () => (clip.rect = { width: -1, height: 1 }),
      () => (clip.rect = { w: 1, h: 1 }),
      () => (clip.alphaThreshold = 2),
    ];
    const seen = [...(await Promise.all(attempts.map(t.failure))), t.pixel(renderer, 0, 0)];
    stencil.addChild(new q.ClippingNode());
    renderer.render();
    stencil.destroy();
    seen.push(t.pixel(renderer, 0, 0), t.pixel(renderer, 0, 0));
    clip.stencil = null;
    return [...seen, t.pixel(renderer, 0, 0), errors];
  },
  [
    /^INVALID_STENCIL/,
    /^INVALID_STENCIL/,
    /^SCENE_ROOT/,
    /^CYCLE/,
    /rect.width must be 0 or more/,
    /no option "w"/,
    /alphaThreshold/,
    RED,
    CLEAR,
    CLEAR,
    RED,
    ['CLIP_IN_STENCIL', 'NODE_DESTROYED'],
  ],
);
