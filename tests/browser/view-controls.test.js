// The camera's helpers, PanZoom and ScrollView, by code and by made-up events, which every browser
// can be sent. The `gestures` suite has real ones.
/* global view, rounded, wheel, drag, makeList */
import { testsAfter } from './support/harness.js';

const test = testsAfter(async () => {
  globalThis.view = await t.renderer({ width: 200, height: 100 });
  globalThis.rounded = (object) => Object.values(object).map((value) => Math.round(value) + 0);
  const send = (Type, type, clientX, clientY, more) =>
    view.canvas.dispatchEvent(new Type(type, { clientX, clientY, cancelable: true, ...more }));
  globalThis.wheel = (x, y, more) => send(WheelEvent, 'wheel', x, y, more);
  globalThis.drag = (x, y, toX, toY) => {
    const mouse = { pointerId: 1, pointerType: 'mouse', buttons: 1 };
    send(PointerEvent, 'pointerdown', x, y, mouse);
    send(PointerEvent, 'pointermove', toX, toY, mouse);
    send(PointerEvent, 'pointercancel', toX, toY, { ...mouse, buttons: 0 });
  };
  globalThis.makeList = (options, rows = 10) => {
    const list = view.scene.addChild(new q.ScrollView({ width: 50, height: 60, ...options }));
    for (let i = 0; i < rows; i++)
      t.box(list, ['red', 'blue'][i % 2], { y: 20 * i, width: 30, height: 20 });
    return list;
  };
});

test(
  'zoomAt keeps its point, fit frames a rectangle, and visibleBounds says what is seen',
  () => {
    const { camera } = view;
    const seen = () => rounded(camera.visibleBounds);
    camera.zoomAt(0, 100, 2);
    const log = [seen()];
    camera.fit({ x: 1000, y: 0, width: 100, height: 400 }, { padding: 10 });
    log.push(seen());
    camera.fit(t.box(view.scene, 'red', { x: 10 }), { maxZoom: 10 });
    log.push(seen());
    camera.fit({ width: 50, height: 50 }, { padding: { left: 100 } });
    log.push(seen());
    camera.rotation = Math.PI / 2;
    camera.fit({ width: 100, height: 400 });
    log.push(seen());
    camera.viewport = { x: 30, y: 10, width: 50, height: 70 };
    const before = camera.screenToWorld(40, 20);
    camera.zoomAt(40, 20, 3.3);
    return [...log, rounded(camera.worldToScreen(before))];
  },
  [
    [0, 50, 100, 50],
    [550, -50, 1000, 500],
    [2, -3, 20, 10],
    [-50, 0, 100, 50],
    [-50, 0, 200, 400],
    [40, 20],
  ],
);

test(
  'PanZoom keeps its limits, leaves a minimap alone, and gives the wheel back when it is off',
  () => {
    const { camera } = view;
    const panZoom = new q.PanZoom(view, { maxZoom: 2, bounds: { width: 400, height: 300 } });
    let changes = 0;
    panZoom.on('change', () => changes++);
    const log = [];
    const note = (...more) => log.push([...rounded(camera.visibleBounds), changes, ...more]);
    drag(100, 50, 70, 90);
    note();
    note(wheel(100, 50, { deltaY: -9999 }));
    view.addCamera(new q.Camera({ viewport: { width: 40, height: 40 }, depth: 1 }));
    drag(20, 20, 90, 90);
    note();
    panZoom.move(() => camera.centerOn(9999, 0));
    note();
    panZoom.wheel = 'pan';
    wheel(100, 50, { deltaY: 40 });
    note();
    panZoom.enabled = false;
    drag(100, 50, 150, 50);
    note(wheel(100, 50, { deltaY: 40 }));
    return log;
  },
  [
    [30, 0, 200, 100, 1],
    [80, 25, 100, 50, 2, false],
    [80, 25, 100, 50, 2],
    [300, 0, 100, 50, 3],
    [300, 20, 100, 50, 4],
    [300, 20, 100, 50, 4, true],
  ],
);

