// Rules for real drivers, whose cost does not show on software GL. They are held by counting calls.
import { resultTest, server } from './support/harness.js';

server.files.set(
  '/calls.js',
  `const TEXEL_BYTES = { 0x8d94: 4, 0x8228: 8, 0x8d99: 16 };

  /** Returns a function that runs a frame with no real draws, and says what it uploaded. */
  export function watch(renderer) {
    const gl = renderer.canvas.getContext('webgl2');
    let frame;
    const wrap = (name, note, isCalled = true) => {
      const original = gl[name].bind(gl);
      gl[name] = (...args) => (frame && note(...args), isCalled ? original(...args) : undefined);
    };
    const upload = (bytes) => {
      frame.calls++;
      frame.bytes += bytes;
      if (frame.draws > 0) frame.afterFirstDraw++;
    };
    const toBuffer = (target, bytes) => {
      const isIndices = target === gl.ELEMENT_ARRAY_BUFFER;
      const buffer = gl.getParameter(isIndices ? gl.ELEMENT_ARRAY_BUFFER_BINDING : gl.ARRAY_BUFFER_BINDING);
      frame.byBuffer.set(buffer, (frame.byBuffer.get(buffer) ?? 0) + 1);
      upload(bytes);
    };
    wrap('bufferSubData', (target, at, heap, from, length) => toBuffer(target, length));
    wrap('bufferData', (target, data, usage, from, length) => {
      frame.dynamic ||= usage !== gl.STATIC_DRAW;
      if (length) toBuffer(target, length);
    });
    wrap('texSubImage2D', (target, level, x, y, width, height, format, type, source) =>
      upload(source ? width * height * (TEXEL_BYTES[format] ?? 4) : 0));
    wrap('texImage2D', () => upload(0));
    for (const name of ['drawElements', 'drawElementsInstanced', 'drawArrays'])
      wrap(name, () => frame.draws++, false);

    return () => {
      frame = { calls: 0, bytes: 0, draws: 0, afterFirstDraw: 0, dynamic: false, byBuffer: new Map() };
      renderer.render();
      return { ...frame, mostToOneBuffer: Math.max(0, ...frame.byBuffer.values()) };
    };
  }`,
);

resultTest(
  'a frame uploads all before its first draw, at most twice to a buffer, and to no dynamic one',
  async () => {
    const { watch } = await import('/calls.js');
    const renderer = await t.renderer({ width: 200, height: 200 });
    const { scene } = renderer;
    const run = watch(renderer);
    const geometry = q.Geometry.box(8);
    const canvas = t.solidCanvas('red', 300);
    const picture = q.Texture.from(canvas);
    const format = new q.VertexFormat({ position: 'vec2' });
    const material = new q.Material(
      new q.Effect({
        vertex: 'in vec2 position; void main() { gl_Position = project(position); }',
        fragment: 'out vec4 color; void main() { color = vec4(1); }',
      }),
    );
    let step = 0;
    class Wedge extends q.Assembler {
      updateRenderData(node, data) {
        data.resize(3, 1);
        data.setTriangle(0, 0, 1, 2);
      }
      fillBuffers(node, data) {
        data.set('position', 1, 9, step);
      }
    }
    const assembler = new Wedge(format);
    const target = scene.addChild(new q.RenderTexture({ width: 20, height: 20 }));
    const movers = [t.box(target, 'blue')];
    scene.addChild(new q.Light({ direction: [1, 1, 2], shadows: true }));
    const labels = [];
    const lines = [];
    for (let i = 0; i < 12; i++) {
      const clip = scene.addChild(
        new q.ClippingNode({ rect: { width: 14, height: 14 }, x: 16 * i }),
      );
      movers.push(clip.addChild(new q.Mesh({ geometry })));
      movers.push(t.box(scene, 'red', { y: 20, filters: [new q.BlurFilter()] }));
      labels.push(scene.addChild(new q.Label({ x: 16 * i, y: 40 })));
      lines.push(scene.addChild(new q.Primitive()));
      scene.addChild(new q.RenderNode({ assembler, material }));
    }
    scene.addChild(new q.Sprite({ texture: target.texture }));
    scene.addChild(new q.Sprite({ texture: picture }));
    renderer.addCamera(
      new q.Camera({ viewport: { x: 0, y: 0, width: 50, height: 50 }, zoom: 0.5 }),
    );

    return [0, 1, 2].map(() => {
      step++;
      for (const node of movers) node.x = step;
      for (const label of labels) label.text = `word${'abc'[step - 1]}`;
      for (const line of lines) line.positions = [0, 0, 9, step, 0, 9];
      picture.update(canvas);
      const { draws, afterFirstDraw, dynamic, mostToOneBuffer } = run();
      return [draws > 60, afterFirstDraw, dynamic, mostToOneBuffer];
    });
  },
  Array(3).fill([true, 0, false, 1]),
);

