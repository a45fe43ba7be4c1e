// The filters that are Effects, and what effects can read as filters.
import assert from 'node:assert/strict';
import { CLEAR, pageTest, RED, resultTest } from './support/harness.js';

resultTest(
  'an outline has an even width and round corners, at any pixel ratio',
  async () => {
    const errors = [];
    for (const resolution of [1, 2]) {
      const renderer = await t.renderer({ width: 40, height: 40, resolution });
      const filters = [new q.OutlineFilter({ thickness: 6, color: 'blue' })];
      t.box(renderer.scene, 'red', { x: 12, y: 12, width: 16, height: 16, filters });
      const side = 40 * resolution;
      const expected = t.canvas(side, side, (c) => {
        c.scale(resolution, resolution);
        c.fillStyle = 'blue';
        c.roundRect(6, 6, 28, 28, 6);
        c.fill();
        c.fillStyle = 'red';
        c.fillRect(12, 12, 16, 16);
      });
      const actual = renderer.readPixels();
      errors.push(
        t.difference(actual, expected.getContext('2d').getImageData(0, 0, side, side)) < 96,
      );
      if (resolution === 1) errors.push(t.row(actual, 20, 14));
    }
    return errors;
  },
  [true, '......bbbbbbrr', true],
);

resultTest(
  'a backdrop blur blurs what is behind its node, and nothing else',
  async () => {
    const stripes = t.canvas(96, 96, (c) => {
      c.fillRect(0, 0, 96, 96);
      c.fillStyle = 'lime';
      for (let i = 0; i < 96; i += 16) c.fillRect(i, 0, 7, 40 + i / 4);
    });
    const expected = t.canvas(96, 96, (c) => {
      c.drawImage(stripes, 0, 0);
      c.rect(24, 30, 48, 36);
      c.clip();
      c.filter = 'blur(5px)';
      c.drawImage(stripes, 0, 0);
      Object.assign(c, { filter: 'none', fillStyle: '#ffffff40' }).fill();
    });
    const results = [];
    for (const isolate of [false, true]) {
      const renderer = await t.renderer({ width: 96, height: 96, resolution: 1 });
      const group = renderer.scene.addChild(new q.Node({ isolate }));
      group.addChild(new q.Sprite({ texture: q.Texture.from(stripes) }));
      const filters = [new q.BackdropBlurFilter({ blur: 5 })];
      t.box(group, '#ffffff40', { x: 24, y: 30, width: 48, height: 36, filters });
      results.push(
        t.difference(renderer.readPixels(), expected.getContext('2d').getImageData(0, 0, 96, 96)) <=
          10,
      );
    }
    return results;
  },
  [true, true],
);

pageTest('the other filters each do what they say, and are saved', async (page) => {
  const found = await page.evaluate(async () => {
    const renderer = await t.renderer({ resolution: 1 });
    const art = t.art('rrrrgggg', 'rrrrgggg', 'rrrrgggg', 'rrrrgggg');
    const node = renderer.scene.addChild(new q.Sprite({ texture: art, x: 8, y: 8 }));
    const through = (filter) => ((node.filters = [filter]), renderer.readPixels());
    // Two levels of each channel, with red and green swapped.
    const table = t.canvas(4, 2, (c) =>
      ['#000', '#0f0', '#00f', '#0ff', '#f00', '#ff0', '#f0f', '#fff'].forEach((color, i) => {
        c.fillStyle = color;
        c.fillRect(i % 4, i >> 2, 1, 1);
      }),
    );
    const noise = (seed) => through(new q.NoiseFilter({ amount: 1, seed }));
    const plain = renderer.readPixels();
    const all = [
      'Outline',
      'Bloom',
      'Displacement',
      'Shockwave',
      'Pixelate',
      'Noise',
      'ColorLookup',
      'BackdropBlur',
    ];
    const holder = new q.Node({ filters: all.map((name) => new q[`${name}Filter`]()) });
    holder.filters[0].thickness = 5;
    holder.filters[6].texture = await q.loadTexture(table.toDataURL());
    const { filters } = await q.loadScene(q.saveScene(holder));
    return {
      lookup: t.row(through(new q.ColorLookupFilter({ texture: q.Texture.from(table) })), 9, 17),
      displaced: t.row(
        through(new q.DisplacementFilter({ texture: t.solid('#008080'), scaleX: 255 / 64 })),
        9,
        19,
      ),
      pixelated: t.pixel(through(new q.PixelateFilter({ size: 2 })), 9, 9),
      mixed: t.pixel(through(new q.PixelateFilter({ size: 8 })), 9, 14),
      glows: [0.5, 1].map((threshold) => {
        node.tint = 0xc0c0c0;
        const alpha = through(new q.BloomFilter({ blur: 2, threshold })).data[4 * (32 * 9 + 6) + 3];
        node.tint = 0xffffff;
        return alpha > 10;
      }),
      waves: [0, 3].map(
        (radius) =>
          t.difference(through(new q.ShockwaveFilter({ radius, width: 4, amplitude: 2 })), plain) >
          50,
      ),
      noise: [
        t.difference(noise(1), noise(1)),
        t.difference(noise(1), noise(2)) > 50,
        t.pixel(noise(1), 2, 2),
      ],
      saved: [
        filters.map((one, i) => one instanceof q[`${all[i]}Filter`]).join(),
        filters[0].thickness,
        filters[6].texture.width,
      ],
      refusals: [
        await t.failure(() => new q.ColorLookupFilter({ texture: art })),
        await t.failure(() => (new q.OutlineFilter().width = 3)),
      ],
    };
  });
  assert.match(found.refusals[0], /n squares of n × n.*8 × 4/);
  assert.match(found.refusals[1], /thickness/);
  delete found.refusals;
  assert.deepEqual(found, {
    lookup: '........ggggrrrr.',
    displaced: '..........rrrrgggg.',
    pixelated: RED,
    mixed: '128,128,0,128',
    glows: [true, false],
    waves: [false, true],
    noise: [0, true, CLEAR],
    saved: [Array(8).fill(true).join(), 5, 4],
  });
});

resultTest(
  'an outline is the same all across a wide picture',
  async () => {
    const uneven = [];
    for (const width of [480, 630, 1100, 1900]) {
      const renderer = await t.renderer({ width, height: 12, background: 'white' });
      const group = renderer.scene.addChild(new q.Node({ filters: [new q.OutlineFilter()] }));
      for (let x = 3; x < width; x += 10) t.box(group, 'red', { x, y: 4, width: 4, height: 4 });
      const { data } = renderer.readPixels();
      const inFirst = (at) => data[at - (at % (4 * width)) + (at % 40)];
      if (data.some((value, at) => Math.abs(value - inFirst(at)) > 1)) uneven.push(width);
      renderer.destroy();
    }
    return uneven;
  },
  [],
);
