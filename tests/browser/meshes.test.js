import { BLUE, CLEAR, LIME, RED, resultTest } from './support/harness.js';

resultTest(
  'the five buckets are drawn in order, whatever the order of the tree',
  async () => {
    const renderer = await t.renderer();
    const { scene } = renderer;
    const geometry = q.Geometry.plane(32);
    // Each is a strip from the left, shorter than the one that it must cover.
    const mesh = (parent, right, properties) =>
      parent.addChild(new q.Mesh({ geometry, x: right - 16, y: 16, ...properties }));
    renderer.camera.orthographic = true;
    t.box(scene, 'red', { width: 1, globalZOrder: 1 });
    t.box(scene, 'lime', { width: 2 });
    mesh(scene, 3, { z: -9, material: { color: 'blue', alphaMode: 'blend' } });
    mesh(scene, 5, { z: 9, material: { color: 'red' } });
    scene.addChild(new q.Billboard({ texture: t.solid('white'), z: 4 }));
    mesh(scene.addChild(new q.SpriteBatchNode()), 6, {
      z: 20,
      material: { color: 'lime', alphaMode: 'blend' },
    });
    t.box(scene, 'black', { width: 7, globalZOrder: -1 });
    const first = t.row(renderer, 0, 8);
    // From behind, the order of the meshes turns round, and a one-sided one is not there.
    scene.children[4].z = -10;
    scene.children[3].rotationY = Math.PI;
    return [
      first,
      t.row(renderer, 0, 8),
      renderer
        .capture()
        .commands.map(({ type }) => type)
        .join(),
    ];
  },
  ['rgbwrgk.', 'rgwwggk.', 'quad,mesh,batch,mesh,quad,quad'],
);

resultTest(
  'transparent meshes sort for each camera',
  async () => {
    const renderer = await t.renderer();
    for (const [z, color] of [
      [5, 'red'],
      [-5, 'blue'],
    ]) {
      const material = { color, alphaMode: 'blend', doubleSided: true };
      renderer.scene.addChild(
        new q.Mesh({ geometry: q.Geometry.plane(99), material, x: 16, y: 16, z }),
      );
    }
    const viewport = { width: 8, height: 8 };
    renderer.addCamera(new q.Camera({ viewport, x: 12, y: 12, z: 50, lookAt: { x: 16, y: 16 } }));
    return [t.pixel(renderer, 4, 4), t.pixel(renderer, 20, 20)];
  },
  [RED, BLUE],
);

resultTest(
  'like meshes are one draw, with their own tints and frames, and those out of view are not drawn',
  async () => {
    const renderer = await t.renderer();
    const geometry = q.Geometry.box(4, 4, 0.01);
    const sheet = t.art('rb');
    const textures = [sheet.crop(0, 0, 1, 1), sheet.crop(1, 0, 1, 1), t.art('w')];
    for (let i = 0; i < 300; i++) {
      const texture = textures[i % 3];
      renderer.scene.addChild(
        new q.Mesh({
          geometry,
          texture,
          material: { roughness: 1 },
          x: 2 + 4 * i,
          y: 2,
          tint: i % 3 === 2 ? 'lime' : 'white',
        }),
      );
    }
    const gl = renderer.canvas.getContext('webgl2');
    const draw = gl.drawElementsInstanced.bind(gl);
    const counts = [];
    gl.drawElementsInstanced = (...given) => draw(...given) ?? counts.push(given[4]);
    const row = t.row(renderer, 1, 12);
    renderer.camera.y = 99;
    renderer.render();
    return [row, counts];
  },
  ['rrrrbbbbgggg', [9]],
);

resultTest(
  'the built-in shapes face outwards, and show a texture upright',
  async () => {
    const renderer = await t.renderer({ width: 64, height: 64 });
    renderer.camera.orthographic = true;
    const { box, plane, sphere, cylinder } = q.Geometry;
    const mesh = renderer.scene.addChild(new q.Mesh({ texture: t.art('rg', 'bw'), x: 32, y: 32 }));
    const look = () =>
      [28, 36].map((y) => t.row(renderer, y, 37).replace(/.{28}(.).{7}(.)/, '$1$2')).join('');
    const seen = [plane(40), sphere(20), cylinder(20, 40), cylinder(20, 40, 0), box(40)].map(
      (geometry) => look((mesh.geometry = geometry)),
    );
    for (const turn of [1, 2, 3]) seen.push(look((mesh.rotationY = (turn * Math.PI) / 2)));
    mesh.rotationY = 0;
    for (const turn of [1, -1]) seen.push(look((mesh.rotationX = (turn * Math.PI) / 2)));
    Object.assign(mesh, { rotationX: 0, scaleX: -1 });
    return [[...new Set(seen)], look(), mesh.getBounds(), mesh.getLocalBox().depth];
  },
  [['rgbw'], 'grwb', { x: 12, y: 12, width: 40, height: 40 }, 40],
);

