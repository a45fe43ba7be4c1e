import assert from 'node:assert/strict';
import { put, reversed, utf16 } from './support/files.js';
import { png } from './support/fixtures.js';
import { assertLike, pageTest, resultTest } from './support/harness.js';
import { dataUrl, gltf, square } from './support/models.js';

const text = (describe) => JSON.stringify(gltf(describe), null, 1);
const image = (colorAt) => ({ uri: dataUrl(png(8, 8, colorAt), 'image/png') });
const textured = (material, images, rest) =>
  text((a) => ({
    meshes: [{ primitives: [{ ...square(a), material: 0 }] }],
    materials: [material],
    textures: images.map((_, source) => ({ source })),
    images,
    ...rest,
  }));
const MOTTLED = image((x, y) => [40 + 25 * x, 200 - 20 * y, 90, x < 2 ? 0 : 40 * x - 30]);
const color = (more) => ({ baseColorTexture: { index: 0, ...more }, metallicFactor: 0 });
const moving =
  (path, interpolation, size, values, times = [0, 1]) =>
  (a) => ({
    channels: [{ sampler: 0, target: { node: 0, path } }],
    samplers: [{ input: a(1, times), output: a(size, values), interpolation }],
  });
const animated = (...clips) =>
  text((a) => ({
    meshes: [{ primitives: [square(a)] }],
    animations: clips.map((clip) => clip(a)),
  }));
const transform = { KHR_texture_transform: { offset: [0.2, 0.1], rotation: 0.5, scale: [2, 2] } };

const UNLIT = put({
  'opaque.gltf': textured({ pbrMetallicRoughness: color() }, [MOTTLED]),
  'mask.gltf': textured({ pbrMetallicRoughness: color(), alphaMode: 'MASK', alphaCutoff: 0.3 }, [
    MOTTLED,
  ]),
  'blend.gltf': textured({ pbrMetallicRoughness: color(), alphaMode: 'BLEND' }, [MOTTLED]),
  'transform.gltf': textured(
    { pbrMetallicRoughness: color({ extensions: transform }) },
    [MOTTLED],
    {
      extensionsUsed: ['KHR_texture_transform', 'EXT_unheard_of'],
      samplers: [{ wrapS: 33648, wrapT: 33071 }],
      textures: [{ source: 0, sampler: 0 }],
    },
  ),
  'mirrored.gltf': textured({ pbrMetallicRoughness: color() }, [MOTTLED], {
    nodes: [{ mesh: 0, scale: [-1, 1, 1] }],
  }),
  'step.gltf': animated(moving('scale', 'STEP', 3, [1, 0.5, 1, 0.5, 1, 1])),
  'turn.gltf': animated(moving('rotation', 'LINEAR', 4, [0, 0, 0, 1, 0, 0, 0.9962, 0.0872])),
  'cubic.gltf': animated(
    moving(
      'translation',
      'CUBICSPLINE',
      3,
      [0, 0, 0, 0, 0, 0, 0, 2, 0, 1, -2, 0, 0.4, 0, 0, 0, 0, 0],
      [0, 0.8],
    ),
  ),
  'morph.gltf': text((a) => {
    const targets = [0, 1, 2, 3, 4].map((i) => ({
      POSITION: a(
        3,
        Array.from({ length: 12 }, (_, at) => (at === (3 * i + (i >> 2)) % 12 ? 0.6 : 0)),
      ),
    }));
    return {
      meshes: [{ primitives: [{ ...square(a), targets }], weights: [1, 0, 0, 0, -1] }],
      animations: [moving('weights', 'LINEAR', 1, [0, 1, 0, 0, 0, 1, 0, -1, 0.5, -2])(a)],
    };
  }),
});
const LIT = put({
  'maps.gltf': textured(
    {
      pbrMetallicRoughness: {
        ...color(),
        metallicFactor: 0.1,
        metallicRoughnessTexture: { index: 1 },
      },
      normalTexture: { index: 2 },
      emissiveTexture: { index: 3 },
      emissiveFactor: [0.2, 0.2, 0.5],
    },
    [
      MOTTLED,
      image((x) => [0, 150 + 12 * x, 30 * x, 255]),
      image((x, y) => [x < 4 ? 60 : 190, y < 4 ? 70 : 200, 210, 255]),
      image((x, y) => [0, 0, 30 * y, 255]),
    ],
  ),
});

