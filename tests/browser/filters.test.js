import assert from 'node:assert/strict';
import { CLEAR, LIME, pageTest, RED, resultTest } from './support/harness.js';

pageTest(
  'the built-in filters agree with those of Canvas 2D, also at the view’s edge',
  async (page) => {
    const results = await page.evaluate(async () => {
      const renderer = await t.renderer({ width: 120, height: 120, resolution: 1 });
      const paint = (c) => {
        for (const [color, ...rect] of [
          ['#c84', 0, 0, 50, 30],
          ['#38d9', 20, 20, 40, 40],
        ]) {
          c.fillStyle = color;
          c.fillRect(...rect);
        }
      };
      const source = t.canvas(60, 60, paint);
      const sprite = renderer.scene.addChild(
        new q.Sprite({ texture: q.Texture.from(source), y: 30 }),
      );
      const cases = [
        ['blur(12px)', 8, new q.BlurFilter({ blur: 12 })],
        [
          'drop-shadow(9px -5px 3px #f00a)',
          8,
          new q.DropShadowFilter({ offsetX: 9, offsetY: -5, blur: 3, color: '#f00a' }),
        ],
        ['drop-shadow(0 0 5px lime)', 8, new q.GlowFilter({ blur: 5, color: 'lime', strength: 1 })],
        ['hue-rotate(1rad) saturate(0.5)', 3, new q.ColorMatrixFilter({ hue: 1, saturation: 0.5 })],
        [
          'brightness(0.8) contrast(1.5)',
          3,
          new q.ColorMatrixFilter({ brightness: 0.8, contrast: 1.5 }),
        ],
        [
          'grayscale(1) blur(12px)',
          8,
          new q.ColorMatrixFilter({ saturation: 0 }),
          new q.BlurFilter({ blur: 12 }),
        ],
      ];
      return cases.flatMap(([css, limit, ...filters]) =>
        [30, -45].map((x) => {
          Object.assign(sprite, { filters, x });
          const wide = t.canvas(
            220,
            120,
            (c) => ((c.filter = css), c.drawImage(source, 100 + x, 30)),
          );
          const expected = wide.getContext('2d').getImageData(100, 0, 120, 120);
          return { css, x, limit, error: t.difference(renderer.readPixels(), expected) };
        }),
      );
    });
    assert.deepEqual(
      results.filter(({ error, limit }) => error > limit),
      [],
    );
  },
);

// Canvas 2D uses three box blurs, which are some 4% off a narrow Gaussian, so this one is computed.
resultTest(
  'a blur of any width is within 3 levels of the true Gaussian',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 1, resolution: 1 });
    const sprite = t.box(renderer.scene, 'white', { x: 80, width: 41, y: -300, height: 600 });
    return [0.5, 1, 2, 3, 4, 4.1, 7, 20, 45].filter((blur) => {
      sprite.filters = [new q.BlurFilter({ blur })];
      const { data } = renderer.readPixels();
      const sum = (from, to) => {
        let total = 0;
        for (let d = from; d <= to; d++) total += Math.exp(-(d * d) / (2 * blur * blur));
        return total;
      };
      const errorAt = (x) =>
        Math.abs(data[4 * x + 3] - (255 * sum(80 - x, 120 - x)) / sum(-300, 300));
      return Array.from({ length: 200 }, (_, x) => errorAt(x)).some((error) => error > 3);
    });
  },
  [],
);

resultTest(
  'lengths follow zoom and pixel ratio, and the target is no larger than the node needs',
  async () => {
    const renderer = await t.renderer({ width: 500, height: 500, resolution: 2 });
    const gl = renderer.canvas.getContext('webgl2');
    const sizes = [];
    for (const [name, at] of [
      ['texStorage2D', 3],
      ['texImage2D', 3],
    ]) {
      const real = gl[name];
      gl[name] = (...args) => (args.length !== 6 && sizes.push(args[at]), real.apply(gl, args));
    }
    const group = renderer.scene.addChild(new q.Node({ scale: 2 }));
    const sprite = t.box(group, 'red', { width: 1 });
    renderer.render();
    sizes.length = 0;
    sprite.filters = [new q.DropShadowFilter({ offsetX: 2, offsetY: 0, blur: 0, color: 'blue' })];
    // The others are a table, and the first page of kept pictures.
    const seen = [
      t.row(renderer, 1, 13),
      Math.max(...sizes.filter((size) => size < 1024)),
      sizes
        .filter((size) => size >= 1024)
        .sort()
        .join(),
    ];
    sizes.length = 0;
    for (let x = 0; x < 20; x++) ((sprite.x = x * 1.3), renderer.render());
    return [...seen, sizes.length];
  },
  ['rrrr....bbbb.', 32, '1024,4096', 0],
);

