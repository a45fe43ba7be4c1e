import assert from 'node:assert/strict';
import { jsonAtlas, SHEET } from './support/fixtures.js';
import { BLUE, CLEAR, LIME, pageTest, RED, resultTest, server } from './support/harness.js';

server.files.set('/sheet.png', SHEET);
server.files.set('/sheet.json', jsonAtlas());

resultTest(
  '1,000 sprites with their own values and 8 textures are one real draw call',
  async () => {
    const renderer = await t.renderer({ width: 50, height: 20 });
    const material = new q.Material(
      new q.Effect({
        attributes: { amount: 'float', light: 'vec3' },
        fragment: 'vec4 shade(vec4 c) { return vec4(mix(c.rgb, light, amount), 1.0); }',
      }),
    );
    const textures = Array.from({ length: 8 }, (_, i) => t.solid(`rgb(${i * 30} 0 0)`, 1));
    const sprites = Array.from({ length: 1000 }, (_, i) =>
      renderer.scene.addChild(
        new q.Sprite({ texture: textures[i % 8], material, x: i % 50, y: Math.floor(i / 50) }),
      ),
    );
    const gl = renderer.canvas.getContext('webgl2');
    const draws = [];
    const { drawElements } = gl;
    gl.drawElements = (...args) => {
      draws.push([args[1], args[2] === gl.UNSIGNED_SHORT]);
      drawElements.apply(gl, args);
    };
    const worstError = (amountOf) => {
      sprites.forEach((sprite, i) => {
        sprite.setAttribute('amount', amountOf(i));
        sprite.setAttribute('light', 0, (i % 7) / 6, 1);
      });
      const expected = new ImageData(50, 20);
      sprites.forEach((_, i) => {
        const a = amountOf(i);
        expected.data.set([(i % 8) * 30 * (1 - a), ((i % 7) / 6) * 255 * a, 255 * a, 255], i * 4);
      });
      return t.difference(renderer.readPixels(), expected);
    };
    const errors = [worstError((i) => i / 999), worstError((i) => 1 - i / 999)];
    await t.loseContext(renderer);
    errors.push(worstError((i) => (i % 10) / 9));
    return [errors.map((error) => error <= 1), draws];
  },
  [[true, true, true], Array(4).fill([6000, true])],
);

resultTest(
  'hooks get the frame’s own UV and samples, though it is packed turned and trimmed',
  async () => {
    const renderer = await t.renderer();
    const texture = (await q.loadAtlas('/sheet.json', { filter: 'nearest' })).get('épée');
    const sprite = renderer.scene.addChild(new q.Sprite({ texture }));
    const use = (fragment) => (sprite.material = new q.Material(new q.Effect({ fragment })));
    use('vec4 shade(vec4 c) { return vec4(uv * frameSize / 255.0 * 10.0, 0.0, 1.0); }');
    const seen = [t.pixel(renderer, 0, 0), t.pixel(renderer, 3, 2)];
    use('vec4 shade(vec4 c) { return sampleTexture(1.0 - uv); }');
    seen.push(t.row(renderer, 0, 5), t.row(renderer, 2, 5));
    use('vec4 shade(vec4 c) { return sampleTexture(uv + vec2(0.0, 2.0) / frameSize); }');
    return [...seen, t.row(renderer, 0, 5), t.row(renderer, 1, 5)];
  },
  ['5,5,0,255', '35,25,0,255', '.gr..', '.....', '.rg..', '.....'],
);

resultTest(
  'padding gives room outside the frame, and a vertex hook moves a sprite into view',
  async () => {
    const renderer = await t.renderer();
    const halo = new q.Effect({
      padding: 2,
      fragment: 'vec4 shade(vec4 c) { return c + (1.0 - c.a) * vec4(0.0, 0.0, 1.0, 1.0); }',
    });
    t.box(renderer.scene, 'red', { x: 3, y: 3, material: new q.Material(halo) });
    const moved = new q.Effect({
      attributes: { by: 'vec2' },
      vertex: 'vec2 displace(vec2 position) { return position + by * uv.x; }',
    });
    const far = t.box(renderer.scene, 'lime', { x: 40, y: 20, material: new q.Material(moved) });
    far.setAttribute('by', [-42, 0]);
    return [t.row(renderer, 4, 10), t.row(renderer, 21, 4), far.getAttribute('by')];
  },
  ['.bbrrrrbb.', '..gg', [-42, 0]],
);