test(
  'a ScrollView clips, keeps within its content as that changes, and shows a thumb',
  () => {
    const list = makeList({ scrollY: 20, thumbColor: 'lime' });
    let scrolls = 0;
    list.on('scroll', () => scrolls++);
    const column = (x) => [5, 25, 52, 65].map((y) => t.row(view, y, x + 1)[x]).join('');
    const log = [[list.scrollY, list.contentHeight, column(5), column(44)]];
    list.scrollY = 1e6;
    log.push([list.scrollY, column(44)]);
    list.children.at(-1).height = 40;
    view.render();
    list.reveal(list.children[2]);
    log.push([list.scrollY, list.contentHeight]);
    for (const row of list.children.slice(2)) row.destroy();
    log.push([column(5), column(44), list.scrollY, list.children[0].parent === list.content]);
    return [...log, scrolls > 2];
  },
  [[20, 200, 'brb.', '.g..'], [140, '..g.'], [40, 220], ['rb..', '....', 0, true], true],
);

test(
  'a ScrollView takes the drags and the wheel that it can use, and leaves the rest to a PanZoom',
  () => {
    const list = makeList({ x: 20, scale: 2 });
    new q.PanZoom(view, { wheel: 'pan' });
    const state = () => rounded([list.scrollY, view.camera.x, view.camera.y]);
    const steps = [
      () => wheel(90, 50, { deltaY: -8 }),
      () => drag(60, 80, 62, 40),
      () => drag(60, 50, 50, 52),
      () => wheel(80, 50, { deltaY: 500 }),
      () => wheel(80, 50, { deltaY: 500 }),
    ];
    return steps.map((step) => (step(), state()));
  },
  [
    [0, 0, -8],
    [20, 0, -8],
    [20, 10, -10],
    [140, 10, -10],
    [140, 10, -10],
  ],
);

test(
  'a ScrollView at rest draws nothing, and is saved with its rows',
  async () => {
    const list = view.scene.addChild(
      new q.ScrollView({ radius: 4, contentWidth: 300, scrollX: 7 }),
    );
    list.addChild(new q.Sprite({ texture: q.Texture.white, width: 20, height: 400, name: 'row' }));
    new q.PanZoom(view);
    list.scrollY = 30;
    view.start();
    await t.frames(3);
    const gl = view.canvas.getContext('webgl2');
    let draws = 0;
    gl.drawElements = () => draws++;
    await t.frames(3);
    delete gl.drawElements;
    const before = view.readPixels();
    const data = q.saveScene(view.scene);
    list.destroy();
    const copy = view.scene.addChild(await q.loadScene(data)).children[0];
    return [
      draws,
      data.nodes.map(({ type }) => type),
      [copy.scrollX, copy.scrollY, copy.getChildByName('row').height],
      t.difference(view.readPixels(), before),
    ];
  },
  [0, ['Node', 'ScrollView', 'Sprite'], [7, 30, 400], 0],
);

test(
  'a long list scrolls without uploading its rows again',
  () => {
    const list = view.scene.addChild(new q.ScrollView({ width: 50, height: 60 }));
    const textures = [t.solid('red'), t.solid('blue')];
    for (let i = 0; i < 5000; i++)
      list.addChild(new q.Sprite({ texture: textures[i % 2], y: 4 * i }));
    view.render();
    list.scrollY = 4004;
    const row = t.row(view, 0, 5);
    return [row, view.stats.uploadedBytes < 2000, view.pick(1, 1) === list.children[1001]];
  },
  ['bbbb.', true, true],
);

test(
  'mistakes are named',
  () =>
    Promise.all(
      [
        () => new q.PanZoom(view.camera),
        () => new q.PanZoom(view, { minZoom: 5, maxZoom: 2 }),
        () => (new q.PanZoom(view).wheel = true),
        () => view.camera.fit([0, 0, 9, 9]),
        () => makeList().reveal(new q.Node()),
        () => new q.ScrollView({ direction: 'y' }),
      ].map(t.failure),
    ),
  [
    'The renderer must be a Renderer, not an instance of Camera.',
    'minZoom must be no more than maxZoom, which is 2, not 5.',
    "wheel must be 'zoom', 'pan' or false, not true.",
    "The bounds must be { x, y, width, height }, as a node's getBounds() gives, not [0, 0, 9, 9].",
    'Cannot reveal a node, which is not inside this ScrollView.',
    "direction must be one of 'both', 'horizontal', 'vertical', not \"y\".",
  ].map((message) => `INVALID_VALUE: ${message}`),
);

