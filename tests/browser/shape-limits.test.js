// Work and memory follow what a view can see, and limits are plain counts.
import assert from 'node:assert/strict';
import { geoIdentity, geoPath } from 'd3-geo';
import { area, curveCatmullRom } from 'd3-shape';
import { pageTest, RED, resultTest } from './support/harness.js';

resultTest(
  'zooming from 0.02× to 50× and back over 5,000 cards and curves stays within twice its memory',
  async () => {
    const { watchMemory } = await import('/support/churn.js');
    const memory = watchMemory();
    const renderer = await t.renderer({ width: 800, height: 600 });
    renderer.canvas.getContext('webgl2').drawElements = () => {};
    for (let i = 0; i < 5000; i++) {
      const place = { x: (i % 71) * 200 - 6700, y: Math.floor(i / 71) * 120 - 3900 };
      renderer.scene
        .addChild(new q.DrawNode(place))
        .roundRect(0, 0, 140, 80, 12)
        .shadow()
        .fill('white')
        .stroke('gray');
      const link = renderer.scene
        .addChild(new q.DrawNode(place))
        .moveTo(140, 40)
        .bezierCurveTo(260, 40, 80, 160, 200, 160);
      link.stroke({ color: i % 2 ? '#0008' : 'navy', width: 2, dash: i % 3 ? [] : [6, 4] });
    }
    const errors = t.errors(renderer);
    let start = 0;
    for (let step = 0; step <= 200; step++) {
      renderer.camera.zoom = 0.02 * 2500 ** (1 - Math.abs(step / 100 - 1));
      renderer.render();
      start ||= memory();
    }
    return [memory() <= 2 * start, errors];
  },
  [true, []],
);

resultTest(
  'a path may cross itself millions of times, and have millions of points',
  async () => {
    const { alphasIn, inkOf, randomFrom } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 120, height: 120 });
    const g = renderer.scene.addChild(new q.DrawNode());
    const random = randomFrom(4);
    for (let i = 0; i < 1200; i++)
      g.moveTo(i / 10, 0)
        .lineTo(i / 10, 120)
        .moveTo(0, i / 10)
        .lineTo(120, i / 10);
    const seen = [
      alphasIn((g.stroke({ width: 0.2, color: '#0008' }), renderer.readPixels()), 2, 2, 116, 116),
    ];

    const walk = new Float64Array(4_000_000);
    for (let i = 2; i < walk.length; i++) walk[i] = 0.999 * walk[i - 2] + random() - 0.5;
    Object.assign(g, { x: 60, y: 60 })
      .clear()
      .polygon(walk, false)
      .stroke({ color: '#f008', width: 2 });
    seen.push(
      alphasIn(renderer.readPixels(), 55, 55, 10, 10),
      renderer.pick(60, 60) === g,
      renderer.pick(1, 1),
    );
    g.clear().polygon(walk).fill('red', 'evenodd');
    return [...seen, inkOf(renderer.readPixels()) > 300];
  },
  [[0x88], [0x88], true, null, true],
);

resultTest(
  'at a zoom of a billion an edge is still sharp and in its place, and uploads little',
  async () => {
    const renderer = await t.renderer({ width: 16, height: 16 });
    const g = renderer.scene.addChild(new q.DrawNode({ x: 8 - 100, y: 8 }));
    const paints = [
      () => g.circle(0, 0, 100).fill('red'),
      () => g.moveTo(0, -90).quadraticCurveTo(200, 0, 0, 90).fill('red'),
      () => g.circle(0, 0, 100).stroke({ color: 'red', width: 4, space: 'screen' }),
      () =>
        g
          .moveTo(100, -1e6)
          .lineTo(100, 1e6)
          .stroke({ color: 'red', width: 4, space: 'screen', dash: [1, 0] }),
    ];
    return paints.map((paint) => {
      renderer.camera.zoom = 1;
      g.clear();
      paint();
      renderer.render();
      renderer.camera.zoom = 1e9;
      const row = t.row(renderer, 8, 16);
      return renderer.stats.uploadedBytes < 20_000 && row.replaceAll('?', 'r');
    });
  },
  ['rrrrrrrr........', 'rrrrrrrr........', '......rrrr......', '......rrrr......'],
);