resultTest(
  'tint comes before a hook and opacity after it, and a colour can be an attribute',
  async () => {
    const renderer = await t.renderer();
    const material = new q.Material(
      new q.Effect({
        attributes: { extra: 'vec3' },
        fragment: 'vec4 shade(vec4 c) { return vec4(c.rgb + extra, c.a); }',
      }),
    );
    const sprite = t.box(renderer.scene, 'white', { material, tint: 'red', opacity: 0.2 });
    sprite.setAttribute('extra', 'blue');
    return t.pixel(renderer, 1, 1);
  },
  '255,0,255,51',
);

resultTest(
  'uniforms of every type reach the shader, and a change redraws a still scene',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const effect = new q.Effect({
      defines: { COUNT: 2 },
      uniforms: { on: true, turn: [0, 1, 1, 0] },
      fragment: `uniform bool on; // uniform float commented;
        uniform mediump float a, b[COUNT]; uniform ivec2 pick; uniform mat2 turn;
        uniform sampler2D one, two;
        vec4 shade(vec4 c) {
          vec4 extra = texture(one, uv) + texture(two, uv);
          return on ? vec4(turn * vec2(a, b[pick.y]), extra.b, 1.0) : c;
        }`,
    });
    const uniforms = { a: 0.2, b: [0, 0.4], pick: [0, 1], two: t.solid('blue') };
    const material = new q.Material(effect, { uniforms });
    t.box(renderer.scene, 'lime', { material });
    const seen = [Object.keys(material.uniforms).join(), t.pixel(renderer, 0, 0)];
    const gl = renderer.canvas.getContext('webgl2');
    let draws = 0;
    gl.drawElements = () => draws++;
    material.uniforms.a = 0.2;
    await t.frames(3);
    seen.push(draws);
    material.uniforms.on = false;
    await t.frames(3);
    delete gl.drawElements;
    seen.push(draws, t.pixel(renderer, 0, 0));
    material.uniforms.on = true;
    await t.loseContext(renderer);
    return [...seen, t.pixel(renderer, 0, 0), material.uniforms.b];
  },
  ['on,a,b,pick,turn,one,two', '102,51,255,255', 0, 1, LIME, '102,51,255,255', [0, 0.4]],
);

resultTest(
  'equal materials batch, and each set of defines is compiled once',
  async () => {
    const renderer = await t.renderer();
    const gl = renderer.canvas.getContext('webgl2');
    let programs = 0;
    const { createProgram } = gl;
    gl.createProgram = () => (programs++, createProgram.call(gl));
    const fragment = `uniform float level;
      vec4 shade(vec4 c) {
        #ifdef BLUE
        return vec4(0.0, 0.0, level, 1.0);
        #endif
        return vec4(level * float(RED), 0.0, 0.0, 1.0);
      }`;
    const texture = t.solid('white', 1);
    const materials = [
      { BLUE: false, RED: true },
      { RED: 1, BLUE: false },
      { BLUE: true, RED: false },
    ].map((defines, x) => {
      const material = new q.Material(new q.Effect({ fragment }), {
        defines,
        uniforms: { level: 1 },
      });
      renderer.scene.addChild(new q.Sprite({ texture, material, x }));
      return material;
    });
    const look = () => [t.row(renderer, 0, 3), renderer.stats.drawCalls, programs];
    const seen = [look()];
    materials[1].uniforms.level = 0;
    seen.push(look());
    materials[1].uniforms.level = 1;
    return [...seen, look()];
  },
  [
    ['rrb', 2, 2],
    ['rkb', 3, 2],
    ['rrb', 2, 2],
  ],
);

resultTest(
  'passes follow their stages, blending, depth and culling',
  async () => {
    const renderer = await t.renderer();
    const paint = (color) => `vec4 shade(vec4 c) { return vec4(${color}); }`;
    const add = (options, properties) =>
      t.box(renderer.scene, 'white', {
        material: new q.Material(new q.Effect(options)),
        ...properties,
      });
    add({
      passes: [
        { fragment: paint('1, 1, 0, 1') },
        {
          fragment: paint('0, 1, 0, 0'),
          blend: { src: 'one', dst: 'one', equation: 'reverse-subtract' },
        },
      ],
    });
    add({ fragment: paint('1, 0, 0, 1') }, { x: 4 });
    add({ fragment: paint('0, 0, 1, 1'), stage: 'opaque' }, { x: 4, width: 8 });
    add({ fragment: paint('0, 1, 0, 1'), stage: 'overlay' }, { x: 10 });
    add({ cull: 'back' }, { x: 16 });
    add({ cull: 'back' }, { x: 24, scaleX: -1 });
    const atDepth = (z, color) => ({
      depth: {},
      vertex: `in vec2 position; void main() { gl_Position = project(position); gl_Position.z = ${z}; }`,
      fragment: `out vec4 result; void main() { result = vec4(${color}); }`,
    });
    add(atDepth('0.1', '0, 1, 0, 1'), { x: 24 });
    add(atDepth('0.5', '1, 0, 0, 1'), { x: 26 });
    renderer.camera.stages = ['overlay'];
    renderer.camera.stages = ['opaque', 'transparent'];
    const seen = [t.row(renderer, 0, 32)];
    renderer.camera.stages = ['transparent', 'overlay'];
    return [...seen, t.row(renderer, 0, 16)];
  },
  ['rrrrrrrrbbbb....wwww....ggggrr..', 'rrrrrrrr..gggg..'],
);

