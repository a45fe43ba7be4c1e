import assert from 'node:assert/strict';
import { codeBlocksOf } from '../../tools/lib/manual.js';
import { BLUE, CLEAR, LIME, pageTest, RED, resultTest, server } from './support/harness.js';

const [example] = /^class Triangle.*?^}/ms.exec(codeBlocksOf('docs/custom-drawing.md').at(-1).code);
server.files.set('/triangle.js', `const { CustomNode } = q; ${example}; export default Triangle;`);

resultTest(
  'primitives draw points, lines and strips, with and without indices',
  async () => {
    const renderer = await t.renderer();
    const primitive = renderer.scene.addChild(
      new q.Primitive({ x: 0.5, y: 0.5, colors: 'red', positions: [2, 2, 20, 2, 20, 20, 2, 20] }),
    );
    // The top, right, bottom and left sides, the two halves, and a corner.
    const probes = [
      [10, 2],
      [20, 10],
      [10, 20],
      [2, 10],
      [16, 6],
      [6, 16],
      [22, 22],
    ];
    const look = (properties) => {
      Object.assign(primitive, properties);
      return probes
        .map((probe) => (t.pixel(renderer, ...probe) === '255,0,0,255' ? '#' : '.'))
        .join('');
    };
    return [
      look({ mode: 'lines' }),
      look({ mode: 'line-strip' }),
      look({ mode: 'line-loop' }),
      look({ mode: 'points', pointSize: 5 }),
      look({ mode: 'lines', indices: [1, 2, 3, 0] }),
      look({ mode: 'triangles', indices: [0, 2, 3] }).slice(4),
      look({ mode: 'triangle-strip', indices: Uint8Array.of(0, 1, 3, 2) }).slice(4),
      look({ mode: 'triangle-fan', indices: null }).slice(4),
      look({ indices: [] }),
    ];
  },
  ['#.#....', '###....', '####...', '......#', '.#.#...', '.#.', '##.', '##.', '.......'],
);

resultTest(
  'a primitive has vertex colours, indices past 16 bits, and checks that its arrays agree',
  async () => {
    const renderer = await t.renderer();
    const positions = new Float32Array(200_000).fill(-9);
    positions.set([3.5, 3.5, 9.5, 3.5], 65_535 * 2);
    const colors = new Uint32Array(100_000).fill(0xff0000, 0, 65_536).fill(0x0000ff, 65_536);
    const points = renderer.scene.addChild(
      new q.Primitive({ mode: 'points', positions, colors, indices: [65_535, 65_536] }),
    );
    const attempts = [
      { indices: [100_000] },
      { colors: ['red'] },
      { positions: [1, 2, 3] },
      { positions: [NaN, 0], colors: 0, indices: null },
    ];
    const failures = await Promise.all(
      attempts.map((geometry) => t.failure(() => points.setGeometry(geometry))),
    );
    await t.loseContext(renderer);
    return [failures, t.pixel(renderer, 3, 3), t.pixel(renderer, 9, 3)];
  },
  [
    [/indices\[0\] is 100000/, /1 colors for 100000/, /must be even/, /Each of positions/],
    RED,
    BLUE,
  ],
);

pageTest(
  "the manual's custom node draws in order, clipped, under a camera and in a texture",
  async (page) => {
    const seen = await page.evaluate(async () => {
      const { default: Triangle } = await import('/triangle.js');
      const renderer = await t.renderer();
      t.box(renderer.scene, 'blue', { scale: 8 });
      const clip = renderer.scene.addChild(
        new q.ClippingNode({ rect: { width: 20, height: 20, radius: 1 } }),
      );
      const triangle = clip.addChild(new Triangle({ x: 4, tint: 'red' }));
      t.box(renderer.scene, 'lime', { x: 8, y: 8 });
      renderer.camera.x = 2;
      const look = () =>
        [
          [1, 4],
          [2, 4],
          [7, 9],
          [18, 4],
        ].map((at) => t.pixel(renderer, ...at));
      const onScreen = look();
      const target = new q.RenderTexture({ width: 20, height: 20 });
      clip.addChild(new q.Sprite({ texture: target.texture }));
      target.addChild(triangle);
      return [onScreen, look()];
    });
    assert.deepEqual(seen, Array(2).fill([BLUE, RED, LIME, BLUE]));
  },
);

resultTest(
  'whatever state a custom draw leaves, and even if it throws, the rest of the frame is right',
  async () => {
    const renderer = await t.renderer();
    const errors = [];
    renderer.on('error', (error) => errors.push(error.message));
    const meddle = (gl) => {
      for (const name of [
        'CULL_FACE',
        'DEPTH_TEST',
        'RASTERIZER_DISCARD',
        'STENCIL_TEST',
        'SAMPLE_COVERAGE',
      ])
        gl.enable(gl[name]);
      gl.disable(gl.BLEND);
      gl.disable(gl.SCISSOR_TEST);
      gl.cullFace(gl.FRONT_AND_BACK);
      gl.colorMask(false, false, false, false);
      gl.stencilMask(0);
      gl.viewport(0, 0, 1, 1);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, gl.createBuffer());
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 1);
      gl.enableVertexAttribArray(0);
      for (const unit of [0, 16, 17]) gl.bindSampler(unit, gl.createSampler());
      throw new Error('oops');
    };
    const build = (draw) => {
      renderer.scene.removeChildren();
      t.box(renderer.scene, 'blue', { scale: 8 });
      renderer.scene.addChild(new q.CustomNode({ draw }));
      const clip = renderer.scene.addChild(
        new q.ClippingNode({ rect: { width: 30, height: 30, radius: 12 } }),
      );
      clip.addChild(new q.CustomNode({ draw }));
      for (let i = 0; i < 300; i++) t.box(clip, '#f008', { x: i % 29, y: i % 31 });
      return renderer.readPixels();
    };
    return [
      t.difference(
        build(() => {}),
        build(meddle),
      ),
      errors,
    ];
  },
  [0, ['oops', 'oops']],
);

resultTest(
  'inside a draw, structural edits throw and property writes show in the next frame',
  async () => {
    const renderer = await t.renderer();
    const attempts = [];
    const draw = (gl, frame) => {
      sprite.x = 8;
      if (attempts.length > 0) return;
      attempts.push(frame.camera === renderer.camera, [...frame.viewport]);
      for (const edit of [
        () => sprite.destroy(),
        () => new q.Node(),
        () => renderer.scene.removeChildren(),
        () => renderer.render(),
        () => renderer.destroy(),
        () => sprite.texture.destroy(),
      ]) {
        attempts.push(t.failure(edit));
      }
    };
    renderer.scene.addChild(new q.CustomNode({ draw }));
    const sprite = t.box(renderer.scene, 'red');
    return [t.pixel(renderer, 0, 0), t.pixel(renderer, 0, 0), ...(await Promise.all(attempts))];
  },
  [RED, CLEAR, true, [0, 0, 32, 32], ...Array(6).fill(/^INSIDE_DRAW/)],
);
