// A scene with every kind of node and resource that can be saved. It runs in the page.
const FOLDER = '/scenes/version-1/';

export async function everyKind() {
  const [art, atlas, font, map, model] = await Promise.all([
    q.loadTexture(`${FOLDER}art.png`, { filter: 'nearest' }),
    q.loadAtlas(`${FOLDER}atlas.json`, { filter: 'nearest' }),
    q.loadBitmapFont(`${FOLDER}font.fnt`),
    q.loadTileMap(`${FOLDER}level.tmj`),
    q.loadModel(`${FOLDER}model.gltf`),
  ]);
  const root = new q.Node({ name: 'root </script> "épée"' });
  const add = (node) => {
    const place = root.children.length;
    return root
      .addChild(new q.Node({ x: 40 * (place % 5), y: 32 * Math.floor(place / 5) }))
      .addChild(node);
  };
  const sprite = (properties) => new q.Sprite({ texture: art, ...properties });
  const big = { width: 32, height: 24 };

  add(sprite({ x: 4, scaleX: 2, tint: '#8ff8', blendMode: 'add', globalZOrder: 2 }));
  add(sprite({ texture: atlas.get('green'), x: 12, y: 12, angle: 90, scale: 2, skewX: 0.2 }));
  add(sprite({ mode: 'sliced', borders: { left: 3, top: 3, right: 3, bottom: 3 }, ...big }));
  add(sprite({ texture: art.crop(8, 0, 8, 8), mode: 'tiled', tileOffsetX: 3, ...big }));
  add(sprite({ mode: 'filled', fillDirection: 'clockwise', fillAmount: 0.75, ...big }));
  const geometry = { positions: [0, 0, 32, 0, 0, 24], uvs: [0, 0, 1, 0, 0, 1] };
  add(sprite({ mode: 'mesh', geometry }));
  add(new q.AnimatedSprite({ frames: atlas.animations.cycle, fps: 3, playing: true, scale: 2 }));
  add(new q.Label({ font, text: 'Foo\nF', align: 'right' }));
  add(new q.Label({ text: 'Hi', fontSize: 20, stroke: { color: 'red', width: 2 }, opacity: 0 }));
  const stops = ['gold', [1, '#00f8']];
  add(new q.DrawNode())
    .circle(16, 14, 11)
    .fill({ type: 'radial', x: 16, y: 14, radius: 11, stops })
    .moveTo(0, 0)
    .bezierCurveTo(30, 0, 0, 28, 32, 28)
    .stroke({ color: 'white', width: 2, dash: [5, 2] });
  add(new q.LayerColor({ color: 'teal', ...big }));
  add(new q.Primitive({ positions: [0, 0, 32, 0, 0, 24], colors: ['red', 'lime', 'blue'] }));
  add(new q.Polyline({ positions: [2, 2, 30, 8, 6, 26], color: 'gold', width: 3 }));
  add(new q.Points({ positions: [8, 8, 22, 18], sizes: [12, 8], colors: ['red', 'teal'] }));
  add(new q.ClippingNode({ rect: { ...big, radius: 9 } })).addChild(sprite({ scale: 2 }));
  const list = add(new q.ScrollView({ ...big, scrollY: 5, thumbColor: null }));
  list.addChild(sprite({ scale: 3 })).addChild(new q.DomNode({ anchor: 0.5, space: 'screen' }));
  const stencil = sprite({ texture: art.crop(8, 8, 8, 8), scale: 3 });
  add(new q.ClippingNode({ stencil, inverted: true })).addChild(sprite(big));

  const target = new q.RenderTexture({ width: 12, height: 12 });
  target.addChild(sprite({ x: -2 }));
  add(new q.SpriteBatchNode()).addChild(sprite({ texture: target.texture, scale: 2 }));
  const effect = new q.Effect({
    attributes: { amount: 'float' },
    uniforms: { paint: [1, 0, 0, 1] },
    fragment: 'uniform vec4 paint; vec4 shade(vec4 color) { return mix(color, paint, amount); }',
  });
  const material = new q.Material(effect, { uniforms: { paint: [0, 1, 0, 1] } });
  add(sprite({ material, ...big })).setAttribute('amount', 0.5);
  const filters = [new q.ColorMatrixFilter({ hue: 2 }), new q.DropShadowFilter({ color: 'red' })];
  add(sprite({ filters, x: 4 }));
  add(sprite({ filters: [new q.BlurFilter({ blur: 1 }), new q.GlowFilter()], x: 8, y: 6 }));
  const config = { texture: atlas.get('blue'), speed: 30, directionVariance: 3, startSize: 4 };
  add(new q.ParticleBatchNode()).addChild(new q.ParticleSystem({ config, seed: 9, x: 16, y: 16 }));
  add(new q.MotionStreak({ width: 5, fadeTime: 2, space: root }));
  add(new q.CustomNode());
  add(new q.RenderNode({ visible: false, cullingMask: 6 }));

  add(map).getLayer('ground').setTile(2, 1, 2, { flipY: true });
  map.getLayer('ground').addChild(sprite({ x: 20 }));
  map.getLayer('top').opacity = 0.5;

  const solid = { x: 16, y: 16, rotationX: 0.5, rotationY: 0.6 };
  const shiny = { color: 'gold', roughness: 0.3 };
  add(
    new q.Mesh({
      geometry: q.Geometry.box(16),
      texture: atlas.get('red'),
      material: shiny,
      ...solid,
    }),
  );
  const triangle = new q.Geometry({ positions: new Float32Array([0, 0, 0, 0, 24, 0, 30, 0, 9]) });
  add(new q.Mesh({ geometry: triangle, castShadow: false, scaleZ: 2 }));
  add(new q.Billboard({ texture: art, z: -20, width: 24 }));
  add(sprite({ anchor: 0.5, scale: 1.5, z: 10, ...solid }));
  for (const scale of [5, 8]) add(model.clone({ scale, ...solid })).play('spin');
  const svg = await q.loadSvg('/scenes/drawing.svg');
  root.addChild(svg.clone({ x: 168, y: 160, color: 'tomato' })).get('tick').stroke = 'white';
  const { BakedSpine, loadSpine, Spine } = await import('/dist/spine.js');
  const fox = { data: await loadSpine('/art/fox.json'), animation: 'walk', y: 190, scale: 0.15 };
  const hero = root.addChild(new Spine({ ...fox, skin: ['jade'], x: 100, time: 0.25 }));
  hero.attach('near-hand', sprite());
  root.addChild(new BakedSpine({ ...fox, skin: 'rose', x: 130, frameRate: 30 }));
  root.addChild(new q.Light({ type: 'ambient', intensity: 0.2 }));
  root.addChild(new q.Light({ direction: [0, 1, 2], color: '#fed', shadows: true }));
  return root;
}

/** After half a second. */
export async function pictureOf(root, width = 200, height = 192) {
  const renderer = await t.renderer({ width, height, background: 0x202030 });
  renderer.scene.addChild(root);
  for (let i = 0; i < 32; i++) renderer.advance(1 / 64);
  return renderer.readPixels();
}
