// glTF's extensions: packed meshes, instances, materials, and the report of those not drawn.
import assert from 'node:assert/strict';
import { put } from './support/files.js';
import { png } from './support/fixtures.js';
import { assertLike, pageTest, resultTest } from './support/harness.js';
import { dataUrl, gltf, square } from './support/models.js';
import { withDraco, withMeshopt } from './support/packed-models.js';

const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = 'EXT_meshopt_compression';

const putModels = (files) =>
  put(
    Object.fromEntries(Object.entries(files).map(([name, file]) => [name, JSON.stringify(file)])),
  );
const image = (colorAt) => ({ uri: dataUrl(png(8, 8, colorAt), 'image/png') });
const MOTTLED = image((x, y) => [40 + 25 * x, 200 - 20 * y, 90, 255]);

function edited(source, change) {
  const file = structuredClone(source);
  change(file);
  return file;
}

/** Runs in the page. How far each model's picture is from the first's, and how much that covers. */
async function compareModels({ names, lights = [], seconds = 0 }) {
  const renderer = await t.renderer({ width: 64, height: 64 });
  for (const light of lights) renderer.scene.addChild(new q.Light(light));
  const pictures = [];
  for (const name of names) {
    const model = renderer.scene.addChild(await q.loadModel(`/art/${name}`));
    Object.assign(model, { x: 32, y: 32, scale: 20, rotationY: 0.3 });
    if (seconds) model.play();
    renderer.advance(seconds);
    pictures.push(renderer.readPixels().data);
    model.destroy();
  }
  renderer.destroy();
  const [first, ...others] = pictures;
  return {
    covered: first.filter((value, at) => at % 4 === 3 && value > 0).length,
    different: others.map(
      (data) => data.filter((value, at) => Math.abs(value - first[at]) > 3).length,
    ),
  };
}

// A wavy sheet of 9 by 9 vertices, with every attribute that a material or a skin reads.
const overGrid = (valuesAt) =>
  Array.from({ length: 81 }, (_, i) => valuesAt((i % 9) / 8, Math.floor(i / 9) / 8)).flat();
const unit = (...vector) => vector.map((value) => value / Math.hypot(...vector));
const CORNERS = Array.from({ length: 64 }, (_, i) => i + (i >> 3)).flatMap((at) =>
  [0, 9, 1, 1, 9, 10].map((step) => at + step),
);
const SHEET = gltf((a) => ({
  meshes: [
    {
      primitives: [
        {
          attributes: {
            POSITION: a(
              3,
              overGrid((u, v) => [2 * u - 1, 1 - 2 * v, Math.sin(6 * u) / 8]),
            ),
            NORMAL: a(
              3,
              overGrid((u) => unit(-Math.cos(6 * u) / 3, 0, 1)),
            ),
            TEXCOORD_0: a(
              2,
              overGrid((u, v) => [u, v]),
            ),
            COLOR_0: a(
              3,
              overGrid((u, v) => [1, 1 - u / 2, v]),
            ),
            JOINTS_0: a(
              4,
              overGrid(() => [0, 1, 0, 0]),
              Uint16Array,
            ),
            WEIGHTS_0: a(
              4,
              overGrid((_, v) => [v, 1 - v, 0, 0]),
            ),
          },
          indices: a(1, CORNERS, Uint16Array),
          material: 0,
        },
      ],
    },
  ],
  nodes: [{ mesh: 0, skin: 0 }, {}, {}],
  scenes: [{ nodes: [0, 1, 2] }],
  skins: [{ joints: [1, 2] }],
  animations: [
    {
      channels: [{ sampler: 0, target: { node: 2, path: 'rotation' } }],
      samplers: [{ input: a(1, [0, 1]), output: a(4, [0, 0, 0, 1, ...unit(0, 0, 1, 2)]) }],
    },
  ],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
  textures: [{ source: 0 }],
  images: [MOTTLED],
}));

