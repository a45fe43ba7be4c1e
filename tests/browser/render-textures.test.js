import { BLUE, CLEAR, RED, resultTest } from './support/harness.js';

resultTest(
  'nested render textures are filled in the frame that samples them, the right way up',
  async () => {
    const renderer = await t.renderer();
    const [inner, outer] = [8, 16].map(
      (size) => new q.RenderTexture({ width: size, height: size }),
    );
    renderer.scene.addChild(new q.Sprite({ texture: outer.texture, x: 10 }));
    outer.addChild(new q.Sprite({ texture: inner.texture, x: 4 }));
    renderer.scene.addChild(inner);
    const dot = t.box(inner, 'red', { globalZOrder: 9 });
    const seen = [t.pixel(renderer, 14, 0), t.pixel(renderer, 14, 7), t.pixel(renderer, 0, 0)];
    dot.y = 4;
    seen.push(t.pixel(renderer, 14, 0), t.pixel(renderer, 14, 7), renderer.stats.drawCalls);
    renderer.render();
    return [...seen, renderer.stats.drawCalls];
  },
  [RED, CLEAR, CLEAR, CLEAR, RED, 1, 1],
);

resultTest(
  'a manual texture draws at each update, accumulates, keeps its picture when resized, and erases',
  async () => {
    const renderer = await t.renderer();
    const paper = new q.RenderTexture({ width: 16, height: 8, autoUpdate: false, clear: false });
    const sheet = renderer.scene.addChild(new q.Sprite({ texture: paper.texture }));
    const brush = t.box(paper, 'red');
    const row = () =>
      [0, 4, 8, 20].map((x) => (t.pixel(renderer, x, 0) === '0,0,0,0' ? '.' : '#')).join('');
    const seen = [row()];
    for (brush.x of [0, 8]) paper.update();
    brush.x = 4;
    seen.push(row());
    paper.resize(24, 30);
    brush.x = 20;
    paper.update();
    seen.push(row(), sheet.width);
    paper.erase();
    seen.push(row());
    paper.clear = true;
    for (brush.x of [0, 4]) paper.update();
    return [...seen, row()];
  },
  ['....', '#.#.', '#.##', 24, '....', '.#..'],
);

resultTest(
  'an automatic texture that accumulates draws on every frame of the loop, and others do not',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const trail = new q.RenderTexture({ width: 4, height: 4 });
    renderer.scene.addChild(new q.Sprite({ texture: trail.texture }));
    t.box(trail, '#f008');
    await t.frames(3);
    const gl = renderer.canvas.getContext('webgl2');
    let clears = 0;
    gl.clear = (mask) => (clears++, WebGL2RenderingContext.prototype.clear.call(gl, mask));
    await t.frames(5);
    const idle = clears;
    trail.clear = false;
    await t.frames(12);
    return [idle, t.pixel(renderer, 0, 0)];
  },
  [0, RED],
);

resultTest(
  'resolution gives it more texels in the same space',
  async () => {
    const renderer = await t.renderer();
    const target = new q.RenderTexture({ width: 8, height: 8, resolution: renderer.resolution });
    t.box(target.addChild(new q.ClippingNode({ rect: { x: 0.5, width: 8, height: 8 } })), 'red');
    renderer.scene.addChild(new q.Sprite({ texture: target.texture }));
    return [target.texture.width, ...[0, 1, 7, 8].map((x) => t.pixel(renderer, x, 0))];
  },
  [8, CLEAR, RED, RED, CLEAR],
  { deviceScaleFactor: 2 },
);

resultTest(
  'sampling the target being drawn, or using it in another renderer, is reported once',
  async () => {
    const [owner, other] = [await t.renderer(), await t.renderer()];
    const errors = [];
    for (const renderer of [owner, other]) renderer.on('error', (error) => errors.push(error.code));
    const target = new q.RenderTexture({ width: 8, height: 8 });
    const dot = t.box(target, 'red');
    for (const parent of [target, owner.scene, other.scene])
      parent.addChild(new q.Sprite({ texture: target.texture }));
    t.box(other.scene, 'blue', { x: 9 });
    const look = () => [t.pixel(owner, 1, 1), t.pixel(other, 1, 1), t.pixel(other, 9, 0)];
    const seen = look();
    dot.x = 1;
    look();
    owner.destroy();
    return [seen, errors.slice(), t.pixel(other, 1, 1)];
  },
  [[RED, CLEAR, BLUE], ['SAMPLES_ITSELF', 'WRONG_RENDERER'], RED],
);

resultTest(
  'after a lost context an automatic texture redraws itself, and a manual one tells its owner',
  async () => {
    const renderer = await t.renderer();
    const told = [];
    const targets = [true, false, false].map((autoUpdate, i) => {
      const target = new q.RenderTexture({ width: 4, height: 4, autoUpdate });
      t.box(
        target.addChild(new q.ClippingNode({ stencil: new q.DrawNode().circle(0, 0, 9).fill() })),
        'red',
      );
      renderer.scene.addChild(new q.Sprite({ texture: target.texture, x: i * 4 }));
      target.update();
      target.on('contentlost', () => told.push(i));
      return target;
    });
    targets[2].on('contentlost', () => targets[2].update());
    const look = () => [1, 5, 9].map((x) => t.pixel(renderer, x, 1));
    const before = look();
    await t.loseContext(renderer);
    return [before, look(), told];
  },
  [
    [RED, RED, RED],
    [RED, CLEAR, RED],
    [1, 2],
  ],
);

resultTest(
  'its texture keeps it alive, and goes when it is destroyed',
  async () => {
    const renderer = await t.renderer();
    const sprite = renderer.scene.addChild(new q.Sprite());
    const dot = (() => {
      const target = new q.RenderTexture({ width: 8, height: 8 });
      sprite.texture = target.texture.crop(0, 0, 4, 4);
      return new WeakRef(t.box(target, 'red'));
    })();
    await t.frames(1);
    await globalThis.gc({ type: 'major', execution: 'async' });
    await t.frames(1);
    const seen = [t.pixel(renderer, 0, 0)];
    const { texture } = sprite;
    sprite.destroy();
    dot.deref().parent.destroy();
    const attempts = [undefined, { width: 8 }, { width: 99_999, height: 1 }].map(
      (p) => () => new q.RenderTexture(p),
    );
    return [
      ...seen,
      texture.destroyed,
      ...(await Promise.all(attempts.map(t.failure))),
      renderer.stats.liveNodes,
    ];
  },
  [RED, true, /^INVALID_VALUE: width/, /^INVALID_VALUE: height/, /^IMAGE_TOO_LARGE/, 1],
);

resultTest(
  'its pixels can be read, top row first, and the screen still draws',
  async () => {
    const renderer = await t.renderer();
    const target = new q.RenderTexture({ width: 6, height: 8 });
    t.box(target, 'red');
    t.box(renderer.scene, 'blue');
    const image = target.readPixels();
    return [image.width, t.pixel(image, 0, 0), t.pixel(image, 0, 7), t.pixel(renderer, 0, 0)];
  },
  [6, RED, CLEAR, BLUE],
);