resultTest(
  'a mask or a stencil is as exact far from its origin as near it, and once it is shared',
  async () => {
    const renderer = await t.renderer({ width: 40, height: 40 });
    const users = {
      mask: (mask) => new q.Node({ mask }),
      stencil: (stencil) => new q.ClippingNode({ stencil }),
      'a mask in a mask': (mask) =>
        new q.Node({ mask: new q.LayerColor({ color: 'white', mask }) }),
    };
    const shapes = {
      path: (at) =>
        new q.DrawNode().polygon([at + 3.13, 3, at + 35.4, 9.17, at + 12, 36.29]).fill('white'),
      children(at) {
        const group = new q.Node();
        group.addChild(new q.Sprite({ texture: q.Texture.white, x: at + 5, y: 5, scale: 20 }));
        return group;
      },
    };
    const faults = [];
    for (const [use, makeUser] of Object.entries(users)) {
      for (const [name, makeShape] of Object.entries(shapes)) {
        const [near, far] = [0, 1.7e12].map((at) => {
          const shape = makeShape(at);
          const user = renderer.scene.addChild(Object.assign(makeUser(shape), { x: -at }));
          user.addChild(new q.DrawNode()).rect(at, 0, 40, 40).fill('red');
          const pictures = [renderer.readPixels()];
          const isPicked = renderer.pick(12, 12) !== null && renderer.pick(38, 38) === null;
          // With a second user, and then elsewhere.
          const other = renderer.scene.addChild(makeUser(shape));
          pictures.push(renderer.readPixels());
          Object.assign(shape, { x: -3 * at });
          Object.assign(user, { x: 2 * at }).children[0].x = -3 * at;
          pictures.push(renderer.readPixels());
          for (const node of [user, other]) {
            if (node.mask !== shape) node.mask?.destroy();
            node.destroy();
          }
          renderer.scene.addChild(shape).destroy();
          return { pictures, isPicked };
        });
        const isDrawn = near.pictures[0].data[4 * (40 * 12 + 12)] === 255;
        const worst = Math.max(...far.pictures.map((each) => t.difference(each, near.pictures[0])));
        if (!isDrawn || !far.isPicked || worst > 4) faults.push([use, name, far.isPicked, worst]);
      }
    }
    return faults;
  },
  [],
);

resultTest(
  'a LayerColor of billions of pixels fills the view, with its edge and gradient in their places',
  async () => {
    const renderer = await t.renderer({ width: 8, height: 4 });
    const YEAR = 31_536e6;
    const stops = [
      [0.5, 'red'],
      [0.5, 'blue'],
    ];
    const gradient = { type: 'linear', x0: 0, y0: 0, x1: 1, y1: 0, stops };
    const band = renderer.scene.addChild(new q.LayerColor({ gradient, width: YEAR, height: 4 }));
    const places = [2, -YEAR / 4, 5 - YEAR, -100 - YEAR, -0.75 * YEAR];
    const rows = places.map((x) => ((band.x = x), t.row(renderer, 2, 8)));
    Object.assign(band, { x: 0, scaleX: 6 / YEAR });
    rows.push(t.row(renderer, 2, 8));
    // And one that was small.
    band.destroy();
    const plain = renderer.scene.addChild(new q.LayerColor({ color: 'red', width: 2, height: 4 }));
    rows.push(t.row(renderer, 2, 8));
    Object.assign(plain, { x: 5 - YEAR, width: YEAR });
    return [...rows, t.row(renderer, 2, 8)];
  },
  ['..rrrrrr', 'rrrrrrrr', 'bbbbb...', '........', 'bbbbbbbb', 'rrrbbb..', 'rr......', 'rrrrr...'],
);

resultTest(
  'a rounded clip of billions of pixels has its far edge in place',
  async () => {
    const renderer = await t.renderer({ width: 8, height: 4 });
    const YEAR = 31_536e6;
    const rect = { x: -YEAR, y: -YEAR, width: YEAR + 5, height: 2 * YEAR, radius: 10 };
    const clip = renderer.scene.addChild(new q.ClippingNode({ rect }));
    // The first is clipped in its own shader, and the second cannot be.
    return [{ width: 8, height: 4 }, {}].map((size) => {
      clip.removeChildren();
      clip.addChild(new q.LayerColor({ color: 'red', ...size }));
      return t.row(renderer, 2, 8);
    });
  },
  ['rrrrr...', 'rrrrr...'],
);

pageTest("d3's generators draw on a DrawNode", async (page) => {
  const calls = [];
  const recorder = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) =>
          calls.push([name, ...args]),
    },
  );
  const square = [
    [
      [2, 2],
      [2, 12],
      [12, 12],
      [12, 2],
      [2, 2],
    ],
  ];
  const geometries = [
    { type: 'Polygon', coordinates: square },
    { type: 'Point', coordinates: [24, 7] },
  ];
  geoPath(geoIdentity(), recorder)({ type: 'GeometryCollection', geometries });
  area().y0(31).curve(curveCatmullRom).context(recorder)([
    [0, 24],
    [10, 18],
    [20, 26],
    [32, 20],
  ]);
  const pixels = await page.evaluate(async (list) => {
    const renderer = await t.renderer();
    const g = renderer.scene.addChild(new q.DrawNode());
    for (const [name, ...args] of list) g[name](...args);
    g.fill('red');
    return [
      [7, 7],
      [24, 7],
      [10, 22],
      [20, 22],
    ].map((at) => t.pixel(renderer, ...at));
  }, calls);
  assert.deepEqual(pixels, [RED, RED, RED, '0,0,0,0']);
});
