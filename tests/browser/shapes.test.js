import assert from 'node:assert/strict';
import { BLUE, CLEAR, LIME, pageTest, RED, resultTest, server } from './support/harness.js';

/** Each draws on a DrawNode, or on a canvas that has been given the same methods. */
const DRAWINGS = {
  circle: (g) => g.circle(50, 50, 40).fill('red'),
  'fill and stroke': (g) =>
    g.ellipse(50, 50, 40, 20, 0.6).fill('#08f8').stroke({ color: '#f008', width: 9 }),
  'rounded corners': (g) =>
    g.roundRect(5, 5, 60, 40, 12).roundRect(95, 95, -60, -40, [0, 90, 9]).fill('#080a'),
  arcs: (g) =>
    g
      .moveTo(50, 50)
      .arc(50, 50, 40, 1, 5)
      .closePath()
      .fill('#f0f8')
      .arc(50, 50, 20, 1, -2, true)
      .stroke({ width: 6 }),
  arcTo: (g) =>
    g
      .moveTo(10, 90)
      .arcTo(10, 10, 90, 30, 25)
      .arcTo(90, 30, 50, 90, 10)
      .arcTo(50, 90, 99, 95, 5)
      .stroke({ width: 4 }),
  curves: (g) =>
    g
      .moveTo(10, 80)
      .bezierCurveTo(150, -30, -50, -30, 90, 80)
      .quadraticCurveTo(50, 110, 30, 70)
      .fill('#0808')
      .stroke({ color: '#00f8', width: 7 }),
  concave: (g) => g.polygon([5, 5, 95, 10, 40, 40, 90, 95, 30, 60, 10, 90]).fill('#f808'),
  'holes by winding': (g) =>
    g.rect(5.5, 5.5, 90, 90).rect(40, 20, -20, 20).rect(60, 60, 20, 20).fill('#00f8'),
  'holes by evenodd': (g) =>
    g
      .circle(50, 50, 45)
      .circle(50, 50, 30)
      .circle(50, 50, 15)
      .rect(0, 45, 40, 10)
      .fill('#0808', 'evenodd'),
  star: (g) => g.polygon([50, 4, 78, 90, 5, 37, 95, 37, 22, 90]).fill('#f008'),
  'star with evenodd': (g) =>
    g.polygon([50, 4, 78, 90, 5, 37, 95, 37, 22, 90]).fill('#f008', 'evenodd'),
  'shapes that touch': (g) =>
    g
      .rect(10, 10, 30.3, 30.3)
      .rect(40.3, 10, 30, 30.3)
      .rect(10, 40.3, 60, 30)
      .polygon([10, 95, 90, 75, 90, 95])
      .polygon([10, 95, 10, 75, 90, 75])
      .fill('#0008'),
  'caps and joins': (g) => {
    [
      ['butt', 'miter'],
      ['round', 'round'],
      ['square', 'bevel'],
    ].forEach(([cap, join], i) =>
      g
        .polygon([12, 25 + i * 28, 40, 12 + i * 28, 50, 28 + i * 28, 88, 18 + i * 28], false)
        .stroke({ color: '#00f8', width: 10, cap, join }),
    );
  },
  'miter limit': (g) =>
    g
      .polygon([10, 20, 60, 30, 10, 40], false)
      .stroke({ width: 8 })
      .polygon([10, 60, 60, 70, 10, 80], false)
      .stroke({ width: 8, miterLimit: 3 }),
  'a stroke that crosses itself': (g) =>
    g
      .polygon([10, 10, 90, 90, 90, 10, 10, 90, 50, 50, 52, 48, 50, 20, 50, 40], false)
      .stroke({ color: '#f006', width: 14, join: 'round' }),
  'a stroke wider than its shape': (g) =>
    g.rect(45, 45, 8, 6).stroke({ color: '#0808', width: 40, join: 'round' }),
  dashes: (g) =>
    g
      .rect(10, 10, 80, 80)
      .stroke({ color: '#00f8', width: 6, dash: [25, 10, 5], dashOffset: 7 })
      .circle(50, 50, 25)
      .stroke({ width: 5, dash: [0, 12], cap: 'round' }),
  'fat rings': (g) =>
    g
      .arc(30, 30, 15, 0, 2 * Math.PI)
      .stroke({ width: 20 })
      .arc(70, 70, 16, 0, 4)
      .stroke({ width: 24, color: '#00f8' }),
  'a grid, with hundreds of holes': (g) => {
    for (let i = 5; i <= 95; i += 5) g.moveTo(i, 4).lineTo(i, 96).moveTo(4, i).lineTo(96, i);
    g.stroke({ width: 2, color: '#0008' });
  },
  'a gradient that fades to a clear colour': (g) =>
    g
      .rect(5, 5, 90, 90)
      .fill({ type: 'radial', x: 50, y: 50, radius: 60, stops: ['white', '#fff0'] }),
  'SVG path data': (g) =>
    g
      .path(
        'M10 10h30v20l-10,10zm40 0q20-10 30 10t10 30C80 80 70 60 60 70s-20 20-30 10M20 50a15 8 30 1 0 20 10A1 1 0 0 1 10 90z',
      )
      .fill('#0808')
      .stroke({ color: 'navy', width: 2 }),
  'opaque joins': (g) =>
    ['miter', 'round', 'bevel'].forEach((join, i) =>
      g
        .polygon(
          [8, 25, 30, 8, 36, 26, 60, 22, 45, 12, 90, 10, 90, 25].map(
            (v, k) => v + (k % 2) * i * 32,
          ),
          false,
        )
        .stroke({ width: 5, join, cap: ['square', 'round', 'butt'][i] }),
    ),
  'opaque curves': (g) =>
    g
      .moveTo(10, 80)
      .bezierCurveTo(150, -30, -50, -30, 90, 80)
      .stroke({ width: 9 })
      .ellipse(50, 70, 30, 12, 0.3)
      .stroke({ color: 'red', width: 1.5 }),
  'outlines with holes': (g) =>
    g
      .circle(50, 50, 44)
      .stroke({ color: '#00f8', width: 3 })
      .roundRect(22, 22, 56, 50, [0, 20, 6, 12])
      .stroke({ color: '#f008', width: 5 })
      .rect(35, 35, 30, 26)
      .stroke({ width: 4, join: 'round' }),
  'circles in one path': (g) => {
    for (let i = 0; i < 9; i++)
      g.moveTo(18 + 9 * i, 20 + 7 * i).arc(10 + 9 * i, 20 + 7 * i, 8, 0, 2 * Math.PI);
    g.fill('teal');
  },
  hairlines: (g) =>
    g.moveTo(5, 10).lineTo(95, 30).stroke().moveTo(5, 50.5).lineTo(95, 50.5).stroke({ width: 0.4 }),
  'linear gradient': (g) =>
    g.roundRect(5, 5, 90, 90, 20).fill({
      type: 'linear',
      x0: 20,
      y0: 30,
      x1: 70,
      y1: 60,
      stops: [
        [0.1, 'red'],
        [0.5, '#0f04'],
        [1, 'blue'],
      ],
    }),
  'radial gradient': (g) =>
    g.circle(50, 50, 30).stroke({
      width: 30,
      color: { type: 'radial', x: 40, y: 45, radius: 45, stops: ['gold', 'teal', 'black'] },
    }),
};
server.files.set(
  '/drawings.js',
  `export default {${Object.entries(DRAWINGS).map(([name, draw]) => `'${name}': ${draw}`)}}`,
);

