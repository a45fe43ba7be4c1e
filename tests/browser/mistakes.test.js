import assert from 'node:assert/strict';
import { BLUE, CLEAR, pageTest, RED, resultTest } from './support/harness.js';

pageTest('a bad value is refused by name, and changes nothing', async (page) => {
  const { failures, difference, values } = await page.evaluate(async () => {
    const renderer = await t.renderer();
    const sprite = t.box(renderer.scene, 'red', { x: 3, y: 4 });
    const numeric = 'x y rotation angle scale scaleX scaleY skewX skewY opacity localZOrder';
    const optional = 'globalZOrder anchor anchorX anchorY width height';
    const notNumbers = [NaN, Infinity, -Infinity, '5', undefined, {}, [1], true, 5n, Symbol('s')];
    const bad = {
      ...Object.fromEntries(numeric.split(' ').map((name) => [name, [...notNumbers, null]])),
      ...Object.fromEntries(optional.split(' ').map((name) => [name, notNumbers])),
      tint: [NaN, -1, 0x1000000, 0.5, 'reddish', '', null, {}],
      visible: [0, 'no', null],
      name: [3, null],
      blendMode: ['burn', 1, null],
      texture: ['hero.png', undefined, Promise.resolve(), t.solidCanvas('red')],
    };
    const read = () =>
      Object.keys(bad)
        .map((name) => String(sprite[name]))
        .join();
    const [picture, before] = [renderer.readPixels(), read()];
    const found = [];
    for (const [name, candidates] of Object.entries(bad)) {
      for (const value of candidates)
        found.push([name, await t.failure(() => (sprite[name] = value))]);
    }
    return {
      failures: found,
      difference: t.difference(picture, renderer.readPixels()),
      values: [before, read()],
    };
  });
  assert.ok(failures.length > 190);
  for (const [name, failure] of failures)
    assert.match(failure, new RegExp(`^INVALID_VALUE: ${name} must be `));
  assert.equal(difference, 0);
  assert.equal(values[1], values[0]);
});

resultTest(
  'a constructor that refuses leaves no node behind',
  async () => {
    const { stats } = await t.renderer();
    const texture = t.solid('red');
    return [
      await t.failure(() => new q.Sprite({ x: 1, y: NaN })),
      await t.failure(() => new q.Sprite({ alpha: 1 })),
      await t.failure(() => new q.Sprite(texture)),
      await t.failure(() => new q.Node({ texture })),
      await t.failure(() => new q.Texture()),
      stats.liveNodes,
    ];
  },
  [
    /^INVALID_VALUE: y must be a finite number, not NaN/,
    /^INVALID_VALUE: new Sprite\(\) has no option "alpha".* opacity/,
    /^INVALID_VALUE: .* such as { texture: … }, not an instance of Texture/,
    /^INVALID_VALUE: new Node\(\) has no option "texture"/,
    /^INVALID_VALUE: Make textures with Texture.from/,
    1,
  ],
);

resultTest(
  'nothing can be made before the wasm has started, and a failed start can be tried again',
  async () => [
    await t.failure(() => new q.Sprite()),
    await t.failure(() => t.solid('red')),
    await t.failure(() => q.init({ wasm: '/nowhere.wasm' })),
    await t.failure(() => q.init({ wasm: new Uint8Array(8) })),
    await t.failure(() => q.init().then(() => new q.Sprite())),
  ],
  [
    /^NOT_INITIALIZED.*init\(\)/,
    /^NOT_INITIALIZED/,
    /^WASM_FAILED.*nowhere.wasm.*404/,
    /^WASM_FAILED/,
    'no error',
  ],
);

