import { BLUE, CLEAR, RED, resultTest } from './support/harness.js';

resultTest(
  'a sprite appears where worldToScreen says, and screenToWorld leads back',
  async () => {
    const renderer = await t.renderer({ width: 100, height: 80 });
    const { camera } = renderer;
    const sprite = t.box(renderer.scene, 'red', { x: 130, y: 220, anchor: 0.5 });
    const steps = [
      { x: 100, y: 200 },
      { zoom: 2 },
      { rotation: Math.PI / 2 },
      { viewport: { x: 20, y: 10, width: 70, height: 60 } },
    ];
    return steps.map((step) => {
      Object.assign(camera, step);
      const [x, y] = Object.values(camera.worldToScreen(sprite)).map(Math.round);
      const back = camera.screenToWorld(x, y);
      return [
        x + 0,
        y + 0,
        t.pixel(renderer, x, Math.min(y, 79)),
        Math.round(back.x),
        Math.round(back.y),
      ];
    });
  },
  [
    [30, 20, RED, 130, 220],
    [10, 0, RED, 130, 220],
    [10, 80, RED, 130, 220],
    [35, 50, RED, 130, 220],
  ],
);

resultTest(
  'cameras draw by depth, within their viewports, what their masks allow, from one packing',
  async () => {
    const renderer = await t.renderer();
    t.box(renderer.scene, 'red');
    const hud = renderer.scene.addChild(new q.Node({ cullingMask: 2 }));
    t.box(hud, 'blue', { x: 4 });
    renderer.camera.cullingMask = ~2;
    renderer.render();
    // Nothing is uploaded for the second camera: even the blue texture came in the shared atlas.
    const viewport = { x: 16, width: 6, height: 8 };
    const overlay = renderer.addCamera(
      new q.Camera({ viewport, cullingMask: 2, background: 'lime', depth: 1 }),
    );
    const image = renderer.readPixels();
    const seen = [
      [0, 4, 16, 20, 22].map((x) => t.pixel(image, x, 0)),
      renderer.stats.uploadedBytes,
      hud.cullingMask,
      hud.children[0].cullingMask,
    ];
    overlay.viewport.x = 0;
    seen.push(t.pixel(renderer, 0, 0));
    overlay.depth = -1;
    seen.push(t.pixel(renderer, 0, 0));
    renderer.removeCamera(overlay);
    return [...seen, t.pixel(renderer, 4, 0), renderer.cameras.length];
  },
  [[RED, CLEAR, '0,255,0,255', BLUE, CLEAR], 0, 2, null, '0,255,0,255', RED, CLEAR, 1],
);

resultTest(
  'a camera can draw into a texture that the same frame shows, and the loop notices it move',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const errors = [];
    renderer.on('error', (error) => errors.push(error.code));
    const target = new q.RenderTexture({ width: 8, height: 8 });
    const screen = renderer.scene.addChild(
      new q.Sprite({ texture: target.texture, x: 16, cullingMask: 2 }),
    );
    const camera = renderer.addCamera(new q.Camera({ target, x: 500, cullingMask: 1 }));
    t.box(renderer.scene, 'red', { x: 500 });
    const seen = [t.pixel(renderer, 16, 0), t.pixel(renderer, 16, 7)];
    camera.x = 900;
    await t.frames(2);
    seen.push(renderer.stats.quads, errors.length);
    screen.cullingMask = null;
    camera.x = 16;
    renderer.render();
    screen.destroy();
    target.destroy();
    return [...seen, errors, t.pixel(renderer, 0, 0)];
  },
  [RED, CLEAR, 1, 0, ['SAMPLES_ITSELF'], CLEAR],
);