resultTest(
  'each kind of light follows its own law, and with none a mesh shows its colour',
  async () => {
    const renderer = await t.renderer({ width: 65, height: 65 });
    const material = { color: '#bcbcbc', roughness: 1 };
    renderer.scene.addChild(new q.Mesh({ geometry: q.Geometry.plane(99), material, x: 32, y: 32 }));
    const levels = (properties) => {
      const light =
        properties &&
        renderer.scene.addChild(
          new q.Light({ x: 32.5, y: 32.5, z: -20, direction: [0, 0, 1], ...properties }),
        );
      const image = renderer.readPixels();
      light?.destroy();
      // In linear light, as tenths of the colour.
      return [32, 52].map((x) =>
        Math.round(20 * ((Number.parseInt(t.pixel(image, x, 32)) / 255 + 0.055) / 1.055) ** 2.4),
      );
    };
    return [
      null,
      { type: 'ambient', intensity: 0.3 },
      {},
      { direction: [Math.sqrt(3), 0, 1] },
      { rotationY: Math.PI },
      { type: 'point' },
      { type: 'point', range: 40 },
      { type: 'spot' },
      { type: 'spot', spread: 1.2 },
      { visible: false, intensity: 0 },
    ]
      .map(levels)
      .map(String);
  },
  ['10,10', '3,3', '10,10', '5,5', '0,0', '10,7', '6,2', '10,0', '10,7', '10,10'],
);

resultTest(
  'shadows fall where they should, with soft edges, in their own stage and after a lost context',
  async () => {
    const renderer = await t.renderer({ width: 64, height: 64, background: 'white' });
    const { scene, camera } = renderer;
    const floor = {
      geometry: q.Geometry.plane(999),
      material: { shading: 'shadow', color: 'black' },
      castShadow: false,
    };
    scene.addChild(new q.Mesh(floor));
    const caster = scene.addChild(
      new q.Mesh({ geometry: q.Geometry.plane(8), x: 8, y: 8, z: -10 }),
    );
    const sun = scene.addChild(new q.Light({ direction: [2, 3, 1], shadows: true }));
    const span = (y) =>
      /^(w*)[k?]*/
        .exec(t.row(renderer, y, 64).replace(/^w+$/, ''))
        .map(({ length }) => length)
        .reverse()
        .join();
    const spans = [span(38), span(43)];
    await t.loseContext(renderer);
    spans.push(span(38));
    scene.addChild(
      new q.Light({
        type: 'spot',
        x: 0,
        y: -12,
        z: -20,
        direction: [8, 20, 10],
        spread: 0.8,
        shadows: true,
      }),
    );
    spans.push(span(28), span(38));
    camera.stages = ['opaque', 'transparent'];
    spans.push(span(38));
    camera.stages = ['shadowcast', 'transparent'];
    const hidden = t.pixel(renderer, 5, 5);
    Object.assign(caster, { castShadow: false });
    sun.visible = false;
    return [spans, hidden, span(28)];
  },
  [['24,32', '0,0', '24,32', /^[78],2[45]$/, '24,32', '0,0'], '255,255,255,255', '0,0'],
);

resultTest(
  'meshes work inside clips, filters and render textures, and a still one is not drawn again',
  async () => {
    const renderer = await t.renderer();
    const { scene } = renderer;
    const slab = (color, z) =>
      new q.Mesh({ geometry: q.Geometry.box(99, 99, 1), material: { color }, z });
    const clip = scene.addChild(new q.ClippingNode({ rect: { width: 8, height: 8, radius: 4 } }));
    clip.addChild(slab('red', 0));
    clip.addChild(slab('blue', 5));
    const target = new q.RenderTexture({ width: 4, height: 4 });
    target.addChild(slab('lime', 0));
    target.addChild(slab('blue', 2));
    scene.addChild(new q.Sprite({ texture: target.texture, x: 10 }));
    const filters = [new q.Effect({ fragment: 'vec4 shade(vec4 color) { return color.bgra; }' })];
    scene.addChild(
      new q.Mesh({
        geometry: q.Geometry.plane(4),
        material: { color: 'red' },
        x: 20,
        y: 2,
        filters,
      }),
    );
    const pixels = [
      [4, 4],
      [0, 0],
      [11, 1],
      [20, 2],
    ].map((at) => t.pixel(renderer, ...at));
    target.addChild(new q.Light({ type: 'ambient', intensity: 0 }));
    const dark = [t.pixel(renderer, 11, 1), t.pixel(renderer, 4, 4)];
    let draws = 0;
    renderer.canvas.getContext('webgl2').drawElementsInstanced = () => draws++;
    renderer.start();
    await t.frames(3);
    draws = 0;
    await t.frames(3);
    return [pixels, dark, draws];
  },
  [[RED, CLEAR, LIME, BLUE], ['0,0,0,255', RED], 0],
);

