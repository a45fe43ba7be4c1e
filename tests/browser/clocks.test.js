// The clocks of subtrees, the callbacks of nodes, and cameras that follow.
import { resultTest } from './support/harness.js';

resultTest(
  'a subtree at half speed, or paused, looks as it would after that much time',
  async () => {
    await q.init();
    const frames = t.art('rgbw').grid(1, 1);
    const tile = { tilewidth: 1, tileheight: 1 };
    const image = t.canvas(2, 1, (context) => context.fillRect(0, 0, 1, 1)).toDataURL();
    const animation = [0, 1].map((tileid) => ({ tileid, duration: 400 }));
    const map = {
      ...{ width: 1, height: 1, ...tile },
      tilesets: [{ firstgid: 1, image, ...tile, tiles: [{ id: 0, animation }] }],
      layers: [{ type: 'tilelayer', data: [1] }],
    };
    const kinds = {
      animation: () => new q.AnimatedSprite({ frames, fps: 3, playing: true, scale: 8 }),
      particles: () =>
        new q.ParticleSystem({
          config: { texture: frames[0], speed: 20, startSize: 4, direction: 1 },
          seed: 1,
        }),
      streak: () => new q.MotionStreak({ texture: frames[0], width: 6, fadeTime: 1, y: 9 }),
      tiles: () => q.loadTileMap(URL.createObjectURL(new Blob([JSON.stringify(map)]))),
      async model() {
        const model = Object.assign(await q.loadModel('/art/dancer.glb'), {
          x: 16,
          y: 30,
          scale: 15,
        });
        model.play(model.animations[0]);
        return model;
      },
    };
    const after = async (make, scales, seconds) => {
      const renderer = await t.renderer();
      let parent = renderer.scene;
      for (const timeScale of scales) parent = parent.addChild(new q.Node({ timeScale }));
      const node = parent.addChild(await make());
      renderer.render();
      for (let i = 0; i < 16; i++) {
        if (node instanceof q.MotionStreak) node.x = 2 * i;
        renderer.advance(seconds / 16);
      }
      const picture = renderer.readPixels();
      renderer.destroy();
      return picture;
    };
    const failures = [];
    for (const [name, make] of Object.entries(kinds)) {
      const [still, half] = [await after(make, [], 0), await after(make, [], 0.5)];
      if (t.difference(still, half) === 0) failures.push(`${name} does not move`);
      if (t.difference(await after(make, [2, 0.25], 1), half) > 0) failures.push(`${name} slowed`);
      if (t.difference(await after(make, [0, 5], 1), still) > 0) failures.push(`${name} paused`);
    }
    return failures;
  },
  [],
);

resultTest(
  'a node’s callback runs by its clock, while it is in the scene or the overlay',
  async () => {
    const [renderer, other] = [await t.renderer(), await t.renderer()];
    const errors = t.errors(renderer);
    const log = [];
    const world = renderer.scene.addChild(new q.Node({ timeScale: 0.5 }));
    const [hero, menu] = [new q.Node({ name: 'hero' }), new q.Node({ name: 'menu' })];
    const [stop] = [hero, menu].map((node) =>
      node.onFrame((seconds) => log.push(`${node.name} ${seconds}`)),
    );
    const steps = [
      () => {},
      () => [world.addChild(hero), renderer.overlay.addChild(menu)],
      () => (renderer.scene.timeScale = 0),
      () => other.scene.addChild(menu),
      () => (renderer.scene.timeScale = 4),
      () => hero.removeFromParent(),
      () => [world.addChild(hero), stop()],
      () => hero.onFrame(() => [log.push('last'), hero.destroy(), hero.addChild(menu)]),
      () => {},
    ];
    const heard = steps.map((step) => (step(), renderer.advance(1), log.splice(0).join()));
    return [heard, errors, await t.failure(() => q.saveScene(menu))];
  },
  [
    ['', 'hero 0.5,menu 1', 'menu 1', '', 'hero 2', '', '', 'last', ''],
    [/^NODE_DESTROYED/],
    /callback/,
  ],
);

