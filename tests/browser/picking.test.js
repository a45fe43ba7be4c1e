import { resultTest } from './support/harness.js';

resultTest(
  'in random scenes, pick gives the node whose colour the picture has there',
  async () => {
    const { comparePicks } = await import('/support/random-picks.js');
    const seeds = [];
    for (let seed = 1; seed <= 24; seed++) seeds.push(await comparePicks(seed));
    const kinds = new Set(seeds.flatMap((each) => each.kinds));
    return [seeds.flatMap((each) => each.wrong).slice(0, 5), [...kinds].sort().join()];
  },
  [[], 'Billboard,DrawNode,LayerColor,Mesh,Sprite'],
);

resultTest(
  'a pick among many sprites is right before and after they are indexed, and after they move',
  async () => {
    const renderer = await t.renderer({ width: 512, height: 512 });
    const { whole } = t.seeded(5);
    const texture = t.solid('red');
    const add = (size, x, y) =>
      renderer.scene.addChild(new q.Sprite({ texture, width: size, height: size, x, y }));
    const sprites = [add(400, -9, -9), add(4, 1e7, -1e7)];
    for (let i = 0; i < 40_000; i++) sprites.push(add(1 + whole(3), whole(512), whole(512)));
    const holds = (x, y) => (s) => x >= s.x && x < s.x + s.width && y >= s.y && y < s.y + s.width;
    let wrong = 0;
    const found = new Set();
    for (let round = 0; round < 3; round++) {
      for (let i = 0; i < 150; i++) {
        const [x, y] = [whole(1024) / 2, whole(1024) / 2];
        const picked = renderer.pick(x, y);
        wrong += picked !== (sprites.findLast(holds(x, y)) ?? null);
        found.add(picked);
      }
      for (const sprite of sprites.splice(2 + whole(30_000), 3000)) sprite.destroy();
      for (const sprite of sprites.slice(-9000)) sprite.x = whole(512);
    }
    return [wrong, found.has(null), found.has(sprites[0]), found.size > 100];
  },
  [0, true, true, true],
);

resultTest(
  'hit areas stand in for what is drawn, on groups too, and pickable hides a subtree',
  async () => {
    const renderer = await t.renderer({ width: 64, height: 64 });
    const { scene } = renderer;
    const names = (...points) => points.map((point) => renderer.pick(...point)?.name ?? null);
    const disc = t.box(scene, 'red', { name: 'disc', x: 10, y: 10, anchor: 0.5, scale: 2 });
    disc.hitArea = { radius: 4 };
    const group = scene.addChild(new q.Node({ name: 'group', x: 30 }));
    group.hitArea = { points: [0, 0, 30, 0, 0, 30] };
    t.box(group, 'red', { name: 'front', x: 2, y: 2 });
    t.box(group, 'red', { name: 'behind', x: 10, y: 2, localZOrder: -1 });
    const first = names([17, 10], [17, 17], [33, 3], [41, 3], [50, 5], [50, 15]);
    group.pickable = disc.visible = false;
    const hidden = names([10, 10], [33, 3], [50, 5]);
    const saved = new q.Node({ hitArea: { radius: 3 }, accessibleState: { checked: true } });
    const copy = await q.loadScene(q.saveScene(saved));
    return [first, hidden, copy.hitArea, copy.accessibleState];
  },
  [
    ['disc', null, 'front', 'group', 'group', null],
    [null, null, null],
    { radius: 3 },
    { checked: true },
  ],
);

