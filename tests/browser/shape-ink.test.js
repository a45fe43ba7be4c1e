// How much ink shapes put down, against their true area, down to features far below a pixel.
import assert from 'node:assert/strict';
import { pageTest, resultTest } from './support/harness.js';

function assertNear(shares, count, slack) {
  assert.equal(shares.length, count);
  assert.deepEqual(
    shares.filter(([, share]) => !(Math.abs(share - 1) <= slack)),
    [],
  );
}

pageTest(
  'ink is within 15% of the true area, at any scale and under any transform',
  async (page) => {
    const shares = await page.evaluate(async () => {
      const { inkOfShape, randomFrom } = await import('/support/ink.js');
      const renderer = await t.renderer({ width: 300, height: 300 });
      const random = randomFrom(3);
      // So many copies of a feature of size `s`, far enough apart, that its place in a pixel evens out.
      const grid = (each) => (g, s) => {
        for (let i = 0; i < 100; i++)
          each(g, (i % 10) * 12 - 60 + random(), Math.floor(i / 10) * 12 - 60 + random(), s);
      };
      const bars = (paint) => (g, s) => {
        for (let i = 0; i < 20; i++) paint(g.rect(i * 6.13 - 60, -60, s, 120));
      };
      const wave = (style) => (g, s) => {
        for (let i = 0; i <= 3000; i++) g.lineTo(60 * Math.cos(i / 600), 60 * Math.sin(i / 600));
        g.stroke({ width: s, ...style });
      };
      const { PI } = Math;
      const features = {
        'bars in one fill': [(g, s) => (bars(() => {})(g, s), g.fill()), (s) => 2400 * s],
        'bars one by one': [bars((g) => g.fill()), (s) => 2400 * s],
        dots: [grid((g, x, y, s) => g.circle(x, y, s).fill()), (s) => 100 * PI * s * s],
        'dots in one fill': [
          (g, s) => (grid((_, x, y) => g.circle(x, y, s))(g), g.fill(0, 'evenodd')),
          (s) => 100 * PI * s * s,
        ],
        triangles: [
          grid((g, x, y, s) => g.polygon([x, y, x + 2 * s, y, x, y + 2 * s]).fill()),
          (s) => 200 * s * s,
        ],
        rings: [
          grid((g, x, y, s) => g.circle(x, y, s).stroke({ width: s / 2 })),
          (s) => 100 * PI * s * s,
        ],
        'one large ring': [(g, s) => g.circle(0, 0, 60).stroke({ width: s }), (s) => 120 * PI * s],
        segments: [
          grid((g, x, y, s) =>
            g
              .moveTo(x, y)
              .lineTo(x + 4, y + 3)
              .stroke({ width: s }),
          ),
          (s) => 500 * s,
        ],
        'a dense line': [wave({}), (s) => 300 * s],
        'a dense translucent line': [wave({ color: '#000c' }), (s) => 240 * s],
        dashes: [
          (g, s) =>
            g
              .moveTo(-60, -50)
              .lineTo(60, 40)
              .stroke({ width: 6, dash: [s, 2 * s] }),
          () => 300,
        ],
        'an inside stroke': [
          (g, s) =>
            g.polygon([-60, -60, 60, -60, 60, 60, -60, 60]).stroke({ width: s, align: 'inside' }),
          (s) => 4 * s * (120 - s),
        ],
      };
      const placements = [
        {},
        { rotation: 0.6, scale: 1.4 },
        { scaleX: 2, scaleY: 0.6 },
        { skewX: 0.6, rotation: 2, scaleX: -1 },
      ];
      return Object.entries(features).flatMap(([name, [draw, areaOf]]) =>
        [0.2, 0.5, 1, 3].flatMap((size) =>
          placements.map((placement, i) => {
            const { scale = 1, scaleX = scale, scaleY = scale, skewX = 0 } = placement;
            const area = areaOf(size) * Math.abs(scaleX * scaleY * Math.cos(skewX));
            return [
              `${name}, ${size}, ${i}`,
              inkOfShape(renderer, (g) => draw(g, size), { x: 150, y: 150, ...placement }) / area,
            ];
          }),
        ),
      );
    });
    assertNear(shares, 12 * 4 * 4, 0.15);
  },
);

