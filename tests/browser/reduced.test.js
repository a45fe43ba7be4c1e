// Pictures that are shown smaller than they are: steady, sharp, and free of their neighbours.
/* global frameOf, survey */
import { testsAfter } from './support/harness.js';

function addHelpers() {
  /** A sheet of pure red, with a frame in it whose pixels are black or white as `isWhite` says. */
  globalThis.frameOf = (side, isWhite, options, [left, top] = [13, 7]) => {
    const sheet = t.canvas(side + 41, side + 30, (c) => {
      c.fillStyle = 'red';
      c.fillRect(0, 0, 999, 999);
      for (let i = 0; i < side * side; i++) {
        const [x, y] = [i % side, Math.floor(i / side)];
        c.fillStyle = isWhite(x, y) ? 'white' : 'black';
        c.fillRect(left + x, top + y, 1, 1);
      }
    });
    return q.Texture.from(sheet, options).crop(left, top, side, side);
  };
  /** Over some small moves: the least and most green of what is opaque, and the most stray red. */
  globalThis.survey = (renderer, node) => {
    const found = { least: 255, most: 0, bleed: 0, count: 0 };
    for (const shift of [0, 0.13, 0.31, 0.5, 0.77]) {
      node.x = node.y = 2 + shift;
      const { data } = renderer.readPixels();
      for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] < 255) continue;
        found.least = Math.min(found.least, data[i + 1]);
        found.most = Math.max(found.most, data[i + 1]);
        found.bleed = Math.max(found.bleed, data[i] - data[i + 1]);
        found.count++;
      }
    }
    return found;
  };
}

const reducedTest = testsAfter(addHelpers);

reducedTest(
  'a fine check is a steady grey with no bleeding, in every mode and at any scale',
  async () => {
    const renderer = await t.renderer({ width: 72, height: 72, resolution: 1 });
    const quad = [0, 0, 1, 0, 0, 1, 1, 1];
    const modes = {
      simple: {},
      sliced: { mode: 'sliced', borders: 32 },
      tiled: { mode: 'tiled', tileOffsetX: 50, tileOffsetY: 22 },
      filled: { mode: 'filled', fillDirection: 'clockwise', fillAmount: 0.8 },
      mesh: {
        mode: 'mesh',
        geometry: {
          positions: quad.map((one) => 128 * one),
          uvs: quad,
          indices: [0, 1, 2, 2, 1, 3],
        },
      },
      effect: {
        material: new q.Material(new q.Effect({ fragment: 'vec4 shade(vec4 c) { return c; }' })),
      },
    };
    const failures = [];
    for (const options of [{}, { filter: 'nearest' }, { mipmaps: true }]) {
      const texture = frameOf(128, (x, y) => (x + y) % 2, options);
      for (const [name, properties] of Object.entries(modes)) {
        if (name === 'effect' && options.filter) continue;
        const sprite = renderer.scene.addChild(new q.Sprite({ texture, ...properties }));
        for (const scale of [0.5, 0.25, 0.17, 1 / 16]) {
          sprite.scale = scale;
          const { least, most, bleed, count } = survey(renderer, sprite);
          if (count < 100 || least < 110 || most > 145 || bleed > 1)
            failures.push(
              `${JSON.stringify(options)} ${name} at ${scale}: ${[least, most, bleed, count]}`,
            );
        }
        sprite.destroy();
      }
    }
    return failures;
  },
);

reducedTest(
  'a picture that is squashed along one axis stays sharp along the other',
  async () => {
    const renderer = await t.renderer({ width: 8, height: 8, resolution: 1 });
    const texture = frameOf(128, (x, y) => y % 2 && x % 4 < 2);
    renderer.scene.addChild(new q.Sprite({ texture, scaleX: 1 / 16 }));
    const image = renderer.readPixels();
    return [0, 1, 2, 3].map((y) => Math.round(image.data[4 * (8 * y + 3) + 1] / 8) * 8);
  },
  [0, 128, 0, 128],
);

reducedTest(
  'a repeating picture is filtered across its joins, as a pattern of Canvas 2D is',
  async () => {
    const renderer = await t.renderer({ width: 48, height: 48, resolution: 1 });
    const isWhite = (x, y) => x === 0 || y === 3;
    const tile = t.canvas(4, 4, (c) => {
      c.fillRect(0, 0, 4, 4);
      c.fillStyle = 'white';
      c.fillRect(0, 0, 1, 4);
      c.fillRect(0, 3, 4, 1);
    });
    const expected = t.canvas(48, 48, (c) => {
      c.scale(4, 4);
      c.fillStyle = c.createPattern(tile, 'repeat');
      c.fillRect(0, 0, 12, 12);
    });
    const size = { width: 48, height: 48 };
    renderer.scene.addChild(
      new q.Sprite({ texture: frameOf(4, isWhite), mode: 'tiled', tileScale: 4, ...size }),
    );
    const error = t.difference(
      renderer.readPixels(),
      expected.getContext('2d').getImageData(0, 0, 48, 48),
    );
    return error > 3 ? [error] : [];
  },
);

reducedTest('a tile map at a quarter of its size is a steady grey, and takes mipmaps', async () => {
  const renderer = await t.renderer({ width: 24, height: 24, resolution: 1 });
  const image = t.canvas(32, 16, (c) => {
    for (let i = 0; i < 512; i++) {
      c.fillStyle = i % 32 > 15 ? 'red' : (i + (i >> 5)) % 2 ? 'white' : 'black';
      c.fillRect(i % 32, i >> 5, 1, 1);
    }
  });
  const size = { width: 8, height: 8, tilewidth: 16, tileheight: 16 };
  const tileset = {
    firstgid: 1,
    image: image.toDataURL(),
    imagewidth: 32,
    imageheight: 16,
    columns: 2,
    tilecount: 2,
  };
  const file = {
    ...{ type: 'map', orientation: 'orthogonal', ...size },
    tilesets: [{ ...tileset, tilewidth: 16, tileheight: 16 }],
    layers: [{ type: 'tilelayer', id: 1, width: 8, height: 8, data: Array(64).fill(1) }],
  };
  const url = URL.createObjectURL(new Blob([JSON.stringify(file)]));
  const failures = [];
  const batch = renderer.scene.addChild(new q.SpriteBatchNode());
  const cases = [[{}], [{ filter: 'linear' }], [{ mipmaps: true }], [{}, batch]];
  for (const [options, parent = renderer.scene] of cases) {
    const map = parent.addChild(await q.loadTileMap(url, options));
    for (const scale of [0.25, 0.1]) {
      map.scale = scale;
      const { least, most, bleed, count } = survey(renderer, map);
      if (count < 100 || least < 110 || most > 145 || bleed > 1)
        failures.push([options, parent === batch, scale, least, most, bleed]);
    }
    map.destroy();
  }
  return failures;
});

reducedTest(
  'what is drawn before a picture that needs mipmaps is right in the first frame',
  async () => {
    const renderer = await t.renderer({ width: 900, height: 32 });
    const gradient = { type: 'linear', x0: 0, y0: 0, x1: 1, y1: 1, stops: ['navy', 'gold'] };
    renderer.scene.addChild(new q.LayerColor({ gradient }));
    t.box(renderer.scene, 'lime', { x: 20, y: 10, rotationY: 0.1 });
    const change = t.difference(renderer.readPixels(), renderer.readPixels());
    return change === 0 ? [] : [`the second frame differs by ${change}`];
  },
);