resultTest(
  'a bad edit of the tree is refused, and the tree stays as it was',
  async () => {
    const { scene } = await t.renderer();
    const a = scene.addChild(new q.Node({ name: 'a' }));
    const b = a.addChild(new q.Node({ scale: 0 }));
    const attempts = [
      () => b.addChild(a),
      () => a.addChild(a),
      () => new q.Node().addChild(scene),
      () => scene.destroy(),
      () => scene.removeChild(b),
      () => scene.addChild({}),
      () => scene.children.push(b),
      () => b.children.sort(),
      () => b.toLocal(1, 1),
      () => a.toGlobal({ x: 1 }),
    ];
    return [
      ...(await Promise.all(attempts.map(t.failure))),
      a.parent === scene && b.parent === a,
      scene.children.length,
    ];
  },
  [
    /^CYCLE: Cannot put the node "a"/,
    /^CYCLE/,
    /^SCENE_ROOT/,
    /^SCENE_ROOT/,
    /^NOT_A_CHILD/,
    /^INVALID_VALUE: The child must be a Node/,
    /^INVALID_VALUE: `children` is read-only/,
    /^INVALID_VALUE: `children` is read-only/,
    /^NOT_INVERTIBLE/,
    /^INVALID_VALUE: The point's y/,
    true,
    1,
  ],
);

const DESTROYED = /^NODE_DESTROYED: Cannot use the node "old"/;

resultTest(
  'a destroyed node refuses calls, reports its properties once, and never touches its heir',
  async () => {
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    const parent = renderer.scene.addChild(new q.Node());
    const dead = t.box(parent, 'red', { name: 'old' });
    parent.destroy();
    parent.destroy();
    t.box(renderer.scene, 'blue');
    t.box(renderer.scene, 'blue');
    const attempts = [
      () => (dead.x = 9),
      () => dead.x,
      () => (dead.tint = 0),
      () => (dead.visible = false),
      () => (dead.texture = null),
      () => (dead.width = 9),
      () => dead.getBounds(),
      () => dead.addChild(new q.Node()),
      () => renderer.scene.addChild(dead),
    ];
    const failures = await Promise.all(attempts.map(t.failure));
    return [
      failures,
      errors,
      dead.destroyed,
      dead.parent,
      t.pixel(renderer, 0, 0),
      t.pixel(renderer, 9, 0),
    ];
  },
  [
    [...Array(6).fill('no error'), ...Array(3).fill(DESTROYED)],
    [DESTROYED],
    true,
    null,
    BLUE,
    CLEAR,
  ],
);

resultTest(
  'a texture destroyed in use is reported once, and the rest goes on drawing',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const errors = [];
    renderer.on('error', (error) => errors.push(error.code));
    const blue = t.box(renderer.scene, 'blue');
    const whole = t.solid('red');
    const part = whole.crop(0, 0, 2, 2);
    const sprite = renderer.scene.addChild(new q.Sprite({ texture: part }));
    const seen = [t.pixel(renderer, 0, 0)];
    whole.destroy();
    whole.destroy();
    await t.frames(3);
    blue.x = 1;
    seen.push(
      t.pixel(renderer, 1, 0),
      part.destroyed,
      await t.failure(() => (blue.texture = part)),
    );
    sprite.texture = t.solid('red');
    return [...seen, t.pixel(renderer, 1, 0), errors];
  },
  [RED, BLUE, true, /^TEXTURE_DESTROYED/, RED, ['TEXTURE_DESTROYED']],
);

resultTest(
  'a callback that throws stops neither the loop nor the other callbacks',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const sprite = t.box(renderer.scene, 'red');
    const [reported, heard] = [new Set(), new Set()];
    globalThis.reportError = (error) => reported.add(error.code);
    renderer.onFrame(() => (sprite.y = NaN));
    renderer.onFrame(() => sprite.x++);
    await t.frames(3);
    renderer.on('error', (error) => heard.add(error.code));
    await t.frames(3);
    return [sprite.x >= 5, renderer.stats.quads, [...reported], [...heard]];
  },
  [true, 1, ['INVALID_VALUE'], ['INVALID_VALUE']],
);

resultTest(
  'a source that cannot be a texture is refused',
  async () => {
    const renderer = await t.renderer();
    const limit = renderer.canvas
      .getContext('webgl2')
      .getParameter(WebGL2RenderingContext.MAX_TEXTURE_SIZE);
    const closed = await createImageBitmap(t.solidCanvas('red'));
    closed.close();
    const attempts = [
      () => q.Texture.from('hero.png'),
      () => q.Texture.from(new Image()),
      () => q.Texture.from(document.createElement('video')),
      () => q.Texture.from(closed),
      () => t.solid('red', limit + 1, 1),
      () => q.Texture.from(t.solidCanvas('red'), { filter: 'blurry' }),
      () => t.solid('red').crop(2, 2, 3, 1),
      () => t.solid('red').crop(0, 0, 0, 1),
    ];
    return Promise.all(attempts.map(t.failure));
  },
  [
    /^INVALID_VALUE.*use loadTexture/,
    /^INVALID_IMAGE.*image.decode/,
    /^INVALID_IMAGE/,
    /^INVALID_IMAGE/,
    /^IMAGE_TOO_LARGE.* × 1 pixels/,
    /^INVALID_VALUE: filter must be one of 'linear', 'nearest'/,
    /^INVALID_VALUE: crop\(2, 2, 3, 1\).*4 × 4/,
    /^INVALID_VALUE: crop/,
  ],
);