const DRACO_SHEET = await withDraco(SHEET);
const MESHOPT_SHEET = await withMeshopt(SHEET);
const primitiveOf = (file) => file.meshes[0].primitives[0];
const packingOf = (file) => file.bufferViews[0].extensions[MESHOPT];

putModels({ 'sheet.gltf': SHEET });
const PACKED = putModels({
  'draco.gltf': DRACO_SHEET,
  'draco-sequential.gltf': await withDraco(SHEET, { method: 0 }),
  'draco-old-counts.gltf': edited(DRACO_SHEET, (file) => {
    for (const index of Object.values(primitiveOf(file).attributes))
      file.accessors[index].count = 70;
  }),
  'draco-no-indices.gltf': edited(DRACO_SHEET, (file) => delete primitiveOf(file).indices),
  'draco-shared.gltf': edited(DRACO_SHEET, (file) => {
    file.nodes[0].mesh = file.meshes.push(file.meshes[0]) - 1;
  }),
  'meshopt.gltf': MESHOPT_SHEET,
  'meshopt-filters.gltf': await withMeshopt(SHEET, { method: 'filter' }),
  'meshopt-khr.gltf': JSON.parse(JSON.stringify(MESHOPT_SHEET).replaceAll('EXT_', 'KHR_')),
  'meshopt-lost-fallback.gltf': edited(MESHOPT_SHEET, (file) => (file.buffers[1].uri = 'gone.bin')),
});

pageTest('a packed model is drawn as its plain form is', async (page) => {
  const names = ['sheet.gltf', ...PACKED];
  const { covered, different } = await page.evaluate(compareModels, {
    names,
    lights: [{}],
    seconds: 0.5,
  });
  assert.ok(covered > 1000, `${covered} pixels are covered.`);
  // Quantisation can move an edge across a pixel's centre.
  different.forEach((count, i) =>
    assert.ok(count <= 16, `${count} channels of ${PACKED[i]} differ.`),
  );
});

resultTest(
  'each decoder is fetched once, and only for a model that needs it',
  async () => {
    const fetched = [];
    for (const name of ['sheet', 'meshopt', 'draco', 'draco']) {
      await q.loadModel(`/art/${name}.gltf`);
      await t.frames(2);
      const names = performance.getEntriesByType('resource').map((entry) => entry.name);
      fetched.push(
        names
          .flatMap((url) => /dist\/((draco|meshopt)(-decoder|.wasm))/.exec(url)?.[1] ?? [])
          .sort(),
      );
    }
    return fetched;
  },
  [
    [],
    ['meshopt-decoder'],
    ['draco-decoder', 'draco.wasm', 'meshopt-decoder'],
    ['draco-decoder', 'draco.wasm', 'meshopt-decoder'],
  ],
);

resultTest(
  "init says where Draco's wasm is, and a failure to fetch it can be tried again",
  async () => {
    await q.init({ draco: '/art/gone.wasm' });
    const failure = await t.failure(() => q.loadModel('/art/draco.gltf'));
    await q.init({ draco: await (await fetch('/dist/draco.wasm')).arrayBuffer() });
    return [failure, Math.round((await q.loadModel('/art/draco.gltf')).getLocalBox().width)];
  },
  [/^WASM_FAILED: .*gone.wasm.*404.*init\(\{ draco \}\)/, 2],
);

function changeBytes(file, change) {
  const bytes = Buffer.from(file.buffers[0].uri.split(',')[1], 'base64');
  change(bytes);
  file.buffers[0].uri = dataUrl(bytes);
}

const dracoViewOf = (file) => file.bufferViews[primitiveOf(file).extensions[DRACO].bufferView];
const instanced = (attributes, rest) =>
  gltf((a) => ({
    meshes: [{ primitives: [square(a)] }],
    nodes: [
      { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: attributes(a) } }, ...rest },
    ],
    extensionsUsed: ['EXT_mesh_gpu_instancing'],
  }));