for (const name of [...UNLIT, ...LIT]) {
  pageTest(`${name} is drawn as three.js draws it`, async (page) => {
    const pictures = await page.evaluate(
      async ([url, lit]) => {
        const { openBoth, compare } = await import('/support/three-reference.js');
        const { model, draw } = await openBoth(url, { lit });
        const moments = model.animations.length > 0 ? [draw(), draw(0, 0.3)] : [draw()];
        return moments.map((both) => compare(both, lit ? 6 : 3));
      },
      [`/art/${name}`, LIT.includes(name)],
    );
    for (const { covered, different } of pictures) {
      assert.ok(
        covered > 2000 && different <= covered / 200,
        `${different} of ${covered} pixels differ.`,
      );
    }
  });
}

const slide = (from, to) => moving('translation', 'LINEAR', 3, [from, 0, 0, to, 0, 0]);
put({
  'clips.gltf': animated(
    slide(0, 10),
    (a) => ({ name: 'far', ...slide(100, 100)(a) }),
    (a) => ({ name: 'far', ...slide(-100, -100)(a) }),
  ),
});

resultTest(
  'clips loop, end, run backwards and fade into each other, and a clone has a pose of its own',
  async () => {
    const renderer = await t.renderer();
    const model = renderer.scene.addChild(await q.loadModel('/art/clips.gltf'));
    const copy = renderer.scene.addChild(model.clone());
    const seen = [];
    const after = (seconds) => {
      renderer.advance(seconds);
      seen.push(Math.round(model.getLocalBox().x + 1));
    };
    model.on('loop', () => seen.push('loop'));
    model.on('complete', () => seen.push('complete'));
    model.play();
    after(0.3);
    model.play('animation 0');
    after(0.9);
    model.speed = -1;
    after(0.1);
    model.speed = 1;
    model.play('animation 0', { loop: false });
    after(2);
    model.play('far', { fade: 1 });
    after(0.5);
    // From the middle of a fade, it goes on from the pose that it has.
    model.play('far (2)', { fade: 1 });
    [0, 0.2, 0.8].forEach(after);
    return [model.animations, seen, copy.getLocalBox().x, await t.failure(() => model.play('Far'))];
  },
  [
    ['animation 0', 'far', 'far (2)'],
    [3, 'loop', 2, 1, 'complete', 10, 55, 55, 24, 'loop', -100],
    -1,
    /^UNKNOWN_ANIMATION: .*"Far".*far/,
  ],
);

resultTest(
  'a model is upright, faces the viewer, is not mirrored, and frees its images with its last clone',
  async () => {
    const renderer = await t.renderer();
    const model = await q.loadModel('/art/opaque.gltf');
    const copy = renderer.scene.addChild(model.clone({ x: 16, y: 16, scale: 16 }));
    model.destroy();
    const corners = [t.pixel(renderer, 6, 6), t.pixel(renderer, 26, 26)].map((pixel) =>
      pixel.split(',').map((level) => Math.round(level / 10)),
    );
    const before = renderer.stats.liveTextures;
    copy.destroy();
    return [corners, before, renderer.stats.liveTextures];
  },
  [
    [
      [7, 18, 9, 26],
      [19, 8, 9, 26],
    ],
    1,
    0,
  ],
);

const PLAIN = text((a) => ({ meshes: [{ primitives: [square(a)] }] }));
const edited = (change, source = PLAIN) =>
  ((file) => JSON.stringify(change(file) ?? file))(JSON.parse(source));

pageTest('a model is the same however it was saved', async (page) => {
  const names = put({
    'bom-crlf.gltf': `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`,
    'utf16.gltf': utf16(PLAIN),
    'reordered.gltf': JSON.stringify({ future: 1, ...JSON.parse(PLAIN, reversed) }),
    'no-scene.gltf': edited((file) => void delete file.scenes),
  });
  for (const name of names) {
    const box = await page.evaluate(
      async (url) => (await q.loadModel(url)).getLocalBox(),
      `/art/${name}`,
    );
    assert.deepEqual([box.width, box.height, box.depth], [2, 2, 0], name);
  }
});