/** Away from edges they agree, apart from Canvas 2D's rounding of gradients. */
function assertAlike(name, { inside, edge, mean, painted }) {
  assert.ok(painted > 100, `${name}: only ${painted} pixels are painted`);
  assert.ok(
    inside <= (name.includes('gradient') ? 3 : 1),
    `${name}: off by ${inside} away from edges`,
  );
  assert.ok(
    edge <= 80 && mean <= 5,
    `${name}: edges are off by up to ${edge}, and ${mean} on average`,
  );
}

for (const [view, transform] of Object.entries({
  'as drawn': {},
  'turned and enlarged': { x: 200, y: -60, rotation: 0.8, scale: 3.3 },
})) {
  pageTest(`shapes match Canvas 2D, ${view}`, async (page) => {
    const results = await page.evaluate(async (placement) => {
      const { compareWithCanvas } = await import('/support/canvas-reference.js');
      const renderer = await t.renderer({ width: 400, height: 400 });
      const drawings = Object.entries((await import('/drawings.js')).default);
      return drawings.map(([name, draw]) => [
        name,
        compareWithCanvas(renderer, draw, placement, name.includes('gradient') ? 24 : 0),
      ]);
    }, transform);
    assert.equal(results.length, Object.keys(DRAWINGS).length);
    for (const [name, result] of results) assertAlike(name, result);
  });
}