const LATTICE = Array.from({ length: 60_000 }, (_, i) => [
  i % 100,
  Math.floor(i / 100) % 100,
  Math.floor(i / 10_000),
]).flat();
const DENSE = await withDraco(
  gltf((a) => ({
    meshes: [
      {
        primitives: [
          {
            attributes: { POSITION: a(3, LATTICE) },
            indices: a(
              1,
              Array.from({ length: 60_000 }, (_, i) => i),
              Uint32Array,
            ),
          },
        ],
      },
    ],
  })),
  { method: 0 },
);

const BROKEN = {
  'draco-noise.gltf': [
    edited(DRACO_SHEET, (file) => changeBytes(file, (bytes) => bytes.fill(7))),
    /primitives > 0" has damaged Draco data/,
  ],
  'draco-cut.gltf': [
    edited(DRACO_SHEET, (file) => (dracoViewOf(file).byteLength >>= 1)),
    /primitives > 0" has damaged Draco data/,
  ],
  'draco-outside.gltf': [
    edited(DRACO_SHEET, (file) => (dracoViewOf(file).byteOffset = 1e6)),
    /reaches outside its buffer/,
  ],
  'draco-attribute.gltf': [
    edited(DRACO_SHEET, (file) => (primitiveOf(file).extensions[DRACO].attributes.NORMAL = 40)),
    /has no NORMAL/,
  ],
  'draco-bomb.gltf': [
    edited(DENSE, (file) => {
      const { extensions } = primitiveOf(file);
      const add = (type) => file.accessors.push({ componentType: 5121, type, count: 3 }) - 1;
      // Each names the same attribute again, and says that it is small.
      const names = Array.from({ length: 900 }, (_, i) => `_COPY_${i}`);
      for (const name of names) {
        primitiveOf(file).attributes[name] = add('VEC3');
        extensions[DRACO].attributes[name] = extensions[DRACO].attributes.POSITION;
      }
    }),
    /more than 50000000 elements/,
  ],
  'meshopt-noise.gltf': [
    edited(MESHOPT_SHEET, (file) => changeBytes(file, (bytes) => bytes.fill(7))),
    /"bufferViews > 0" has damaged meshopt data/,
  ],
  'meshopt-cut.gltf': [
    edited(MESHOPT_SHEET, (file) => (packingOf(file).byteLength >>= 1)),
    /"bufferViews > 0" has damaged meshopt data/,
  ],
  'meshopt-stride.gltf': [
    edited(MESHOPT_SHEET, (file) => (packingOf(file).byteStride = 4000)),
    /no valid meshopt mode, filter, stride or count/,
  ],
  'meshopt-bomb.gltf': [
    edited(MESHOPT_SHEET, (file) => (packingOf(file).count = 3e9)),
    /unpacks to more than 512 MB/,
  ],
  'instances-uneven.gltf': [
    instanced((a) => ({ TRANSLATION: a(3, [0, 0, 0]), SCALE: a(3, [1, 1, 1, 2, 2, 2]) })),
    /instances of the node "" differ in their counts/,
  ],
  'instances-vast.gltf': [
    edited(
      instanced(() => ({ SCALE: 4 })),
      (file) => file.accessors.push({ componentType: 5126, type: 'VEC3', count: 100_000 }),
    ),
    /more than 100000 nodes and instances/,
  ],
  'instances-of-many.gltf': [
    edited(
      instanced(() => ({ SCALE: 4 })),
      (file) => {
        file.accessors.push({ componentType: 5126, type: 'VEC3', count: 50_000 });
        file.meshes[0].primitives = new Array(21).fill(primitiveOf(file));
      },
    ),
    /more than 1000000 primitives/,
  ],
};

pageTest(
  'damaged or vast data is refused by name, and the next model still loads',
  async (page) => {
    const load = (name) => page.evaluate((n) => t.failure(() => q.loadModel(`/art/${n}`)), name);
    for (const [name, [file, expected]] of Object.entries(BROKEN)) {
      putModels({ [name]: file });
      const message = await load(name);
      assertLike([message, message], [new RegExp(`^INVALID_MODEL: .*/art/${name}`), expected]);
    }
    assert.deepEqual(
      [await load('draco.gltf'), await load('meshopt.gltf')],
      ['no error', 'no error'],
    );
  },
);