resultTest(
  'a user’s effect sees the group as one frame, and fades as one picture',
  async () => {
    const renderer = await t.renderer();
    const mirror = new q.Effect({
      uniforms: { flip: 1 },
      fragment: `uniform float flip;
        vec4 shade(vec4 c) { return sampleTexture(vec2(mix(uv.x, 1.0 - uv.x, flip), uv.y)); }`,
    });
    const group = renderer.scene.addChild(new q.Node({ x: -2, filters: [mirror] }));
    t.box(group, 'red');
    t.box(group, 'blue', { x: 2, width: 6 });
    const seen = [t.row(renderer, 0, 8)];
    const material = new q.Material(mirror, { uniforms: { flip: 0 } });
    Object.assign(group, { x: 0, filters: [material] });
    seen.push(t.row(renderer, 0, 9));
    material.uniforms.flip = 1;
    await t.loseContext(renderer);
    seen.push(t.row(renderer, 0, 9));
    group.opacity = 0.2;
    seen.push(t.pixel(renderer, 5, 0));
    Object.assign(group, { opacity: 1, filters: null });
    return [...seen, t.row(renderer, 0, 9), renderer.stats.drawCalls];
  },
  ['bbbbrr..', 'rrbbbbbb.', 'bbbbbbrr.', '0,0,255,51', 'rrbbbbbb.', 1],
);

resultTest(
  'filters work on the scene, in a render texture, and around and inside clips',
  async () => {
    const renderer = await t.renderer();
    const swap = [
      new q.ColorMatrixFilter({
        matrix: [0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0],
      }),
    ];
    const target = new q.RenderTexture({ width: 8, height: 8 });
    t.box(target, 'red', { filters: swap });
    renderer.scene.addChild(new q.Sprite({ texture: target.texture }));
    const rect = { width: 12, height: 12, radius: 6 };
    const clip = renderer.scene.addChild(new q.ClippingNode({ rect, x: 16, filters: swap }));
    t.box(clip, 'red', { scale: 3, filters: swap });
    const look = () =>
      [
        [1, 1],
        [1, 6],
        [22, 6],
        [16, 0],
      ].map((at) => t.pixel(renderer, ...at));
    const before = look();
    renderer.scene.filters = swap;
    return [before, look()];
  },
  [
    [LIME, CLEAR, RED, CLEAR],
    [RED, CLEAR, LIME, CLEAR],
  ],
);

resultTest(
  'mistakes with filters are named',
  async () => {
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    const filters = [new q.BlurFilter({ blur: 0 })];
    let deepest = renderer.scene;
    for (let i = 0; i < 17; i++) deepest = t.box(deepest, 'red', { filters });
    const stencil = new q.Sprite({ texture: t.solid('red'), filters });
    t.box(renderer.scene.addChild(new q.ClippingNode({ stencil, x: 9 })), 'lime');
    const failures = [
      () => (deepest.filters = filters[0]),
      () => (deepest.filters = ['blur(2px)']),
      () => (deepest.filters = [new q.Effect({ attributes: { a: 'float' } })]),
      () => new q.RenderTexture({ width: 1, height: 1, filters }),
      () => new q.BlurFilter({ strength: 8 }),
      () => (filters[0].blur = NaN),
    ];
    return [
      t.row(renderer, 0, 14),
      errors.sort(),
      await Promise.all(failures.map(t.failure)),
      deepest.filters.length,
    ];
  },
  [
    'rrrr.....gggg.',
    [/^FILTERS_TOO_DEEP/, /^FILTER_IN_STENCIL/],
    [
      /^INVALID_VALUE.*an array/,
      /^INVALID_VALUE.*new BlurFilter/,
      /^INVALID_EFFECT.*uniforms/,
      /^INVALID_VALUE.*takes no filters/,
      /^INVALID_VALUE.*It takes blur/,
      /^INVALID_VALUE: blur/,
    ],
    1,
  ],
);

resultTest(
  'a blur of what fills the view leaves its edges solid',
  async () => {
    const renderer = await t.renderer({ background: 'blue' });
    const fill = renderer.scene.addChild(new q.LayerColor({ color: 'red' }));
    return [renderer.scene, fill].map((node) => {
      node.filters = [new q.BlurFilter({ blur: 8 })];
      const rows = t.row(renderer, 0, 32) + t.row(renderer, 31, 32);
      node.filters = null;
      return rows;
    });
  },
  Array(2).fill('r'.repeat(64)),
);
