// Makes and drops every kind of node and resource, and counts what is left. It runs in the page.
const FOLDER = '/scenes/version-1/';

/** Before the wasm starts. Returns a function that gives its memory's size. */
export function watchMemory() {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    memory ??= Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
    return instance;
  };
  return () => memory.buffer.byteLength;
}

/** Returns the set of the context's live objects. */
export function watchObjects(gl) {
  const live = new Set();
  const kinds = 'Buffer Texture Framebuffer Renderbuffer VertexArray Program Shader';
  for (const kind of kinds.split(' ')) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
    gl[`create${kind}`] = (...args) => {
      const made = create(...args);
      live.add(made);
      return made;
    };
    gl[`delete${kind}`] = (object) => (live.delete(object), remove(object));
  }
  return live;
}

/** Each takes a serial number, and `own`, which it calls on every resource that it makes. */
export function makers(renderer) {
  const texture = (own, i) => own(t.solid(`hsl(${i} 90% 50%)`, 4 + (i % 300), 4));
  const sprite = (own, i, more) => new q.Sprite({ texture: texture(own, i), ...more });
  const holding = (parent, child) => parent.addChild(child).parent;
  const config = (own, i) => ({ texture: texture(own, i), maxParticles: 40 });
  class Triangle extends q.Assembler {
    updateRenderData(_, data) {
      data.resize(3, 1);
    }
    fillBuffers(_, data) {
      data.set('position', 1, 9, 0);
    }
  }
  const triangle = (own, i) =>
    new q.RenderNode({ assembler: new Triangle(), texture: texture(own, i) });
  const fragment = 'uniform float level; vec4 shade(vec4 color) { return color * level; }';
  const effect = new q.Effect({ fragment });
  const filters = () => [new q.BlurFilter({ blur: 1 }), new q.ColorMatrixFilter()];
  const stops = (i) => ['red', `hsl(${i} 50% 50%)`];
  return [
    (own, i) => sprite(own, i, { mode: 'sliced', hitArea: { radius: 3 }, accessibleLabel: `${i}` }),
    (own, i) => new q.AnimatedSprite({ frames: [texture(own, i).crop(0, 0, 2, 2)], playing: true }),
    (own, i) => new q.Label({ text: `n${i}`, fontSize: 8 + (i % 7) }),
    (own, i) =>
      new q.DrawNode()
        .circle(9, 9, 9)
        .fill({ type: 'radial', x: 9, y: 9, radius: 9, stops: stops(i) }),
    () => new q.LayerColor({ color: 'teal', width: 9, height: 9 }),
    () => new q.Primitive({ positions: [0, 0, 9, 0, 0, 9] }),
    (own, i) => holding(new q.ClippingNode({ stencil: own(sprite(own, i)) }), sprite(own, i)),
    (own, i) => holding(new q.ClippingNode({ rect: { width: 3, height: 3 } }), sprite(own, i)),
    (own, i) => holding(new q.RenderTexture({ width: 8, height: 8 }), sprite(own, i)),
    (own, i) => holding(new q.RenderTexture({ width: 8, height: 8 }), triangle(own, i)),
    (own, i) => holding(new q.SpriteBatchNode(), sprite(own, i, { rotationY: 1 })),
    () => new q.CustomNode({ draw() {} }),
    triangle,
    (own, i) => sprite(own, i, { material: new q.Material(effect, { uniforms: { level: i } }) }),
    (own, i) => sprite(own, i, { filters: filters() }),
    (own, i) =>
      holding(new q.ParticleBatchNode(), new q.ParticleSystem({ config: config(own, i) })),
    () => new q.MotionStreak(),
    (own, i) => new q.Mesh({ geometry: q.Geometry.box(4 + (i % 9)), texture: texture(own, i) }),
    (own, i) => holding(new q.Billboard({ texture: texture(own, i) }), new q.Light()),
    (own) => {
      const camera = renderer.addCamera(new q.Camera({ viewport: { width: 2, height: 2 } }));
      renderer.pick(1, 1);
      renderer.removeCamera(camera);
      return own(new q.Node());
    },
  ];
}

/** These take too long for every frame. */
export const loaders = [
  async (own) => new q.Sprite({ texture: own(await q.loadTexture(`${FOLDER}art.png`)) }),
  async (own) =>
    new q.Sprite({ texture: own(await q.loadAtlas(`${FOLDER}atlas.json`)).get('red') }),
  async (own) => new q.Label({ font: own(await q.loadBitmapFont(`${FOLDER}font.fnt`)), text: 'F' }),
  () => q.loadTileMap(`${FOLDER}level.tmj`),
  () => q.loadModel(`${FOLDER}model.gltf`),
  () => q.loadScene(q.saveScene(new q.Label({ text: 'saved' }))),
  async (own, i) => {
    const effect = new q.Effect({ fragment: `vec4 shade(vec4 color) { return color / ${i}.0; }` });
    return new q.Sprite({ texture: own(t.solid('red')), material: new q.Material(effect) });
  },
];