pageTest('packed data with any byte changed loads, or is an invalid model', async (page) => {
  const outcomes = new Set();
  for (let i = 0; i < 60; i++) {
    const file = edited(i % 2 ? DRACO_SHEET : MESHOPT_SHEET, (each) =>
      changeBytes(each, (bytes) => (bytes[(i * i * 7) % bytes.length] ^= 0xd5)),
    );
    const [name] = putModels({ [`changed-${i}.gltf`]: file });
    const message = await page.evaluate((n) => t.failure(() => q.loadModel(`/art/${n}`)), name);
    outcomes.add(message.split(':')[0]);
  }
  assert.deepEqual([...outcomes].sort(), ['INVALID_MODEL', 'no error']);
});

const TRANSFORMS = [
  { translation: [-1, 0, 0], rotation: [0, 0, 0, 1], scale: [0.3, 0.3, 1] },
  { translation: [0, 1, 0], rotation: unit(0, 0, 1, 3), scale: [0.5, 0.2, 1] },
  { translation: [1, -1, 0], rotation: [0, 0, 0, 1], scale: [-0.4, 0.4, 1] },
];
const HOLDER = { translation: [0.1, 0, 0], rotation: unit(0, 0, 1, 9) };
const column = (a, key) =>
  a(
    TRANSFORMS[0][key].length,
    TRANSFORMS.flatMap((each) => each[key]),
  );
const THREE_SQUARES = instanced(
  (a) => ({
    TRANSLATION: column(a, 'translation'),
    ROTATION: column(a, 'rotation'),
    SCALE: column(a, 'scale'),
  }),
  HOLDER,
);
const copies = (...more) =>
  gltf((a) => ({
    meshes: [{ primitives: [square(a)] }],
    nodes: [
      { ...HOLDER, children: [1, 2, 3] },
      ...TRANSFORMS.map((each) => ({ mesh: 0, ...each })),
      ...more,
    ],
    scenes: [{ nodes: more.length > 0 ? [0, 4] : [0] }],
  }));
const COPIES = putModels({
  'copies.gltf': copies(),
  'instanced.gltf': THREE_SQUARES,
  'instanced-unlisted.gltf': edited(THREE_SQUARES, (file) => delete file.extensionsUsed),
  'instanced-meshopt.gltf': await withMeshopt(THREE_SQUARES),
  'hidden.gltf': {
    ...copies(
      { mesh: 0, children: [5], extensions: { KHR_node_visibility: { visible: false } } },
      { mesh: 0 },
    ),
    extensionsUsed: ['KHR_node_visibility'],
  },
});

pageTest('instances are drawn as nodes would be, and hidden nodes are not drawn', async (page) => {
  const { covered, different } = await page.evaluate(compareModels, { names: COPIES });
  assert.deepEqual([covered > 400, different], [true, [0, 0, 0, 0]]);
});

const surface = (material, images = []) =>
  gltf((a) => ({
    meshes: [{ primitives: [{ ...square(a), material: 0 }] }],
    materials: [material],
    textures: images.map((_, source) => ({ source })),
    images,
    extensionsUsed: Object.keys(material.extensions ?? {}),
  }));
const rough = (values, images, extensions) =>
  surface(
    { pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.4, ...values }, extensions },
    images,
  );
const glossy = (values, images) =>
  surface(
    { extensions: { KHR_materials_pbrSpecularGlossiness: { glossinessFactor: 0.6, ...values } } },
    images,
  );
const [RED, GOLD, GREY] = [[0.6, 0, 0, 1], [1, 0.7, 0.3], (level) => [level, level, level]];