resultTest(
  'an image too large for a later renderer is reported, and draws nothing',
  async () => {
    await q.init();
    const texture = t.solid('red', 16_384, 1);
    const renderer = await t.renderer();
    const errors = [];
    renderer.on('error', (error) => errors.push(`${error.code}: ${error.message}`));
    renderer.scene.addChild(new q.Sprite({ texture }));
    return [t.pixel(renderer, 0, 0), t.pixel(renderer, 0, 0), errors];
  },
  [CLEAR, CLEAR, [/^IMAGE_TOO_LARGE.*16384 × 1/]],
);

resultTest(
  'bad options make no renderer and leave the page alone',
  async () => {
    const flat = t.solidCanvas('red');
    const options = [
      { parent: '#nowhere' },
      { parent: '##' },
      { parent: flat },
      { canvas: document.body },
      { canvas: flat, parent: document.body },
      { width: 10 },
      { width: 1e6, height: 1 },
      { resolution: 0 },
      { background: 'nope' },
      { backgroundColor: 0 },
      { canvas: flat },
    ];
    const failures = await Promise.all(
      options.map((each) => t.failure(() => q.createRenderer(each))),
    );
    HTMLCanvasElement.prototype.getContext = () => null;
    return [
      ...failures,
      await t.failure(() => q.createRenderer()),
      document.querySelectorAll('canvas').length,
    ];
  },
  [
    /^INVALID_VALUE: parent .*#nowhere/,
    /^INVALID_VALUE: parent/,
    /^INVALID_VALUE: parent .*use `canvas`/,
    /^INVALID_VALUE: canvas .*use `parent`/,
    /^INVALID_VALUE.*not both/,
    /^INVALID_VALUE: Give both width and height/,
    /^INVALID_VALUE: width .*16384/,
    /^INVALID_VALUE: resolution/,
    /^INVALID_VALUE: background/,
    /^INVALID_VALUE.*no option "backgroundColor"/,
    /^NO_WEBGL2.*another kind of context/,
    /^NO_WEBGL2/,
    0,
  ],
);

resultTest(
  'a node past the limit is refused, and the scene still draws',
  async () => {
    const renderer = await t.renderer();
    t.box(renderer.scene, 'red');
    const holder = new q.Node();
    const failure = await t.failure(() => {
      for (;;) holder.addChild(new q.Node());
    });
    const live = renderer.stats.liveNodes;
    holder.destroy();
    return [failure, live, t.pixel(renderer, 0, 0), new q.Node().destroyed];
  },
  [/^TOO_MANY_NODES/, 2_090_000, RED, false],
);

resultTest(
  'habits from other renderers get an error, not a picture that ignores them',
  async () => {
    const renderer = await t.renderer();
    const { scene } = renderer;
    const sprite = t.box(scene, 'red');
    class Enemy extends q.Sprite {
      x = 50;
    }
    const attempts = [
      () => (sprite.alpha = 0.5),
      () => (sprite.zIndex = 1),
      () => (sprite.anchor = { x: 0.5, y: 1 }),
      () => scene.addChild(new q.Node(), new q.Node()),
      () => scene.removeChildren(0, 1),
      () => renderer.render(new q.Node()),
      () => scene.addChild(new Enemy()),
    ];
    return [...(await Promise.all(attempts.map(t.failure))), scene.children.length];
  },
  [
    /Use opacity/,
    /Use localZOrder/,
    /Use anchorX and anchorY/,
    /one call at a time/,
    /takes no range/,
    /draws renderer.scene/,
    /field `x` of Enemy hides/,
    1,
  ],
);
