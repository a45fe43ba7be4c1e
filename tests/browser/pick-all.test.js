// Every node in a rectangle.
/* global view, add, square, within */
import { jsonAtlas, SHEET } from './support/fixtures.js';
import { server, testsAfter } from './support/harness.js';

server.files.set('/sheet.png', SHEET).set('/sheet.json', jsonAtlas());

const test = testsAfter(async () => {
  globalThis.view = await t.renderer({ width: 100, height: 100 });
  globalThis.add = (node, name, parent = view.scene) =>
    parent.addChild(Object.assign(node, { name }));
  globalThis.square = (name, x, y, parent) =>
    add(
      new q.Sprite({ texture: q.Texture.white, anchor: 0, x, y, width: 10, height: 10 }),
      name,
      parent,
    );
  globalThis.within = (x, y, width, height, options) =>
    view
      .pickAll({ x, y, width, height }, options)
      .map(({ name }) => name)
      .join('');
});

test(
  'it finds nodes topmost first, either way round, and not those that only touch it',
  () => {
    const [a, , , hidden, deaf] = [0, 5, 20, 2, 3].map((x, i) => square('abcde'[i], x, 0));
    a.localZOrder = 1;
    hidden.visible = deaf.pickable = false;
    square('o', 0, 8, view.overlay);
    return [
      within(0, 0, 100, 100),
      within(20, 5, -12, -4),
      within(15, 0, 5, 5),
      within(22, 2, 0, 0),
    ];
  },
  ['oacb', 'ab', '', 'c'],
);

test(
  'among thousands of siblings, it finds those that came early, late or in a freed place',
  () => {
    const group = add(new q.Node(), '');
    const [early, gone] = [square('e', 0, 0, group), square('g', 20, 0, group)];
    for (let i = 0; i < 5000; i++) square('', 200, 0, group);
    square('l', 40, 0, group);
    const before = within(0, 0, 100, 10);
    gone.destroy();
    square('n', 60, 0, group);
    view.scene.addChild(early);
    return [before, within(0, 0, 100, 10)];
  },
  ['lge', 'enl'],
);

test(
  'meshes come nearest first, as a pick finds them',
  () => {
    const geometry = q.Geometry.box(20);
    for (const [name, z] of Object.entries({ m: 0, n: -100, f: 200 }))
      add(new q.Mesh({ geometry, x: 50, y: 50, z }), name);
    square('s', 45, 45);
    const all = within(48, 48, 4, 4);
    view.scene.children.at(-1).destroy();
    return [all, view.pick(50, 50).name];
  },
  ['snmf', 'n'],
);

test(
  'what draws nothing is not found',
  () => {
    const place = { x: 50, y: 50 };
    square('w', 50, 50).width = 0;
    square('m', 50, 50).mask = new q.Sprite({ texture: q.Texture.white, scale: 9, visible: false });
    add(new q.Mesh({ geometry: q.Geometry.box(20), ...place, scale: 0 }), 'z');
    add(
      new q.Billboard({ texture: q.Texture.white }),
      'b',
      add(new q.Node({ ...place, scale: 0 }), ''),
    );
    add(new q.Points({ positions: [50, 50], sizes: 0 }), 'p');
    add(new q.Mesh({ geometry: q.Geometry.box(20), ...place, scaleZ: 0 }), 'f');
    return within(0, 0, 100, 100);
  },
  'f',
);

test(
  'a sprite counts where a pick finds it, without the margin that a packer trimmed',
  async () => {
    const texture = (await q.loadAtlas('/sheet.json')).get('épée');
    const sprite = add(new q.Sprite({ texture, scale: 10 }), 's');
    const at = (x, y) => [within(x - 1, y - 1, 2, 2), view.pick(x, y)?.name ?? ''].join();
    const seen = [at(5, 5), at(35, 25), at(15, 25)];
    Object.assign(sprite, { x: 50, y: 50, pivotX: -3, pivotY: 4, rotation: Math.PI / 2 });
    return [...seen, at(85, 85), at(65, 95)];
  },
  [',', ',', 's,s', ',', 's,s'],
);

test(
  'shapes, series and hit areas count where they are, and not by their bounds',
  () => {
    add(new q.DrawNode().moveTo(0, 0).lineTo(40, 40).stroke({ width: 2 }), 'd');
    add(new q.DrawNode().circle(70, 20, 18).stroke({ width: 2 }), 'r');
    add(new q.Polyline({ positions: new Float32Array([0, 90, 40, 50]), width: 2 }), 'l');
    add(new q.Points({ positions: new Float32Array([55, 55, 65, 65]), sizes: 2 }), 'p');
    add(new q.Node({ hitArea: { x: 85, y: 85, radius: 10 } }), 'h');
    const misses = [
      [25, 0],
      [65, 15],
      [0, 55],
      [58, 50],
      [69, 69],
    ];
    const hits = [
      [15, 15],
      [48, 15],
      [15, 65],
      [62, 62],
      [72, 80],
      [81, 81],
    ];
    return [misses, hits].map((list) => list.map(([x, y]) => within(x, y, 8, 8)).join());
  },
  [',,,,', 'd,r,l,p,h,h'],
);

