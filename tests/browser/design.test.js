// A design size, and pixel art under roundPixels.
import assert from 'node:assert/strict';
import { pageTest, resultTest } from './support/harness.js';
import { eventually, hostedTest } from './support/hosted.js';

resultTest(
  'each fit places the design, and nothing is drawn on the bars',
  async () => {
    const renderer = await t.renderer({ width: 10, height: 5, background: 'black' });
    renderer.scene.addChild(new q.Sprite({ texture: t.art('wrgbw'), x: -1, scaleY: 9 }));
    const sizes = [];
    renderer.on('resize', ({ width }) => sizes.push(width));
    const designs = [
      { width: 3, height: 2.5 },
      { width: 3, height: 2, fit: 'integer' },
      { width: 3, height: 2.5, fit: 'expand' },
      { width: 7, height: 2.5, fit: 'cover' },
      { width: 20, height: 5, fit: 'integer' },
      null,
    ];
    const seen = designs.map((design) => {
      renderer.design = design;
      return [
        t.row(renderer, 2, 10),
        renderer.resolution,
        Object.values(renderer.visibleBounds).join(),
      ];
    });
    return [
      seen,
      sizes,
      await t.failure(() => (renderer.design = { width: 3, height: 2, fit: 'fill' })),
    ];
  },
  [
    [
      ['..rrggbb..', 2, '0,0,3,2.5'],
      ['..rrggbb..', 2, '0,0,3,2'],
      ['rrggbbwwkk', 2, '0,0,5,2.5'],
      ['ggbbwwkkkk', 2, '1,0,5,2.5'],
      [/^\?\?k+$/, 0.5, '0,0,20,5'],
      ['rgbwkkkkkk', 1, '0,0,10,5'],
    ],
    [3, 3, 5, 7, 20, 10],
    /design.fit must be one of/,
  ],
);

resultTest(
  'text under a design is drawn from the screen’s pixels',
  async () => {
    const scaled = await t.renderer({ width: 90, height: 60, design: { width: 30, height: 20 } });
    const plain = await t.renderer({ width: 90, height: 60 });
    scaled.overlay.addChild(new q.Label({ text: 'Ab', fontSize: 12 }));
    plain.scene.addChild(new q.Label({ text: 'Ab', fontSize: 12, scale: 3 }));
    const picture = scaled.readPixels();
    return [picture.data.some(Boolean), t.difference(picture, plain.readPixels())];
  },
  [true, 0],
);

hostedTest(
  'pointers and accessible nodes are placed by the design',
  async ({ page, mouse, run, heard }) => {
    // The canvas is 200 by 100, so the picture is halved, and starts 50 pixels in.
    await run(({ renderer, scene, a, hear }) => {
      renderer.design = { width: 200, height: 200 };
      for (const node of [a, scene]) hear(node, 'click', ({ x, y }) => `${x},${y}`);
      a.accessibleLabel = 'Box';
    });
    await eventually(async () => {
      const box = await page.getByRole('button').boundingBox();
      assert.deepEqual(Object.values(box).map(Math.round), [60, 10, 20, 15]);
    });
    for (const x of [20, 65, 140]) await mouse.click(x, 15);
    await heard('a click 30,30', 'scene click 30,30', 'scene click 180,30');
  },
);

/** Runs a hero past a parallax layer, and lists what leaves the grid or jitters. */
async function glide() {
  const design = { width: 40, height: 24, fit: 'integer' };
  const renderer = await t.renderer({
    width: 150,
    height: 90,
    design,
    roundPixels: true,
    background: 'black',
  });
  const { scene, camera } = renderer;
  const tileset = t.art('b.', '..');
  const map = scene.addChild(
    new q.TileMap({ tileset, tileWidth: 2, tileHeight: 2, columns: 200, rows: 2 }),
  );
  const marks = (row) =>
    Array.from({ length: 400 }, (_, i) => Number(i % 10 === 0 && Math.floor(i / 200) === row));
  map.addLayer({ tiles: marks(0), parallaxX: 0.37 });
  map.addLayer({ tiles: marks(1) });
  const hero = scene.addChild(
    new q.Sprite({ texture: t.art('rrr', 'r.r', 'rrr'), x: 50.3, y: 12, anchor: 0.5 }),
  );
  const config = {
    texture: t.art('g'),
    maxParticles: 8,
    speed: 7,
    direction: 2,
    startSize: 2.6,
    endSize: 0.3,
  };
  hero.addChild(new q.ParticleSystem({ config, y: 4, seed: 2 }));
  hero.addChild(new q.DrawNode({ x: 4.4 }).rect(0, 0, 3, 2).fill('white'));
  hero.addChild(
    new q.Sprite({ texture: t.art('wg', 'gw'), x: -7.7, filters: [new q.ColorMatrixFilter()] }),
  );
  renderer.overlay.addChild(new q.Sprite({ texture: t.art('wg'), x: 1.4, y: 20.7 }));
  camera.follow(hero, { smoothing: 0.1 });

  const k = renderer.resolution;
  const [left, top] = [
    (renderer.canvas.width - 40 * k) / 2,
    (renderer.canvas.height - 24 * k) / 2,
  ].map(Math.round);
  const failures = new Set();
  let last;
  let travelled = 0;
  for (let frame = 0; frame < 120; frame++) {
    hero.x += 0.37;
    renderer.advance(1 / 60);
    const image = renderer.readPixels();
    const words = new Uint32Array(image.data.buffer);
    const at = (x, y) => words[(top + y) * image.width + left + x];
    for (let i = 0; i < 40 * 24 * k * k; i++) {
      const [x, y] = [i % (40 * k), Math.floor(i / (40 * k))];
      if (at(x, y) !== at(x - (x % k), y - (y % k))) failures.add('off the grid');
    }
    const [blue, red] = [0xffff0000, 0xff0000ff];
    const find = (color, row) =>
      Array.from({ length: 40 }, (_, x) => at(k * x, k * row)).indexOf(color);
    const now = {
      far: find(blue, 0),
      near: find(blue, 2),
      hero: find(red, 11),
      box: find(0xffffffff, 12),
    };
    for (const name in now) if (now[name] < 0) failures.add(`no ${name}`);
    for (const name of last ? ['far', 'near'] : []) {
      const step = (last[name] - now[name] + 20) % 20;
      if (step > 2) failures.add(`${name} steps back`);
      travelled += step;
    }
    if (frame > 60 && now.hero !== last.hero) failures.add('the hero jitters');
    if (last && now.box - now.hero !== last.box - last.hero) failures.add('its parts shift');
    last = now;
  }
  return [k, [...failures], travelled > 50];
}

for (const [deviceScaleFactor, scale] of [
  [1, 3],
  [1.25, 4],
  [2.625, 9],
]) {
  pageTest(
    `pixel art stays on its grid while the camera glides, at a pixel ratio of ${deviceScaleFactor}`,
    async (page) => assert.deepEqual(await page.evaluate(glide), [scale, [], true]),
    { deviceScaleFactor },
  );
}

resultTest(
  'rounded neighbours leave no gap under a parent of any scale',
  async () => {
    const renderer = await t.renderer({ width: 160, height: 4, roundPixels: true });
    const row = renderer.scene.addChild(new q.Node({ x: 0.3 }));
    for (let x = 0; x < 400; x += 8)
      row.addChild(new q.Sprite({ texture: q.Texture.white, x, width: 8, height: 8 }));
    return [0.55, 1, 1.05, 1.3, 1.49, 2.17].map((scale) => {
      row.scale = scale;
      return renderer.readPixels().data.every((value) => value === 255);
    });
  },
  Array(6).fill(true),
);
