// renderer.prepare(), and the programs that stand in for those that it did not make.
import { resultTest } from './support/harness.js';

resultTest(
  'it leaves the canvas alone, and the first frame then links nothing',
  async () => {
    const { everyKind, pictureOf } = await import('/support/every-kind.js');
    const renderer = await t.renderer({ width: 200, height: 192, background: 0x202030 });
    const gl = renderer.canvas.getContext('webgl2');
    const calls = [];
    for (const name of ['linkProgram', 'getProgramParameter', 'clear', 'drawElements']) {
      const original = gl[name].bind(gl);
      gl[name] = (...args) => {
        const isForCanvas = !/clear|draw/.test(name) || !gl.getParameter(gl.FRAMEBUFFER_BINDING);
        if (isForCanvas) calls.push(name);
        return original(...args);
      };
    }
    renderer.scene.addChild(await everyKind());
    for (let i = 0; i < 32; i++) renderer.advance(1 / 64);
    await renderer.prepare();
    const before = new Set(calls.splice(0));
    const picture = renderer.readPixels();
    const difference = t.difference(picture, await pictureOf(await everyKind()));
    return [[...before].sort(), [...new Set(calls)].sort(), difference];
  },
  [['getProgramParameter', 'linkProgram'], ['clear', 'drawElements'], 0],
);

resultTest(
  'a frame starts all of its new programs before it waits for any',
  async () => {
    const renderer = await t.renderer();
    const gl = renderer.canvas.getContext('webgl2');
    let order = '';
    const { linkProgram, getProgramParameter } = gl;
    gl.linkProgram = (program) => ((order += 'L'), linkProgram.call(gl, program));
    gl.getProgramParameter = (...args) => ((order += '?'), getProgramParameter.apply(gl, args));
    for (const level of [0.1, 0.2, 0.3]) {
      const fragment = `vec4 shade(vec4 color) { return color * ${level}; }`;
      t.box(renderer.scene, 'red', { material: new q.Material(new q.Effect({ fragment })) });
    }
    renderer.render();
    return /^LLL\?+$/.test(order);
  },
  true,
);

resultTest(
  'what comes later is drawn alike with no link, but a heavy draw gets a program of its own',
  async () => {
    const [prepared, plain] = [await t.renderer(), await t.renderer()];
    await prepared.prepare();
    const gl = prepared.canvas.getContext('webgl2');
    let links = 0;
    const { linkProgram } = gl;
    gl.linkProgram = (program) => (links++, linkProgram.call(gl, program));
    const texture = t.solid('gold');
    const makers = [
      () => new q.Sprite({ texture, rotation: 0.3 }),
      () => new q.DrawNode().circle(9, 9, 6).fill('red'),
      () => new q.Label({ text: 'Ab', y: 4 }),
      () => new q.Sprite({ texture, x: 9, mode: 'sliced', borders: 1, width: 20, height: 9 }),
      () => {
        const clip = new q.ClippingNode({ rect: { width: 9, height: 9, radius: 3 } });
        clip.addChild(new q.Sprite({ texture, scale: 9, tint: 'blue' }));
        return clip;
      },
    ];
    const compare = (make) => {
      const pictures = [prepared, plain].map((renderer) => {
        renderer.scene.removeChildren();
        renderer.scene.addChild(make());
        return renderer.readPixels();
      });
      return t.difference(...pictures);
    };
    const seen = [makers.map(compare), links];
    const crowd = () => {
      const group = new q.Node();
      for (let i = 0; i < 5000; i++) group.addChild(new q.Sprite({ texture, x: i % 20 }));
      return group;
    };
    return [...seen, compare(crowd), compare(crowd), links];
  },
  [[0, 0, 0, 0, 0], 0, 0, 0, 1],
);

resultTest(
  'it reports a bad shader, and ends if its renderer is destroyed',
  async () => {
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    const effect = new q.Effect({ fragment: 'vec4 shade(vec4 color) { return nothing; }' });
    t.box(renderer.scene, 'red', { material: new q.Material(effect) });
    await renderer.prepare();
    const reported = errors.length;
    const pending = renderer.prepare();
    renderer.destroy();
    await pending;
    return [reported, errors];
  },
  [1, [/^SHADER_FAILED/]],
);