pageTest(
  'the same picture has the same ink, whatever its units and however far away',
  async (page) => {
    const shares = await page.evaluate(async () => {
      const { inkOf } = await import('/support/ink.js');
      const renderer = await t.renderer({ width: 100, height: 100 });
      const imageOf = (unit, far) => {
        const g = renderer.scene.addChild(new q.DrawNode({ scale: 1 / unit, x: -far, y: -far }));
        const at = (...numbers) => numbers.map((number) => (number + far) * unit);
        g.circle(...at(25, 25), 15 * unit).fill();
        g.polygon(at(55, 10, 90, 20, 60, 40)).fill();
        g.moveTo(...at(10, 60))
          .bezierCurveTo(...at(40, 100, 60, 30, 90, 90))
          .stroke({ width: 3 * unit });
        const image = renderer.readPixels();
        g.destroy();
        return image;
      };
      const usual = imageOf(1, 0);
      return [
        [1e-9, 0],
        [1e9, 0],
        [1, 1e9],
        [1000, 1.7e9],
      ].map(([unit, far]) => {
        const image = imageOf(unit, far);
        return [
          `${unit}, ${far}: off by ${t.difference(image, usual)}`,
          t.difference(image, usual) > 4 ? 0 : inkOf(image) / inkOf(usual),
        ];
      });
    });
    assertNear(shares, 4, 0.002);
  },
);

pageTest('hairlines that overlap have about the ink that Canvas 2D gives them', async (page) => {
  const shares = await page.evaluate(async () => {
    const { asDrawNode } = await import('/support/canvas-reference.js');
    const { inkOf, inkOfShape, randomFrom } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 400, height: 200 });
    return [0.1, 0.25, 0.5].flatMap((width) =>
      [400, 4000].map((count) => {
        const draw = (g) => {
          const random = randomFrom(count);
          for (let i = 0; i < count; i++)
            g.lineTo((400 * i) / count, 60 + 40 * (random() + random()));
          g.stroke({ width });
        };
        const canvas = t.canvas(400, 200, (c) => draw(asDrawNode(c)));
        return [
          `${width}, ${count}`,
          inkOfShape(renderer, draw) / inkOf(canvas.getContext('2d').getImageData(0, 0, 400, 200)),
        ];
      }),
    );
  });
  assertNear(shares, 6, 0.15);
});

pageTest('a dense, wavering line is no bolder than the area that its pen covers', async (page) => {
  const shares = await page.evaluate(async () => {
    const { asDrawNode, canvasPicture } = await import('/support/canvas-reference.js');
    const { inkOf, inkOfShape, randomFrom } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 120, height: 60 });
    const cases = [1, 3].flatMap((width) =>
      [400, 2000, 20_000].flatMap((count) => [0.3, 3].map((noise) => [width, count, noise])),
    );
    return cases.flatMap(([width, count, noise]) => {
      const random = randomFrom(count);
      const positions = Float64Array.from({ length: 2 * count }, (_, i) =>
        i % 2 ? 30 + 10 * Math.sin((2 * i) / count) + noise * random() : 10 + (50 * i) / count,
      );
      const draw = (g) => g.polygon(positions, false).stroke({ width, join: 'round' });
      const area = inkOf({ data: canvasPicture(120, 60, (c) => draw(asDrawNode(c))) });
      const ofShape = inkOfShape(renderer, draw);
      const line = renderer.scene.addChild(new q.Polyline({ positions, width }));
      const ofLine = inkOf(renderer.readPixels());
      line.destroy();
      return [ofShape, ofLine].map((ink, i) => [`${[width, count, noise, i]}`, ink / area]);
    });
  });
  assertNear(shares, 24, 0.15);
});