const BROKEN = {
  'empty.gltf': ['', /^INVALID_MODEL.*neither/],
  'cut.gltf': [PLAIN.slice(0, 99), /^INVALID_MODEL.*line \d+/],
  'cut.glb': [Buffer.from('glTF\x02\0\0\0\x00\x10\0\0........'), /^INVALID_MODEL.*cut short/],
  'old.gltf': ['{"asset":{"version":"1.0"}}', /not glTF 2.0/],
  'ktx2.gltf': [
    edited((file) => ({ ...file, extensionsRequired: ['KHR_texture_basisu'] })),
    /^UNSUPPORTED_EXTENSION.*KHR_texture_basisu/,
  ],
  'view.gltf': [
    edited((file) => void (file.bufferViews[0].byteOffset = 12)),
    /"bufferViews > 0" reaches outside its buffer/,
  ],
  'sparse.gltf': [
    edited((file) => {
      const indices = { bufferView: 3, componentType: 5123 };
      file.accessors[0].sparse = { count: 6, indices, values: { bufferView: 1 } };
    }),
    /"accessors > 0" reaches outside/,
  ],
  'long.gltf': [
    edited((file) => void (file.accessors[0].count = 5)),
    /"accessors > 0" reaches outside/,
  ],
  'vast.gltf': [
    edited((file) => void file.accessors.push({ componentType: 5126, type: 'VEC4', count: 2e9 })),
    /more than 50000000/,
  ],
  'short.gltf': [
    edited((file) => void (file.buffers[0].uri = dataUrl('abc'))),
    /"buffers > 0" is cut short/,
  ],
  'lost.gltf': [edited((file) => void (file.buffers[0].uri = 'gone.bin')), /gone.bin.*404/],
  'index.gltf': [
    text((a) => ({
      meshes: [
        { name: 'hull', primitives: [{ ...square(a), indices: a(1, [0, 1, 9], Uint16Array) }] },
      ],
    })),
    /the mesh "hull": indices\[2\] is 9/,
  ],
  'joint.gltf': [
    text((a) => {
      const primitive = square(a);
      Object.assign(primitive.attributes, {
        JOINTS_0: a(4, new Array(16).fill(3), Uint16Array),
        WEIGHTS_0: a(4, new Array(16).fill(1)),
      });
      return {
        meshes: [{ primitives: [primitive] }],
        nodes: [{ mesh: 0, skin: 0 }, {}],
        skins: [{ joints: [1] }],
      };
    }),
    /uses a joint that its skin lacks/,
  ],
  'alpha.gltf': [textured({ alphaMode: 'blend' }, []), /alphaMode "blend".*BLEND/],
  'keys.gltf': [
    animated(moving('rotation', 'LINEAR', 3, [0, 0, 0, 1, 1, 1])),
    /keys for the rotation/,
  ],
  'path.gltf': [animated(moving('Scale', 'STEP', 3, [1, 1, 1, 2, 2, 2])), /unknown path "Scale"/],
  'image.gltf': [
    textured({ pbrMetallicRoughness: color(), normalTexture: { index: 1 } }, [
      MOTTLED,
      { uri: dataUrl('no', 'image/png') },
    ]),
    /^INVALID_IMAGE/,
  ],
};

pageTest(
  'a broken model is refused with its address and cause, and leaks nothing',
  async (page) => {
    for (const [name, [content, expected]] of Object.entries(BROKEN)) {
      put({ [name]: content });
      const message = await page.evaluate((n) => t.failure(() => q.loadModel(`/art/${n}`)), name);
      assertLike([message, message.includes(`/art/${name}`)], [expected, true]);
    }
    assert.equal(await page.evaluate(async () => (await t.renderer()).stats.liveTextures), 0);
  },
);

resultTest(
  'stop holds a cross-fade, and play resumes a single run without looping it',
  async () => {
    const renderer = await t.renderer();
    const dancer = renderer.scene.addChild(await q.loadModel('/art/dancer.glb'));
    const [first, second] = dancer.animations;
    const after = (seconds) => (renderer.advance(seconds), JSON.stringify(dancer.getBounds()));
    dancer.play(first);
    after(0.3);
    dancer.play(second, { fade: 1, loop: false });
    const held = after(0.2);
    dancer.stop();
    const isHeld = after(0.5) === held;
    dancer.play();
    return [isHeld, after(0.1) === held, dancer.loop];
  },
  [true, false, false],
);
