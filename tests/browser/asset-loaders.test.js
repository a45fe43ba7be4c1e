// Assets: each kind of file, its options, and loaders of a program's own.
import { assetsTest } from './support/assets.js';

assetsTest(
  'every kind of file loads with its own options, and gives back its GPU and wasm memory',
  async () => {
    const { watchMemory, watchObjects } = await import('/support/churn.js');
    const memory = watchMemory();
    const renderer = await t.renderer();
    const objects = watchObjects(renderer.canvas.getContext('webgl2'));
    const all = {
      image: { src: 'art.png', pack: false },
      atlas: 'atlas.json',
      font: { src: 'font.fnt', distanceField: 'sdf' },
      map: 'level.tmj',
      model: 'model.gltf',
      icon: '/art/icon.svg',
      rules: { src: '/art/rules.json', type: 'json' },
      jump: { src: '/art/jump.mp3', type: 'blob' },
    };
    const assets = new q.Assets({ all }, { base: '/scenes/version-1/' });
    const count = () =>
      [renderer.stats.liveTextures, renderer.stats.liveNodes, objects.size, memory()].join();
    let facts;
    // Nothing is left to the garbage collector, which this keeps from helping.
    const kept = [];
    const cycle = async () => {
      const loaded = await assets.load('all');
      const { image, atlas, font, map, model, icon, rules, jump } = loaded;
      const own = [
        new q.Sprite({ texture: image }),
        new q.Sprite({ texture: atlas.get(atlas.names[0]) }),
        new q.Label({ font, text: 'F' }),
      ];
      for (const node of [...own, map, model, icon]) renderer.scene.addChild(node);
      renderer.render();
      facts = [
        Object.values(loaded).map((one) => one.constructor.name),
        font.distanceField.type,
        rules.lives,
        await jump.text(),
      ];
      const drawn = objects.size;
      own.forEach((node) => node.destroy());
      assets.unload('all');
      renderer.render();
      kept.push(loaded);
      return drawn - objects.size;
    };
    await cycle();
    const [settled, freed] = [count(), []];
    for (let i = 0; i < 10; i++) freed.push(await cycle());
    return [
      ...facts,
      count() === settled || `${settled} then ${count()}`,
      Math.min(...freed) > 2,
      renderer.stats.liveTextures,
    ];
  },
  [
    ['Texture', 'Atlas', 'BitmapFont', 'TileMap', 'Model3D', 'Svg', 'Object', 'Blob'],
    'sdf',
    3,
    'sound',
    true,
    true,
    0,
  ],
);

assetsTest(
  "a large model's meshes are freed with its last copy",
  async () => {
    const { watchMemory } = await import('/support/churn.js');
    const memory = watchMemory();
    const renderer = await t.renderer();
    const count = 300_000;
    const buffer = URL.createObjectURL(
      new Blob([new Float32Array(3 * count).map((_, i) => i % 7)]),
    );
    const file = {
      asset: { version: '2.0' },
      buffers: [{ uri: buffer, byteLength: 12 * count }],
      bufferViews: [{ buffer: 0, byteLength: 12 * count }],
      accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      nodes: [{ mesh: 0 }],
    };
    const src = `data:model/gltf+json,${encodeURIComponent(JSON.stringify(file))}`;
    const assets = new q.Assets({
      large: { src },
      small: { model: '/scenes/version-1/model.gltf' },
    });
    const [kept, sizes] = [[], []];
    for (let i = 0; i < 6; i++) {
      kept.push(await assets.load('large'));
      assets.unload('large');
      sizes.push(memory());
    }
    const { model } = await assets.load('small');
    renderer.scene.addChild(model.clone({ x: 16, y: 16, scale: 8 }));
    const before = renderer.readPixels();
    assets.unload('small');
    return [
      sizes[5] - sizes[1],
      before.data.some(Boolean),
      t.difference(before, renderer.readPixels()),
    ];
  },
  [0, true, 0],
);

assetsTest(
  "options that differ make two textures, and the constructor's are defaults",
  async () => {
    const one = {
      sharp: 'sheet.png',
      same: { filter: 'nearest', src: 'sheet.png' },
      soft: { src: 'sheet.png', filter: 'linear' },
    };
    const locate = (address) => address.replace('/nowhere/', '/art/');
    const assets = new q.Assets({ one }, { base: '/nowhere/', filter: 'nearest', locate });
    const { sharp, same, soft } = await assets.load('one');
    const renderer = await t.renderer();
    const sprite = renderer.scene.addChild(new q.Sprite({ scale: 16 }));
    const isSharp = (texture) => (
      (sprite.texture = texture),
      t.pixel(renderer, 15, 0) === '0,0,255,255'
    );
    return [sharp === same, isSharp(sharp), isSharp(soft)];
  },
  [true, true, false],
);

assetsTest(
  "a program's loader owns all that it loads with its options, and what it returns",
  async () => {
    const { stats } = await t.renderer();
    const log = [];
    const figure = async (options) => {
      log.push('start');
      options.signal.addEventListener('abort', () => log.push('abort'));
      const [body] = await q.loadAll(['/art/a.png', '/art/atlas.json'], options);
      const hat = await q.loadTexture('/art/b.png', options);
      return { body, hat, destroy: () => log.push('destroy') };
    };
    const cached = t.solid('red');
    const assets = new q.Assets(
      {
        one: { figure, cached: async () => cached, jump: 'jump.mp3' },
        two: { figure, alike: async () => cached },
        three: {
          own: {
            src: ['a@2x.x', 'a.x'],
            extra: 1,
            load: async (url, { extra }, about) => [
              url.slice(-6),
              extra,
              about.resolution,
              about.urlOf('jump').slice(-8),
            ],
          },
        },
      },
      {
        base: '/art/',
        resolution: 2,
        loaders: { '.mp3': async (url) => (await fetch(url)).text() },
      },
    );
    const { jump, own } = await assets.load(assets.bundles);
    assets.unload('one');
    const seen = [jump, own, stats.liveTextures, [...log]];
    assets.unload('two');
    return [...seen, stats.liveTextures, log];
  },
  ['sound', ['a@2x.x', 1, 2, 'jump.mp3'], 4, ['start'], 0, ['start', 'abort', 'destroy']],
);

assetsTest(
  'a loader that fails half way, or that ignores its signal, leaks nothing',
  async () => {
    const { stats } = await t.renderer();
    const mine = new TypeError('mine');
    let finish;
    const assets = new q.Assets({
      fails: {
        async half(options) {
          await q.loadTexture('/art/a.png', options);
          throw mine;
        },
      },
      deaf: { late: () => new Promise((resolve) => (finish = resolve)) },
    });
    const seen = [
      (await assets.load('fails').catch((error) => error)) === mine,
      stats.liveTextures,
    ];
    const loading = t.failure(() => assets.load('deaf'));
    assets.unload('deaf');
    seen.push(await loading);
    finish(t.solid('red'));
    await t.frames(1);
    return [...seen, stats.liveTextures];
  },
  [true, 0, /^AbortError/, 0],
);