resultTest(
  'labels, tiles, particles and posed models are picked, and the inside of a texture is not',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 100 });
    const add = (node) => renderer.scene.addChild(node);
    const label = add(new q.Label({ text: '. .', fontSize: 30, x: 150 }));
    const map = add(await q.loadTileMap('/scenes/version-1/level.tmj'));
    const config = { texture: t.solid('red'), speed: 0, startSize: 10, lifespan: 9 };
    const sparks = add(new q.ParticleSystem({ config, x: 100, y: 20 }));
    const target = add(new q.RenderTexture({ width: 200, height: 100 }));
    t.box(target, 'red', { scale: 50, hitArea: { width: 4, height: 4 } });
    const dancer = add(await q.loadModel('/art/dancer.glb'));
    Object.assign(dancer, { x: 100, y: 98, scale: 36 }).play(dancer.animations[1]);
    renderer.advance(0.4);
    const image = renderer.readPixels();
    let [agrees, drawn] = [0, 0];
    for (let i = 0; i < 60 * 65; i++) {
      const [x, y] = [70 + (i % 60), 35 + Math.floor(i / 60)];
      const isDrawn = !t.pixel(image, x, y).endsWith(',0');
      drawn += isDrawn;
      agrees += isDrawn === (renderer.pick(x + 0.5, y + 0.5) === dancer);
    }
    const layer = renderer.pick(2, 2);
    return [
      renderer.pick(150 + label.width / 2, 3) === label,
      layer instanceof q.TileMapLayer && layer.parent === map,
      renderer.pick(100, 20) === sparks,
      renderer.pick(190, 90),
      drawn > 200 && agrees > 60 * 65 - 12,
    ];
  },
  [true, true, true, null, true],
);

resultTest(
  "a sprite stencil's clear texels clip a pick, as they clip the picture",
  async () => {
    const renderer = await t.renderer();
    const stencil = new q.Sprite({ texture: t.art('..w.', '.ww.').crop(1, 0, 3, 2), scale: 2 });
    const clip = renderer.scene.addChild(new q.ClippingNode({ stencil, x: 2 }));
    t.box(clip, 'red', { scale: 9, x: -2 });
    const picked = (y) =>
      Array.from({ length: 9 }, (_, x) => (renderer.pick(x + 0.5, y + 0.5) ? 'r' : '.')).join('');
    const rows = () => [0, 2].flatMap((y) => [picked(y), t.row(renderer, y, 9)]);
    const usual = rows();
    clip.inverted = true;
    return [usual, rows()];
  },
  [
    ['....rr...', '....rr...', '..rrrr...', '..rrrr...'],
    ['rrrr..rrr', 'rrrr..rrr', 'rr....rrr', 'rr....rrr'],
  ],
);

resultTest(
  'a pick draws nothing, and does not keep the loop from drawing the change that it saw',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const box = t.box(renderer.scene, 'red');
    await t.frames(2);
    const gl = renderer.canvas.getContext('webgl2');
    let draws = 0;
    gl.drawElements = () => draws++;
    box.x = 10;
    const seen = [renderer.pick(11, 1) === box, draws];
    await t.frames(3);
    return [...seen, draws];
  },
  [true, 0, 1],
);

resultTest(
  'mistakes with picks and hit areas are named',
  async () => {
    const renderer = await t.renderer();
    const node = new q.Node();
    return Promise.all(
      [
        () => renderer.pick({ x: 1, y: 1 }),
        () => (node.hitArea = { width: 5 }),
        () => (node.hitArea = { w: 5, h: 5 }),
        () => (node.hitArea = { points: [0, 0, 1, 1] }),
        () => node.on('mousedown', () => {}),
        () => node.setPointerCapture(1),
        () => node.on('pointertap', () => {}),
        () => node.off('click'),
        () => (node.eventMode = 'none'),
        () => node.toLocal({ x: 0, y: 0 }, node),
        () => (node.hitArea = new DOMRect(0, 0, 2, 2)),
        () => (node.accessibleState = { 'aria-checked': true }),
      ].map(t.failure),
    );
  },
  [
    /INVALID_VALUE: x must be a finite number/,
    /hitArea's height must be a number/,
    /no option "w"/,
    /at least 3 corners/,
    /'pointerdown'.*not "mousedown"/,
    /pointer that is down/,
    /Use click/,
    /listener must be a function/,
    /pickable/,
    /second argument/,
    'no error',
    /such as 'checked'/,
  ],
);