pageTest('random tangles are covered exactly once, as Canvas 2D covers them', async (page) => {
  const worst = await page.evaluate(async () => {
    const { compareWithCanvas } = await import('/support/canvas-reference.js');
    const renderer = await t.renderer({ width: 300, height: 300 });
    let seed = 5;
    const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
    return Array.from({ length: 96 }, (_, i) => {
      // On a coarse grid, many corners and edges coincide.
      const coordinate = () => 30 + (i % 2 ? random() * 240 : Math.floor(random() * 5) * 60);
      const rings = Array.from({ length: 1 + (i % 3) }, () =>
        Array.from({ length: 16 }, coordinate),
      );
      const draw = (g) => {
        for (const ring of rings) g.polygon(ring);
        if (i % 8 < 6) g.fill('#0008', i % 4 < 2 ? 'nonzero' : 'evenodd');
        else g.stroke({ color: '#0008', width: 14, join: 'round' });
      };
      return [i, compareWithCanvas(renderer, draw, {})];
    }).filter(([, { wrongInside }]) => wrongInside > 8); // the reference misses the thinnest slivers
  });
  assert.deepEqual(worst, []);
});

pageTest('a curve is cut finer when a camera zooms in on it', async (page) => {
  const result = await page.evaluate(async () => {
    const { canvasPicture, compareImages } = await import('/support/canvas-reference.js');
    const renderer = await t.renderer({ width: 400, height: 400 });
    renderer.scene
      .addChild(new q.SpriteBatchNode())
      .addChild(new q.DrawNode({ x: 200, y: 200 }).circle(0, 0, 1).fill('red'));
    renderer.render();
    renderer.camera.zoom = 180;
    const expected = canvasPicture(
      400,
      400,
      (c) => ((c.fillStyle = 'red'), c.arc(200, 200, 180, 0, 7), c.fill()),
    );
    return compareImages(renderer.readPixels(), expected);
  });
  assertAlike('circle', result);
});

resultTest(
  'a rectangle on the pixel grid is exact, and shapes share a draw with sprites',
  async () => {
    const renderer = await t.renderer();
    const gradient = { type: 'linear', x0: 0, y0: 0, x1: 1, y1: 0, stops: ['lime', 'lime'] };
    t.box(renderer.scene, 'blue', { scale: 2 });
    const shape = renderer.scene.addChild(
      new q.DrawNode().rect(4, 4, 8, 8).fill('red').rect(20, 3, 1, 1).fill(gradient),
    );
    t.box(renderer.scene, 'blue', { x: 10, y: 10 });
    const expected = t.canvas(32, 32, (c) => {
      for (const [color, ...rect] of [
        ['blue', 0, 0, 8, 8],
        ['red', 4, 4, 8, 8],
        ['lime', 20, 3, 1, 1],
        ['blue', 10, 10, 4, 4],
      ]) {
        c.fillStyle = color;
        c.fillRect(...rect);
      }
    });
    const seen = [
      t.difference(renderer.readPixels(), expected.getContext('2d').getImageData(0, 0, 32, 32)),
    ];
    seen.push(renderer.stats.drawCalls, renderer.stats.liveTextures, shape.getBounds());
    Object.assign(shape, { tint: 'lime', x: 1 });
    seen.push(t.pixel(renderer, 12, 4));
    shape.clear();
    return [...seen, t.pixel(renderer, 12, 4)];
  },
  [0, 1, 2, { x: 4, y: 3, width: 17, height: 9 }, '0,0,0,255', CLEAR],
);