for (const parent of ['Node', 'SpriteBatchNode']) {
  resultTest(
    `near x = 20,000,000 a camera and a sprite in a ${parent} move by quarter pixels`,
    `(async () => {
      const renderer = await t.renderer();
      const edge = t.canvas(4, 1, (c) => c.fillRect(2, 0, 2, 1));
      const sprite = renderer.scene.addChild(new q.${parent}()).addChild(new q.Sprite({ texture: q.Texture.from(edge), x: 2e7 + 10 }));
      renderer.camera.x = 2e7;
      const alpha = () => Math.round(renderer.readPixels().data[11 * 4 + 3] / 63.75);
      const panned = [0, 1, 2, 3, 4].map((i) => ((renderer.camera.x = 2e7 + i / 4), alpha()));
      return [panned, [0, 1, 2, 3, 4].map((i) => ((sprite.x = 2e7 + 10 + i / 4), alpha()))];
    })()`,
    [
      [0, 1, 2, 3, 4],
      [4, 3, 2, 1, 0],
    ],
  );
}

resultTest(
  'what no camera can see is not drawn',
  async () => {
    const renderer = await t.renderer();
    t.box(renderer.scene, 'red');
    t.box(renderer.scene, 'red', { x: 500, blendMode: 'add' });
    return [0, 250, 490].map(
      (x) => ((renderer.camera.x = x), renderer.render(), renderer.stats.drawCalls),
    );
  },
  [1, 0, 1],
);

resultTest(
  'a batch moves for the price of a matrix, draws only what is near the view, and shows edits at once',
  async () => {
    const [batched, plain] = [
      await t.renderer({ width: 64, height: 64 }),
      await t.renderer({ width: 64, height: 64 }),
    ];
    const textures = ['red', '#00f8'].map((color) => t.solid(color));
    const worlds = [
      batched.scene.addChild(new q.SpriteBatchNode()),
      plain.scene.addChild(new q.Node()),
    ];
    for (const world of worlds) {
      for (let i = 0; i < 40_000; i++)
        world.addChild(
          new q.Sprite({ texture: textures[i % 2], x: (i * 7919) % 641, y: (i * 104_729) % 643 }),
        );
    }
    const after = (edit) => (
      worlds.forEach(edit),
      t.difference(batched.readPixels(), plain.readPixels())
    );
    const seen = [
      after((world) => (world.x = -300)),
      batched.stats.quads > 400 && batched.stats.quads < 900,
    ];
    seen.push(
      after((world) => (world.x -= 3)),
      batched.stats.uploadedBytes,
    );
    seen.push(after((world) => Object.assign(world.children[5], { x: 320, y: 9, scale: 5 })));
    seen.push(
      after((world) =>
        world.children.filter((_, i) => i % 3 === 0).forEach((sprite) => sprite.destroy()),
      ),
    );
    seen.push(
      after((world) => t.box(world.parent, 'lime', { localZOrder: -1, scale: 9 })),
      batched.stats.uploadedBytes < 10_000,
    );
    await t.loseContext(batched);
    return [...seen, after(() => {})];
  },
  [0, true, 0, 0, 0, 0, 0, true, 0],
);

resultTest(
  'bad cameras are refused',
  async () => {
    const [renderer, other] = [await t.renderer(), await t.renderer()];
    const { camera } = renderer;
    const attempts = [
      () => (camera.zoom = 0),
      () => (camera.x = NaN),
      () => (camera.cullingMask = 0.5),
      () => (camera.viewport = { width: 5 }),
      () => (camera.target = t.solid('red')),
      () => other.addCamera(camera),
      () => other.removeCamera(camera),
      () => new q.Camera().screenToWorld(0, 0),
    ];
    return Promise.all(attempts.map(t.failure));
  },
  [
    /zoom must/,
    /x must/,
    /cullingMask must/,
    /viewport.height must/,
    /the node, not its texture/,
    /^WRONG_RENDERER/,
    /^INVALID_VALUE/,
    /no size yet/,
  ],
);

resultTest(
  'a node stands for its position in the world',
  async () => {
    const { scene, camera } = await t.renderer();
    const hero = scene.addChild(new q.Node({ x: 500 })).addChild(new q.Node({ x: 10 }));
    camera.centerOn(hero);
    return [camera.x, camera.worldToScreen(hero)];
  },
  [494, { x: 16, y: 16 }],
);