resultTest(
  'a whole shader is taken as editors save it, and reads a sprite’s position and UV',
  async () => {
    const renderer = await t.renderer();
    const saved = (text) => `\ufeff#version 300 es\r\n/* é */${text.replaceAll('\n', '\r\n')}`;
    const effect = new q.Effect({
      vertex: saved(`layout(location = 0) in vec2 position; // où
        layout(location = 1) in highp vec2 uv; out vec2 at;
        void main() { at = uv; gl_Position = project(position * 2.0); }`),
      fragment: saved(`precision mediump float; in vec2 at; layout(location = 0) out vec4 result;
        void main() { result = sampleTexture(at); }`),
    });
    const texture = t.art('wwww', 'wrbw').crop(1, 1, 2, 1);
    renderer.scene.addChild(new q.Sprite({ texture, material: new q.Material(effect), x: 1 }));
    return t.row(renderer, 1, 6);
  },
  '.rrbb.',
);

resultTest(
  'a shader that does not compile names the user’s line once, and the rest is drawn',
  async () => {
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    const effect = new q.Effect({
      name: 'glint',
      attributes: { amount: 'float' },
      defines: { A: 1, B: 2 },
      fragment: '/* one\ntwo */ vec4 shade(vec4 c) {\n  return c * amout;\n}',
    });
    t.box(renderer.scene, 'red');
    t.box(renderer.scene, 'lime', { x: 4, material: new q.Material(effect) });
    t.box(renderer.scene, 'blue', { x: 8 });
    const second = new q.Effect({
      passes: [{}, { vertex: '\nvec2 displace(vec2 p) { return p.xyz; }' }],
    });
    t.box(renderer.scene, 'lime', { x: 20, material: new q.Material(second) });
    renderer.render();
    return [[0, 4, 8].map((x) => t.pixel(renderer, x, 0)), errors];
  },
  [
    [RED, CLEAR, BLUE],
    [
      /^SHADER_FAILED: .*"glint".*\nfragment, line 3: 'amout'.*\n {4}return c \* amout;/,
      /^SHADER_FAILED: .*\npasses\[1\]\.vertex, line 2: /,
    ],
  ],
);