resultTest(
  'what a callback does to its siblings holds within the same frame',
  async () => {
    const renderer = await t.renderer();
    const group = renderer.scene.addChild(new q.Node());
    const log = [];
    let act;
    const [a, b, c] = [1, 1, 1].map(() => group.addChild(new q.Node()));
    a.onFrame(() => act());
    const logB = (seconds) => log.push(`b${seconds}`);
    const stop = b.onFrame(logB);
    c.onFrame((seconds) => log.push(`c${seconds}`));
    const acts = [
      () => {},
      () => (group.timeScale = 2),
      () => (b.timeScale = 3),
      stop,
      () => b.onFrame(logB),
      () => c.onFrame(() => log.push('again')),
      stop,
      () => group.removeFromParent(),
    ];
    return acts.map((each) => ((act = each), renderer.advance(1), log.splice(0).join()));
  },
  ['b1,c1', 'b2,c2', 'b6,c2', 'c2', 'c2', 'c2,again,b6', 'c2,again', ''],
);

resultTest(
  'a callback may add others, advance the renderer, or destroy it',
  async () => {
    const renderer = await t.renderer();
    let calls = 0;
    const breed = () => {
      calls++;
      renderer.scene.addChild(new q.Node()).onFrame(breed);
      renderer.advance(1);
    };
    breed();
    renderer.advance(1);
    const counted = calls;
    renderer.scene.children[0].onFrame(() => renderer.destroy());
    renderer.advance(1);
    return [counted, renderer.destroyed];
  },
  [4, true],
);

resultTest(
  'a camera follows within its bounds, at a pace that no frame rate changes',
  async () => {
    const renderer = await t.renderer({ width: 100, height: 60 });
    const { camera } = renderer;
    const hero = t.box(renderer.scene, 'red', { x: 500, y: 300, pivotX: 2, pivotY: 2 });
    const place = () => [camera.x, camera.y].map((value) => +value.toFixed(3)).join();
    let moves = 0;
    camera.follow(hero, { bounds: { width: 1000, height: 400 }, onMove: () => moves++ });
    const seen = [place()];
    hero.x = 600;
    seen.push(t.pixel(renderer, 50, 30), place(), moves);
    Object.assign(hero, { x: 0, y: 999 });
    camera.zoom = 2;
    renderer.render();
    seen.push(Object.values(camera.screenToWorld(0, 60)).join());
    camera.zoom = 1;
    camera.follow(hero, { bounds: { x: 10, width: 50, height: 20 } });
    seen.push(place());

    for (const steps of [1, 60]) {
      camera.follow(null);
      camera.follow(Object.assign(hero, { x: 50, y: 40 }), { smoothing: 0.5, offsetY: -10 });
      hero.x += 100;
      for (let i = 0; i < steps; i++) renderer.advance(0.5 / steps);
      seen.push(place());
    }
    for (let i = 0; i < 20; i++) renderer.advance(1);
    hero.destroy();
    renderer.advance(1);
    return [...seen, camera.x, await t.failure(() => camera.follow(new q.Node(), { lerp: 1 }))];
  },
  [
    '450,270',
    '255,0,0,255',
    '550,270',
    2,
    '0,400',
    '-15,-20',
    '63.212,0',
    '63.212,0',
    100,
    /no option "lerp"/,
  ],
);

resultTest(
  'a camera pauses with its node, and jumps to a new level',
  async () => {
    const renderer = await t.renderer({ width: 100, height: 60 });
    const { camera, scene } = renderer;
    const [old, next] = [1050, 150].map((x) => scene.addChild(new q.Node({ x })));
    camera.follow(old, { smoothing: 0.5 });
    old.x += 100;
    const seen = [0, 0.5].map((timeScale) => {
      scene.timeScale = timeScale;
      renderer.advance(1);
      return Math.round(camera.x);
    });
    old.destroy();
    camera.follow(next, { smoothing: 0.5 });
    return [...seen, camera.x, await t.failure(() => camera.follow(next, { bounds: scene }))];
  },
  [1000, 1063, 100, /getBounds\(\)/],
);