resultTest(
  'a clip with no rectangle lifts a mesh over a panel',
  async () => {
    const renderer = await t.renderer();
    t.box(renderer.scene, 'blue');
    renderer.scene
      .addChild(new q.ClippingNode())
      .addChild(new q.Mesh({ geometry: q.Geometry.plane(4), tint: 'red' }));
    return t.row(renderer, 0, 5);
  },
  'rrbb.',
);

resultTest(
  'a billboard faces a camera that looks from the side',
  async () => {
    const renderer = await t.renderer();
    renderer.scene.addChild(
      new q.Billboard({
        texture: t.art('rg', 'bw'),
        x: 16,
        y: 16,
        anchor: 0.5,
        width: 8,
        height: 8,
      }),
    );
    Object.assign(renderer.camera, { x: 100, z: 0, orthographic: true }).lookAt(16, 16);
    return [13, 18].map((y) => t.row(renderer, y, 21).slice(11));
  },
  ['.rrrrgggg.', '.bbbbwwww.'],
);

resultTest(
  'a mesh of more than 65,536 vertices is drawn whole',
  async () => {
    const renderer = await t.renderer();
    const positions = new Float32Array(3 * 100_002);
    positions.set([0, 0, 0, 0, 64, 0, 64, 0, 0], positions.length - 9);
    renderer.scene.addChild(new q.Mesh({ geometry: new q.Geometry({ positions }), tint: 'red' }));
    return t.pixel(renderer, 30, 30);
  },
  RED,
);

resultTest(
  'mistakes are named',
  async () => {
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    const positions = [0, 0, 0, 0, 1, 0, 1, 0, 0];
    const actions = [
      () => new q.Geometry({ positions: [0, 0] }),
      () => new q.Geometry({ positions, uvs: [0, 0] }),
      () => new q.Geometry({ positions, indices: [0, 1, 3] }),
      () => new q.Geometry({ positions, colors: new Array(12).fill(255) }),
      () => q.Geometry.sphere(),
      () => new q.Mesh({ geometry: { positions } }),
      () => new q.Mesh({ material: { metalness: 1 } }),
      () => new q.Light({ type: 'point', shadows: true }),
      () => new q.Light({ direction: [0, 0, 0] }),
      () => (new q.Billboard().mode = 'tiled'),
      () => new q.Node({ rotationX: NaN }),
      () => new q.Model3D(),
      () => new q.Camera({ near: 100, far: 10 }),
    ];
    const messages = [];
    for (const action of actions) messages.push(await t.failure(action));
    const texture = t.solid('red');
    renderer.scene.addChild(new q.Mesh({ geometry: q.Geometry.box(9), texture }));
    for (let i = 0; i < 9; i++) renderer.scene.addChild(new q.Light());
    renderer.render();
    texture.destroy();
    renderer.render();
    renderer.scene.addChild(new q.ClippingNode({ stencil: new q.Mesh() }));
    renderer.render();
    return [...messages, errors];
  },
  [
    /length of positions must be a multiple of 3/,
    /length of uvs must be 6/,
    /^INDEX_OUT_OF_RANGE: indices\[2\] is 3/,
    /colors\[0\] must be from 0 to 1/,
    /size of a sphere/,
    /geometry must be null or a Geometry/,
    /"metalness".*metallic/,
    /'directional' or 'spot'/,
    /direction must be \[x, y, z\], longer than zero/,
    /A Billboard's mode must be simple/,
    /rotationX must be a finite number/,
    /loadModel/,
    /far must be a number from 100/,
    [/^TOO_MANY_LIGHTS/, /^TEXTURE_DESTROYED/, /^INVALID_STENCIL/],
  ],
);