test(
  'it follows cameras, their masks and the edges of the canvas',
  () => {
    square('a', 0, 0);
    square('f', 300, 0);
    square('m', 20, 0).cullingMask = 2;
    view.camera.cullingMask = 1;
    const viewport = { x: 50, y: 50, width: 50, height: 50 };
    const map = view.addCamera(new q.Camera({ viewport, depth: 1 }));
    const { camera } = view;
    return [
      within(0, 0, 999, 40),
      within(0, 0, 999, 40, { camera }),
      within(65, 50, 10, 10),
      within(0, 0, 100, 100, { camera: map }),
    ];
  },
  ['a', 'fa', 'm', 'ma'],
);

test(
  'a mesh counts where perspective shows it, and not at all behind the eye',
  () => {
    const cube = (name, x, z) =>
      add(new q.Mesh({ geometry: q.Geometry.box(10), x, y: 50, z }), name);
    cube('f', 5, 150);
    cube('b', 50, -5000);
    const shown = Array.from({ length: 100 }, (_, x) => x).filter((x) => view.pick(x + 0.5, 50));
    const [left, right] = [shown[0], shown.at(-1) + 1];
    return [
      left > 10,
      within(0, 0, left - 1, 100),
      within(left, 50, 1, 1),
      within(right + 1, 0, 99, 100),
    ];
  },
  [true, '', 'f', ''],
);

test(
  'in random scenes it agrees with picks all over the rectangle',
  () => {
    const { whole, among } = t.seeded(7);
    const makers = [
      () => new q.Sprite({ texture: q.Texture.white, width: 6 + whole(20), height: 6 + whole(9) }),
      () => new q.DrawNode().circle(0, 0, 4 + whole(9)).fill(),
      () => new q.DrawNode().moveTo(0, 0).quadraticCurveTo(30, 0, 30, 30).stroke({ width: 4 }),
      () => new q.Label({ text: 'Wg', fontSize: 12 }),
      () => new q.Node({ hitArea: { points: [0, 0, 20, 3, 4, 18] } }),
      () => new q.ClippingNode({ rect: { x: -15, y: -15, width: 40, height: 35 } }),
      () =>
        new q.Points({ positions: [0, 0, 25, 9], sizes: 16, shape: among(['circle', 'square']) }),
      () =>
        new q.Polyline({ positions: [0, 0, 25, 9], width: 9, space: among(['local', 'screen']) }),
      () => new q.SpriteBatchNode(),
      () => new q.Sprite({ texture: q.Texture.white, width: 20, height: 20, rotationY: 0.7 }),
    ];
    const problems = [];
    let found = 0;
    for (let round = 0; round < 25; round++) {
      view.scene.removeChildren().forEach((node) => node.destroy());
      Object.assign(view.camera, { x: -50, y: -50, zoom: 1 + whole(3) / 2, rotation: whole(6) });
      const nodes = [view.scene];
      for (let i = 0; i < 14; i++) {
        const pose = {
          x: whole(40) - 20,
          y: whole(40) - 20,
          rotation: whole(7),
          scaleX: among([1, -1, 1.5]),
        };
        nodes.push(Object.assign(among(nodes).addChild(among(makers)()), pose));
      }
      const rect = {
        x: 25 + whole(30),
        y: 25 + whole(30),
        width: 2 + whole(16),
        height: 2 + whole(16),
      };
      // All that lie under a point, and not only the topmost.
      const sample = (margin) => {
        const seen = new Set();
        for (let x = 0.01 - margin; x < rect.width + margin; x += 0.499) {
          for (let y = 0.01 - margin; y < rect.height + margin; y += 0.499)
            view.$find(rect.x + x, rect.y + y, { wants: (node) => !seen.add(node) });
        }
        return [...seen];
      };
      const all = view.pickAll(rect);
      const near = sample(2);
      found += all.length;
      if (sample(0).some((node) => !all.includes(node))) problems.push(`${round} misses one`);
      if (all.some((node) => !near.includes(node))) problems.push(`${round} has one too many`);
    }
    return [problems, found > 30];
  },
  [[], true],
);

test(
  'mistakes are named',
  () =>
    Promise.all([
      t.failure(() => view.pickAll(1, 2, 3, 4)).then((text) => /must be/.test(text)),
      t.failure(() => view.pickAll({ width: NaN, height: 1 })),
      t.failure(() => within(0, 0, 1, 1, { camera: new q.Camera() })),
    ]),
  [
    true,
    "INVALID_VALUE: The rectangle's width must be a finite number, not NaN.",
    'INVALID_VALUE: camera must be one of renderer.cameras that has no target, not an instance of Camera.',
  ],
);