resultTest(
  'however changes are scattered among 100,000 sprites, a frame makes at most 32 uploads',
  async () => {
    const { watch } = await import('/calls.js');
    const renderer = await t.renderer();
    const run = watch(renderer);
    const textures = [t.solid('red'), t.solid('blue', 6)];
    const sprites = Array.from({ length: 100_000 }, () =>
      renderer.scene.addChild(new q.Sprite({ texture: textures[0] })),
    );
    const frames = [run()];
    for (const stride of [33_331, 4999, 997, 101, 7]) {
      for (let i = stride % 50; i < sprites.length; i += stride) {
        const changes = { x: stride % 9, angle: stride, opacity: 1 / stride, visible: i % 3 > 0 };
        Object.assign(sprites[i], changes, { texture: textures[i % 2] });
      }
      frames.push(run());
    }
    return frames.map(
      ({ calls, afterFirstDraw }) => calls >= 4 && calls <= 32 && afterFirstDraw === 0,
    );
  },
  Array(6).fill(true),
);

resultTest(
  'one edit among 100,000 nodes of mixed kinds uploads under 64 kB',
  async () => {
    const { watch } = await import('/calls.js');
    const renderer = await t.renderer({ width: 512, height: 512 });
    const { scene } = renderer;
    const run = watch(renderer);
    const texture = t.solid('red', 8);
    const paint = (shape, color) => (
      shape.clear(),
      shape.roundRect(0, 0, 12, 8, 3),
      shape.fill(color),
      shape
    );
    const makers = [
      () => paint(new q.DrawNode(), 'blue'),
      () => new q.Label({ text: 'word' }),
      () => new q.Sprite({ texture, mode: 'sliced', borders: 2, width: 20 }),
      () => new q.ClippingNode({ rect: { width: 6, height: 6, radius: 2 } }),
    ];
    const nodes = [];
    for (let i = 0; i < 100_000; i++) {
      const parent = i % 20 === 4 ? nodes.at(-1) : scene;
      const node = parent.addChild(makers[i % 20]?.() ?? new q.Sprite({ texture }));
      if (parent === scene) Object.assign(node, { x: i % 499, y: i % 487 });
      nodes.push(node);
    }
    const whole = run().bytes;
    const edits = {
      add: () => scene.addChild(paint(new q.DrawNode(), 'red')),
      remove: () => nodes[20].destroy(),
      hide: () => (nodes[43].visible = false),
      show: () => (nodes[43].visible = true),
      raise: () => (nodes[60].localZOrder = 1),
      relabel: () => (nodes[81].text = 'two more words'),
      repaint: () => paint(nodes[100], 'lime'),
    };
    const over = Object.entries(edits)
      .map(([name, edit]) => (edit(), [name, run().bytes]))
      .filter(([, bytes]) => bytes === 0 || bytes >= 64_000);
    return [whole > 5e6, over];
  },
  [true, []],
);

resultTest(
  'on a GPU with small textures, a node with too many vertices is reported, and the rest is drawn',
  async () => {
    const { prototype } = WebGL2RenderingContext;
    const { getParameter } = prototype;
    prototype.getParameter = function (name) {
      return name === this.MAX_TEXTURE_SIZE ? 4096 : getParameter.call(this, name);
    };
    const renderer = await t.renderer();
    const errors = [];
    renderer.on('error', (error) => errors.push(error.code));
    const geometryOf = (count) => {
      const positions = new Float32Array(2 * count);
      positions.set([0, 0, 20, 0, 0, 20]);
      return { positions, uvs: new Float32Array(2 * count).fill(0.5) };
    };
    const add = (color, geometry) =>
      renderer.scene.addChild(new q.Sprite({ texture: t.solid(color), mode: 'mesh', geometry }));
    add('blue', geometryOf(2_700_000));
    const mesh = add('red', null);
    const corner = () => renderer.readPixels().data.slice(0, 4).join();
    // New vertices may take the room of the old.
    const colors = [2_400_000, 2_400_003].map(
      (count) => ((mesh.geometry = geometryOf(count)), corner()),
    );
    add('lime', geometryOf(2_400_000));
    colors.push(corner());
    return [colors, errors];
  },
  [Array(3).fill('255,0,0,255'), ['TOO_MANY_VERTICES']],
);

resultTest(
  'a draw with many images and a free-form fill needs no more than 16 samplers for its pixels',
  async () => {
    const renderer = await t.renderer({ width: 80, height: 8 });
    for (let i = 0; i < 16; i++) {
      const texture = q.Texture.from(t.solidCanvas('red'), { pack: false });
      renderer.scene.addChild(new q.Sprite({ texture, x: 4 * i }));
    }
    const draws = [(renderer.render(), renderer.stats.drawCalls)];
    renderer.scene.addChild(new q.DrawNode()).polygon([0, 0, 80, 0, 80, 8]).fill('blue');
    draws.push((renderer.render(), renderer.stats.drawCalls));
    renderer.scene.children[0].destroy();
    return [...draws, t.row(renderer, 3, 16), renderer.stats.drawCalls];
  },
  [1, 2, '....rrrrrrrrrrrr', 1],
);