resultTest(
  'a translucent area chart of noisy points is one flat colour inside, and has its true area',
  async () => {
    const { alphasIn, inkOf, randomFrom } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 400, height: 200 });
    const random = randomFrom(1);
    const g = renderer.scene.addChild(new q.DrawNode());
    return [4000, 400_000].map((count) => {
      g.clear().moveTo(0, 190);
      for (let i = 0; i <= count; i++) g.lineTo((400 * i) / count, 20 + 60 * random());
      g.lineTo(400, 190).fill('#00f8');
      const image = renderer.readPixels();
      return [
        alphasIn(image, 0, 82, 400, 108),
        Math.abs(inkOf(image) / ((400 * 140 * 0x88) / 255) - 1) < 0.01,
      ];
    });
  },
  [
    [[0x88], true],
    [[0x88], true],
  ],
);

resultTest(
  'a stroke covers each pixel once when its node fades, adds or gets a material',
  async () => {
    const { alphasIn } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 60, height: 60 });
    const parent = renderer.scene.addChild(new q.Node());
    const g = parent
      .addChild(new q.DrawNode())
      .polygon([5, 5, 55, 55, 55, 5, 5, 55], false)
      .stroke({ width: 12, color: '#600' });
    const crossing = () => alphasIn(renderer.readPixels(), 27, 27, 6, 6);
    const seen = [crossing()];
    parent.opacity = 0.4;
    seen.push(crossing());
    parent.opacity = 1;
    g.clear().polygon([5, 5, 55, 55, 55, 5, 5, 55], false).stroke({ width: 12, color: '#600' });
    renderer.render();
    g.blendMode = 'add';
    seen.push(t.pixel(renderer, 30, 30));
    g.blendMode = 'normal';
    g.material = new q.Material(
      new q.Effect({ fragment: 'vec4 shade(vec4 color) { return color * 0.4; }' }),
    );
    return [...seen, crossing()];
  },
  [[255], [102], '102,0,0,255', [102]],
);

resultTest(
  'no crack opens between the cells of a fill or the segments of a stroke, however they are turned',
  async () => {
    const { alphasIn } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 300, height: 300 });
    const fill = renderer.scene.addChild(new q.DrawNode({ x: 150, y: 150 }));
    for (let i = 0; i < 90; i++)
      fill.lineTo(
        (230 + (i % 2) * 9) * Math.cos(i / 14.3),
        (230 + (i % 2) * 9) * Math.sin(i / 14.3),
      );
    fill.fill('#0008');
    const line = renderer.scene.addChild(new q.DrawNode({ x: 150, y: 150 }));
    for (let i = -300; i <= 300; i += 3) line.lineTo(i, (i * i) / 9000);
    line.stroke({ width: 500 });
    return [fill, line].map((node) => {
      [fill.visible, line.visible] = [node === fill, node === line];
      const turns = [0, 0.001, 0.3, Math.PI / 4, 1.1, 2.5, 4];
      return [
        ...new Set(
          turns.flatMap(
            (turn) => ((node.rotation = turn), alphasIn(renderer.readPixels(), 0, 0, 300, 300)),
          ),
        ),
      ];
    });
  },
  [[0x88], [255]],
);

resultTest(
  'regions with hard edges leave no seam, and have no soft pixel',
  async () => {
    const { alphasIn, randomFrom } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 200, height: 200 });
    const random = randomFrom(9);
    const g = renderer.scene.addChild(new q.DrawNode({ x: 100, y: 100 }));
    const corners = Array.from({ length: 169 }, (_, i) =>
      [(i % 13) * 30 - 180, Math.floor(i / 13) * 30 - 180].map((v) => v + (i % 2) * 12 * random()),
    );
    for (let i = 0; i < 155; i++) {
      if (i % 13 === 12) continue;
      g.polygon([i, i + 1, i + 14].flatMap((k) => corners[k])).fill('red');
      g.polygon([i, i + 14, i + 13].flatMap((k) => corners[k])).fill('blue');
    }
    const hasSeams = alphasIn(renderer.readPixels(), 0, 0, 200, 200).length > 1;
    g.smooth = false;
    const seen = [0, 0.7].map(
      (turn) => ((g.rotation = turn), alphasIn(renderer.readPixels(), 0, 0, 200, 200)),
    );
    g.clear().circle(0, 0, 40).fill().moveTo(-90, -80).lineTo(90, -60).stroke({ width: 3 });
    return [hasSeams, ...seen, alphasIn(renderer.readPixels(), 0, 0, 200, 200)];
  },
  [true, [255], [255], [0, 255]],
);