// In each set, the materials describe the same surface.
const ALIKE = {
  plastic: [
    rough({ baseColorFactor: RED }),
    glossy({ diffuseFactor: RED, specularFactor: GREY(0.04) }),
  ],
  gold: [
    rough({ baseColorFactor: [...GOLD, 1], metallicFactor: 1 }),
    glossy({ diffuseFactor: [0, 0, 0, 1], specularFactor: GOLD }),
  ],
  maps: [
    rough(
      {
        baseColorTexture: { index: 0 },
        metallicRoughnessTexture: { index: 1 },
        roughnessFactor: 1,
      },
      [MOTTLED, image((x) => [0, 100 + 15 * x, 0, 255])],
    ),
    // 56 in sRGB is 0.04 in linear light.
    glossy(
      {
        diffuseTexture: { index: 0 },
        specularGlossinessTexture: { index: 1 },
        glossinessFactor: 1,
      },
      [MOTTLED, image((x) => [...GREY(56), 155 - 15 * x])],
    ),
  ],
  // The browser tells an image's format from its bytes, so a PNG can stand in for the AVIF.
  avif: [
    rough({ baseColorTexture: { index: 0 } }, [MOTTLED]),
    {
      ...rough({ baseColorTexture: { index: 0 } }, [MOTTLED]),
      textures: [{ extensions: { EXT_texture_avif: { source: 0 } } }],
      extensionsRequired: ['EXT_texture_avif'],
    },
  ],
  gem: [
    glossy({ diffuseFactor: RED, specularFactor: GREY(1 / 9) }),
    rough({ baseColorFactor: RED }, [], { KHR_materials_ior: { ior: 2 } }),
    rough({ baseColorFactor: RED }, [], {
      KHR_materials_specular: { specularColorFactor: GREY(25 / 9) },
    }),
  ],
  matt: [
    glossy({ diffuseFactor: RED, specularFactor: GREY(0) }),
    rough({ baseColorFactor: RED }, [], { KHR_materials_specular: { specularFactor: 0 } }),
  ],
};
const LIGHTS = [
  { type: 'ambient', intensity: 0.3 },
  { direction: [0, 0, 1], intensity: 0.6 },
];

pageTest("glTF's ways to describe a surface agree, with lights and without", async (page) => {
  for (const [name, files] of Object.entries(ALIKE)) {
    const names = files.flatMap((file, i) => putModels({ [`${name}-${i}.gltf`]: file }));
    for (const lights of [[], LIGHTS]) {
      const { different } = await page.evaluate(compareModels, { names, lights });
      assert.deepEqual(different, names.slice(1).fill(0), `${name}, with ${lights.length} lights`);
    }
  }
  const names = ['plastic-0.gltf', 'gem-1.gltf', 'matt-1.gltf'];
  const { different } = await page.evaluate(compareModels, { names, lights: LIGHTS });
  assert.ok(
    different.every((count) => count > 500),
    `${different} channels differ.`,
  );
});

putModels({
  'glass.gltf': rough({}, [MOTTLED], {
    KHR_materials_transmission: { transmissionFactor: 1 },
    KHR_materials_specular: { specularTexture: { index: 0 } },
    ACME_glitter: {},
  }),
  'ktx2.gltf': edited(
    rough({ baseColorTexture: { index: 0 } }, [MOTTLED, { uri: 'gone.ktx2' }]),
    (file) => {
      file.textures = [{ source: 0, extensions: { KHR_texture_basisu: { source: 1 } } }];
      file.extensionsUsed = ['KHR_texture_basisu', 'KHR_xmp_json_ld'];
    },
  ),
});

resultTest(
  'one warning names the extensions that change the picture and are not drawn',
  async () => {
    const warnings = [];
    console.warn = (error) => warnings.push(`${error.code}: ${error.message}`);
    for (const name of ['ktx2', 'draco', 'meshopt-khr', 'instanced', 'glass']) {
      (await q.loadModel(`/art/${name}.gltf`)).clone();
    }
    return warnings;
  },
  [
    /^UNSUPPORTED_EXTENSION: .*glass.gltf" is drawn without KHR_materials_transmission, ACME_glitter, the textures of KHR_materials_specular,/,
  ],
);