pageTest('mistakes with effects and materials are named, and change nothing', async (page) => {
  const failures = await page.evaluate(async () => {
    const renderer = await t.renderer();
    const material = (options, more) => new q.Material(new q.Effect(options), more);
    const hook = (head) => ({ fragment: `${head} vec4 shade(vec4 color) { return color; }` });
    const good = material({
      attributes: { a: 'float', v: 'vec2' },
      ...hook('uniform vec2 u; uniform sampler2D s;'),
    });
    const sprite = t.box(renderer.scene, 'red', { material: good });
    sprite.setAttribute('v', 1, 2);
    const cases = [
      [() => new q.Sprite().setAttribute('a', 1), /UNKNOWN_ATTRIBUTE.*no material/],
      [() => sprite.setAttribute('b', 1), /UNKNOWN_ATTRIBUTE.*It has a, v/],
      [() => sprite.setAttribute('toString', 1), /UNKNOWN_ATTRIBUTE/],
      [() => sprite.setAttribute('a', NaN), /INVALID_VALUE.*a must be a finite number/],
      [() => sprite.setAttribute('a', null), /INVALID_VALUE/],
      [() => sprite.setAttribute('v', 5), /INVALID_VALUE.*2 finite numbers/],
      [() => sprite.setAttribute('v', 5, 6, 7), /INVALID_VALUE.*not \[5, 6, 7\]/],
      [() => sprite.setAttribute('v', 5, '6'), /INVALID_VALUE/],
      [() => (sprite.material = good.effect), /INVALID_VALUE.*new Material\(effect\)/],
      [() => (good.uniforms.w = 1), /UNKNOWN_UNIFORM.*It has u, s/],
      [() => (good.uniforms.u = 1), /INVALID_VALUE.*2 finite numbers/],
      [() => (good.uniforms.s = t.solid('red').crop(0, 0, 1, 1)), /INVALID_VALUE.*whole image/],
      [() => new q.Material({ fragment: '' }), /INVALID_VALUE.*an Effect/],
      [() => material({ fragment: 'return color;' }), /INVALID_EFFECT.*vec4 shade/],
      [() => material({ fragment: 'out vec4 o; void main() {}' }), /INVALID_EFFECT.*Only one/],
      [() => material({ attributes: { color: 'vec4' }, ...hook('') }), /INVALID_EFFECT.*hides/],
      [() => material({ attributes: { uv: 'vec2' } }), /INVALID_EFFECT.*is given that name/],
      [() => material({ attributes: { 'a;b': 'float' } }), /INVALID_VALUE.*identifier/],
      [() => material({ attributes: { a: 'int' } }), /INVALID_VALUE.*'vec4'/],
      [
        () => material({ attributes: { a: 'vec4', b: 'vec4', c: 'vec4', d: 'vec4', e: 'float' } }),
        /INVALID_EFFECT.*limit is 16/,
      ],
      [
        () => material({ attributes: { a: 'float' }, ...hook('uniform float a;') }),
        /INVALID_EFFECT.*both/,
      ],
      [() => material(hook('uniform samplerCube sky;')), /INVALID_EFFECT.*samplerCube sky/],
      [
        () => material(hook('uniform sampler2D a, b, c, d, e, f, g, h, i;')),
        /INVALID_EFFECT.*8 sampler2D/,
      ],
      [() => material({ passes: [{}], cull: 'back' }), /INVALID_EFFECT.*inside each pass/],
      [() => material({ blend: { src: 'one' } }), /INVALID_VALUE.*blend\.dst/],
      [() => material({}, { defines: { A: '1\n2' } }), /INVALID_VALUE.*one line/],
    ];
    const results = [];
    for (const [action, pattern] of cases) results.push([await t.failure(action), pattern]);
    return [results, sprite.getAttribute('v'), t.pixel(renderer, 0, 0)];
  });
  for (const [message, pattern] of failures[0]) assert.match(message, pattern);
  assert.deepEqual(failures.slice(1), [[1, 2], RED]);
});

resultTest(
  'a program is deleted once its effect has been dropped, and not while a sprite has it',
  async () => {
    const renderer = await t.renderer();
    const gl = renderer.canvas.getContext('webgl2');
    let deleted = 0;
    gl.deleteProgram = () => deleted++;
    (() => {
      for (const color of ['0, 0, 1, 1', '0, 1, 0, 1']) {
        const effect = new q.Effect({ fragment: `vec4 shade(vec4 c) { return vec4(${color}); }` });
        t.box(renderer.scene, 'red', { material: new q.Material(effect) });
      }
      renderer.render();
      renderer.scene.children[1].destroy();
    })();
    for (let i = 0; i < 10; i++) {
      await globalThis.gc({ type: 'major', execution: 'async' });
      await t.frames(1);
    }
    return [t.pixel(renderer, 0, 0), deleted];
  },
  [BLUE, 1],
);

resultTest(
  'a render texture follows the first camera’s stages, and a stage that none has is named',
  async () => {
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    const target = new q.RenderTexture({ width: 4, height: 4 });
    t.box(target, 'red', { material: new q.Material(new q.Effect({ stage: 'under' })) });
    renderer.scene.addChild(new q.Sprite({ texture: target.texture }));
    const before = t.pixel(renderer, 0, 0);
    renderer.camera.stages = ['under', 'transparent'];
    return [before, t.pixel(renderer, 0, 0), errors];
  },
  [CLEAR, RED, [/^INVALID_EFFECT: No camera draws the stage "under"/]],
);

resultTest(
  'a path or a label that vertex code brings into view is drawn, and a pass only inside its shape',
  async () => {
    const renderer = await t.renderer({ background: 'blue' });
    const materialOf = (options) => new q.Material(new q.Effect(options));
    const far = {
      x: 900,
      material: materialOf({ vertex: 'vec2 displace(vec2 p) { return p - vec2(900.0, 0.0); }' }),
    };
    const nodes = [
      new q.DrawNode(far).polygon([0, 0, 32, 9, 9, 32]).fill('red'),
      new q.Label({ ...far, text: '█', fontSize: 30, color: 'red' }),
      new q.DrawNode({
        material: materialOf({ blend: 'none', fragment: 'vec4 shade(vec4 c) { return c; }' }),
      })
        .circle(16, 16, 15)
        .fill('red'),
    ];
    return nodes.map((node) => {
      renderer.scene.removeChildren();
      renderer.scene.addChild(node);
      return `${t.pixel(renderer, 10, 12)} ${t.pixel(renderer, 30, 30)}`;
    });
  },
  Array(3).fill('255,0,0,255 0,0,255,255'),
);