resultTest(
  'a turned shape in a stretched group has the edges that Canvas 2D gives it',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 100 });
    // Canvas 2D's own edges are rough, so it draws finer, and each pixel is a mean of many.
    const FINE = 8;
    const path = 'M-8 -30L10 5L-4 35z';
    const stroke = { color: '#000c', join: 'round', space: 'screen' };
    const faults = [];
    for (const scaleX of [2, 4, 8, 20]) {
      for (const isFilled of [false, true]) {
        const group = renderer.scene.addChild(new q.Node({ x: 100, y: 50, scaleX }));
        const shape = group.addChild(new q.DrawNode({ rotation: 0.6 })).path(path);
        const context = new OffscreenCanvas(200 * FINE, 100 * FINE).getContext('2d');
        context.scale(FINE, FINE);
        const placed = new Path2D();
        const matrix = new DOMMatrix()
          .translate(100, 50)
          .scale(scaleX, 1)
          .rotate(108 / Math.PI);
        placed.addPath(new Path2D(path), matrix);
        Object.assign(context, { strokeStyle: stroke.color, lineJoin: stroke.join });
        context[isFilled ? 'fill' : 'stroke'](placed);
        if (isFilled) shape.fill('black');
        else shape.stroke(stroke);
        const { data } = context.getImageData(0, 0, 200 * FINE, 100 * FINE);
        const errors = Float64Array.from(renderer.readPixels().data.filter((_, i) => i % 4 === 3));
        for (let i = 0; i < data.length / 4; i++) {
          const [x, y] = [i % (200 * FINE), i / (200 * FINE)].map((at) => Math.floor(at / FINE));
          errors[200 * y + x] -= data[4 * i + 3] / FINE ** 2;
        }
        const worst = Math.max(...errors.map(Math.abs));
        if (worst > 32) faults.push([scaleX, isFilled, worst]);
        group.destroy();
      }
    }
    return faults;
  },
  [],
);

pageTest('seeded random paths match Canvas 2D', async (page) => {
  const results = await page.evaluate(async () => {
    const { compareWithCanvas } = await import('/support/canvas-reference.js');
    const { randomFrom } = await import('/support/ink.js');
    const renderer = await t.renderer({ width: 160, height: 160 });
    return Array.from({ length: 150 }, (_, seed) => {
      const draw = (g) => {
        const random = randomFrom(seed * 7919 + 1);
        const among = (list) => list[Math.floor(random() * list.length)];
        const at = (count) => Array.from({ length: count }, () => 120 * random() - 60);
        const calls = [
          () => g.lineTo(...at(2)),
          () => g.lineTo(...at(2)),
          () => g.moveTo(...at(2)).lineTo(...at(2)),
          () => g.quadraticCurveTo(...at(4)),
          () => g.bezierCurveTo(...at(6)),
          () => g.arc(...at(2), 8 + 30 * random(), 7 * random(), 7 * random(), random() < 0.5),
          () => g.circle(...at(2), 6 + 30 * random()),
          () => g.rect(...at(4)),
          () => g.lineTo(...at(2)).closePath(),
        ];
        g.moveTo(...at(2));
        for (let i = 0; i < 5; i++) among(calls)();
        const color = among(['#000', '#0009']);
        if (seed % 3 === 0) return g.fill(color, among(['nonzero', 'evenodd']));
        g.stroke({
          color,
          width: 1.5 + 6 * random(),
          cap: among(['butt', 'round', 'square']),
          join: among(['miter', 'round', 'bevel']),
          miterLimit: 4,
        });
      };
      return [
        seed,
        compareWithCanvas(renderer, draw, {
          x: 80,
          y: 80,
          rotation: seed,
          scale: [1, 0.7, 4, 1.3][seed % 4],
        }),
      ];
    });
  });
  assert.ok(results.filter(([, { painted }]) => painted > 300).length > 130);
  // Canvas 2D has its own ways with a stroke's cusps, so a few pixels may differ outright.
  assert.deepEqual(
    results.filter(([, { wrongInside, mean }]) => wrongInside > 12 || mean > 7),
    [],
  );
});