test(
  'a map as bounds is taken where it lies in the world',
  () => {
    const size = { tileWidth: 10, tileHeight: 10, columns: 20, rows: 10 };
    const world = view.scene.addChild(new q.Node({ x: 1000, scale: 3 }));
    const map = world.addChild(
      new q.TileMap({ tileset: t.solid('red', 10, 10), ...size, scaleX: -1 }),
    );
    const hero = view.scene.addChild(new q.Node());
    view.camera.follow(hero, { bounds: map });
    return [-9000, 9000].map((far) => {
      hero.x = hero.y = far;
      view.render();
      return rounded(view.camera.visibleBounds).join();
    });
  },
  ['400,0,200,100', '800,200,200,100'],
);

test(
  'the wheel goes to the view that scrolls the way that it mostly turns',
  () => {
    const makeStrip = () => {
      const strip = new q.ScrollView({ width: 40, height: 50, direction: 'horizontal' });
      t.box(strip, 'red', { width: 400, height: 50 });
      return strip;
    };
    const turn = (deltas, parent) => {
      const strip = parent.addChild(makeStrip());
      view.render();
      wheel(5, 5, deltas);
      const moved = [strip.scrollX, parent.scrollY ?? 0];
      (parent === view.scene ? strip : parent).destroy();
      return moved.join();
    };
    const turns = [
      { deltaX: 1, deltaY: 9 },
      { deltaY: 9 },
      { deltaX: 9, deltaY: 1 },
      { deltaY: 9, shiftKey: true },
    ];
    return [...turns.map((deltas) => turn(deltas, makeList())), turn({ deltaY: 9 }, view.scene)];
  },
  ['0,9', '0,9', '9,0', '9,0', '9,0'],
);

test(
  'a scrollbar is picked as its view, and a drag ends in no double click',
  () => {
    const list = makeList();
    const picked = [view.pick(44, 10), ...view.pickAll({ x: 35, y: 0, width: 15, height: 60 })];
    let doubles = 0;
    list.on('dblclick', () => doubles++);
    const counts = [50, 10].map((toY) => {
      const mouse = { pointerId: 1, pointerType: 'mouse', clientX: 5, clientY: toY };
      view.canvas.dispatchEvent(
        new PointerEvent('pointerdown', { ...mouse, clientY: 50, buttons: 1 }),
      );
      view.canvas.dispatchEvent(
        new PointerEvent('pointermove', { ...mouse, button: -1, buttons: 1 }),
      );
      view.canvas.dispatchEvent(new PointerEvent('pointerup', mouse));
      view.canvas.dispatchEvent(new MouseEvent('dblclick', mouse));
      return doubles;
    });
    return [picked.map((node) => node === list), counts];
  },
  [
    [true, true],
    [1, 1],
  ],
);

test(
  'fit leaves room for what perspective enlarges',
  () => {
    const card = t.box(view.scene, 'red', { width: 10, height: 20, z: -50 });
    view.camera.fit(card);
    return [0, 20].map((y) => Math.round(view.camera.worldToScreen(card.toGlobal(0, y)).y) + 0);
  },
  [0, 100],
);

test(
  'in a split screen, an accessible element lies in the view that shows its node',
  async () => {
    view.camera.viewport = { x: 0, y: 0, width: 100, height: 100 };
    view.addCamera(new q.Camera({ viewport: { x: 100, y: 0, width: 100, height: 100 }, x: 1000 }));
    for (const x of [20, 1030])
      t.box(view.scene, 'red', { x, width: 9, height: 9, accessibleLabel: `at ${x}` });
    view.render();
    const find = () => [...document.querySelectorAll('[aria-label^=at]')];
    while (find().length < 2) await t.frames(1);
    const { x: left } = view.canvas.getBoundingClientRect();
    return find().map((element) => Math.round(element.getBoundingClientRect().x - left));
  },
  [20, 130],
);