resultTest(
  'geometry of far more than 65,535 vertices is split, and all of it is drawn and moved',
  async () => {
    const renderer = await t.renderer({ width: 400, height: 400 });
    const dots = renderer.scene.addChild(new q.DrawNode());
    for (let i = 0; i < 150 * 150; i++) dots.rect((i % 150) * 2, Math.floor(i / 150) * 2, 1, 1);
    dots.fill('red');
    for (let i = 0; i < 150 * 150; i++)
      dots.rect((i % 150) * 2 + 1, Math.floor(i / 150) * 2, 1, 1).fill('lime');
    const gear = Array.from(
      { length: 100_000 },
      (_, i) => 40 * (i % 2 ? Math.sin : Math.cos)((i >> 1) * (Math.PI / 25_000)),
    );
    renderer.scene.addChild(new q.DrawNode({ x: 355, y: 355 }).polygon(gear).fill('blue'));
    const count = (channel) =>
      renderer
        .readPixels()
        .data.reduce(
          (sum, v, i, data) => sum + (i % 4 === channel && v ? data[i | 3] / 255 : 0),
          0,
        );
    const seen = [count(0), count(1), Math.abs(count(2) - Math.PI * 1600) < 5];
    dots.x = dots.y = 11;
    return [
      ...seen,
      count(0),
      t.pixel(renderer, 309, 309),
      t.pixel(renderer, 309, 308),
      renderer.stats.drawCalls,
    ];
  },
  [22_500, 22_500, true, 22_500, RED, CLEAR, 2],
);

resultTest(
  'a bad path is refused at the call, and paints nothing',
  async () => {
    await q.init();
    const g = new q.DrawNode();
    const attempts = [
      () => g.lineTo(NaN, 0),
      () => g.rect(0, 0, 5),
      () => g.circle(0, 0, -1),
      () =>
        g.polygon([
          { x: 1, y: 1 },
          { x: 2, y: 2 },
        ]),
      () => g.rect(0, 0, 5, 5).fill('reddish'),
      () => g.fill('red', 'odd'),
      () => g.fill({ color: 'red' }),
      () => g.fill({ type: 'radial', x: 0, y: 0, radius: 5, stops: [[2, 'red']] }),
      () => g.stroke({ lineWidth: 2 }),
      () => g.stroke({ dash: [-1] }),
      () => g.stroke({ space: 'world' }),
      () => g.stroke({ align: 'left' }),
      () => g.shadow({ blur: -1 }),
      () => g.fill(t.solid('red')),
      () => g.fill({ texture: 'bricks.png' }),
      () => g.path('M0 0 X'),
      () => g.moveTo('1', 2),
      () => g.moveTo(1e16, 2),
      () => g.roundRect(0, 0, 5, 5, [1, -1]),
      () => g.polygon(new Float32Array(6_000_002)),
    ];
    return [...(await Promise.all(attempts.map(t.failure))), g.getBounds().width];
  },
  [
    /^INVALID_VALUE.*lineTo\(\).*NaN/,
    /rect\(\) needs 4 numbers/,
    /radius must be 0 or more/,
    /polygon\(\)/,
    /fill\(\)'s colour/,
    /fill rule/,
    /any alpha in it/,
    /offset/,
    /no option "lineWidth"/,
    /dash must be 0 or more/,
    /space must be one of 'local', 'screen'/,
    /align must be one of/,
    /blur must be 0 or more/,
    /a colour, a gradient or { texture }/,
    /pattern's texture must be a Texture/,
    /SVG path data.*"X" at index 5/,
    /moveTo\(\).*"1"/,
    /within 1e15 of zero/,
    /radius must be 0 or more/,
    /^PATH_TOO_COMPLEX.*3000000 points/,
    0,
  ],
);