resultTest(
  'a dash that starts or ends just around a corner has the whole join',
  async () => {
    const renderer = await t.renderer({ width: 60, height: 40 });
    const shape = renderer.scene.addChild(new q.DrawNode());
    // The corner is 30 along, and its mitre passes through (44, 13).
    return [29.95, 30.05, 10.05, 9.95].map((start) => {
      shape.clear().path('M0 20h30l-80 50');
      shape.stroke({ color: 'red', width: 16, dash: [20, 200], dashOffset: -start });
      return t.row(renderer, 13, 60)[44];
    });
  },
  ['r', '.', 'r', '.'],
);

resultTest(
  'a join leaves no notch, at any angle',
  async () => {
    const [SIDE, WIDTH] = [160, 40];
    const renderer = await t.renderer({ width: SIDE, height: SIDE });
    const shape = renderer.scene.addChild(new q.DrawNode());
    const notched = [];
    for (const join of ['miter', 'bevel', 'round']) {
      for (let degrees = -160; degrees <= 160; degrees += 20) {
        const angle = (degrees * Math.PI) / 180;
        const trace = (path) => {
          path.moveTo(10, 80);
          path.lineTo(80, 80);
          path.lineTo(80 + 70 * Math.cos(angle), 80 + 70 * Math.sin(angle));
        };
        trace(shape.clear());
        shape.stroke({ width: WIDTH, join });
        const ours = renderer.readPixels().data;
        const canvas = t.canvas(SIDE, SIDE, (context) => {
          trace(Object.assign(context, { lineWidth: WIDTH, lineJoin: join }));
          context.stroke();
        });
        const theirs = canvas.getContext('2d').getImageData(0, 0, SIDE, SIDE).data;
        if (theirs.some((alpha, i) => i % 4 === 3 && alpha === 255 && ours[i] < 128))
          notched.push(`${join} ${degrees}`);
      }
    }
    return notched;
  },
  [],
);

resultTest(
  'a very wide arc ends square to its curve',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 200 });
    const errors = [10, 45].map((radius) => {
      renderer.scene.removeChildren();
      const arc = renderer.scene.addChild(new q.DrawNode());
      arc.arc(100, 100, radius, Math.PI, 2 * Math.PI).stroke({ width: 2 * (100 - radius) });
      const { data } = renderer.readPixels();
      const alphaAt = (x, y) => data[4 * (200 * y + x) + 3];
      return Math.max(...[5, 194].flatMap((x) => [255 - alphaAt(x, 99), alphaAt(x, 100)]));
    });
    // That is a tenth of a pixel.
    return errors.filter((error) => error > 25);
  },
  [],
);

resultTest(
  'a long thin rounded bar on whole pixels is crisp, and a whole turn backwards is a circle',
  async () => {
    const renderer = await t.renderer({ width: 64, height: 32 });
    const shape = renderer.scene.addChild(new q.DrawNode());
    shape.roundRect(2, 4, 60, 1, 4).fill('red');
    const column = [3, 4, 5].map((y) => t.pixel(renderer, 30, y));
    const empty = [2.1, 2.2, 2.7, 3.2].filter((start) => {
      shape
        .clear()
        .arc(16, 16, 9, start, start + 2 * Math.PI, true)
        .fill('red');
      return t.pixel(renderer, 16, 16) !== '255,0,0,255';
    });
    return [column, empty];
  },
  [['0,0,0,0', '255,0,0,255', '0,0,0,0'], []],
);