resultTest(
  'a LayerColor fills every view without a size, and is a rectangle with one',
  async () => {
    const renderer = await t.renderer();
    const layer = renderer.scene.addChild(new q.LayerColor({ color: 'red', x: 4 }));
    Object.assign(renderer.camera, { x: 5000, zoom: 3, rotation: 1 });
    const seen = [t.pixel(renderer, 0, 0), t.pixel(renderer, 31, 31)];
    layer.gradient = { type: 'linear', x0: 0, y0: 0.25, x1: 0, y1: 0.75, stops: ['lime', 'blue'] };
    renderer.camera.viewport = { y: 16, width: 32, height: 16 };
    seen.push(t.pixel(renderer, 0, 15), t.pixel(renderer, 0, 16), t.pixel(renderer, 31, 31));
    Object.assign(renderer.camera, { x: 0, zoom: 1, rotation: 0, viewport: null });
    Object.assign(layer, { gradient: null, width: 10, height: 5 });
    return [...seen, t.pixel(renderer, 13, 4), t.pixel(renderer, 14, 4), layer.getBounds()];
  },
  [RED, RED, CLEAR, LIME, BLUE, RED, CLEAR, { x: 4, y: 0, width: 10, height: 5 }],
);

resultTest(
  'a gradient has the colours that its stops give, to the level',
  async () => {
    const renderer = await t.renderer({ width: 256, height: 1 });
    const gradient = { type: 'linear', x0: 0.5, y0: 0, x1: 255.5, y1: 0, stops: ['black', 'red'] };
    renderer.scene.addChild(new q.DrawNode().rect(0, 0, 256, 1).fill(gradient));
    const { data } = renderer.readPixels();
    return Array.from({ length: 256 }, (_, x) => data[x * 4] - x).filter(Boolean);
  },
  [],
);

pageTest('a chart in its own units, stretched unevenly, has smooth edges', async (page) => {
  const result = await page.evaluate(async () => {
    const { canvasPicture, compareImages } = await import('/support/canvas-reference.js');
    const renderer = await t.renderer({ width: 130, height: 130 });
    const chart = new q.DrawNode({ x: 5, y: 5, scaleX: 0.012, scaleY: 120 });
    renderer.scene.addChild(chart.polygon([0, 1, 5000, 0, 10_000, 0.9]).fill());
    const expected = canvasPicture(130, 130, (c) => c.fill(new Path2D('M5 125L65 5L125 113Z')));
    return compareImages(renderer.readPixels(), expected);
  });
  assertAlike('chart', result);
});

resultTest(
  'dense and very wide shapes are solid where they should be',
  async () => {
    const renderer = await t.renderer({ width: 120, height: 120 });
    const g = renderer.scene.addChild(new q.DrawNode({ x: 60, y: 60 })).moveTo(-55, 50);
    for (let i = 0; i < 2000; i++) g.lineTo(-55 + (i * 110) / 2000, Math.sin(i * i) * 30);
    g.lineTo(55, 50).fill('red');
    const base = t.pixel(renderer, 60, 100);
    // The pen reaches 30 past the centre of its arc, and sweeps a fan on the far side.
    g.clear()
      .arc(0, 0, 20, 0, Math.PI / 2)
      .stroke({ width: 100, color: 'red' });
    const image = renderer.readPixels();
    const fan = new Set(
      Array.from({ length: 196 }, (_, i) => t.pixel(image, 42 + (i % 14), 42 + Math.floor(i / 14))),
    );
    return [base, [...fan]];
  },
  [RED, [RED]],
);
