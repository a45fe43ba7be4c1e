// Blend modes, masks, isolation and smooth edges, each against Canvas 2D.
/* global over, reference, sprite, under */
import { CLEAR, LIME, RED, resultTest, testsAfter } from './support/harness.js';

/** Puts helpers on the page: two gradients with every alpha, and a reference picture. */
function addArt() {
  const ramp = (colors, ...line) =>
    t.canvas(32, 32, (c) => {
      c.fillStyle = c.createLinearGradient(...line);
      colors.forEach((color, i) => c.fillStyle.addColorStop(i / (colors.length - 1), color));
      c.fillRect(0, 0, 32, 32);
    });
  globalThis.under = ramp(['#e33', '#3c6', '#36dc', '#dd39'], 0, 0, 32, 0);
  globalThis.over = ramp(['#28c', '#c94', '#c3a9', '#4c4c'], 0, 0, 0, 32);
  globalThis.sprite = (source, rest) => new q.Sprite({ texture: q.Texture.from(source), ...rest });
  globalThis.reference = (size, paint) =>
    t.canvas(size, size, paint).getContext('2d').getImageData(0, 0, size, size);
}

const artTest = testsAfter(addArt);

artTest(
  'every blend mode matches, on any target, under a filter and at any pixel ratio',
  async () => {
    const modes =
      `plus-lighter multiply screen overlay darken lighten color-dodge color-burn hard-light
    soft-light difference exclusion hue saturation color luminosity`.split(/\s+/);
    const failures = [];
    for (const place of ['clear', 'opaque', 'filter', 'texture', 'antialias', 'ratio']) {
      const resolution = place === 'ratio' ? 2 : 1;
      const background = place === 'opaque' ? '#864' : null;
      const size = 40 / resolution;
      const options = { width: size, height: size, resolution, background };
      const renderer = await t.renderer({ ...options, antialias: place === 'antialias' });
      let parent = renderer.scene.addChild(new q.Node({ scale: 1 / resolution }));
      if (place === 'filter') parent.filters = [new q.ColorMatrixFilter()];
      if (place === 'texture') {
        parent = parent.addChild(new q.RenderTexture({ width: 40, height: 40 }));
        renderer.scene.addChild(new q.Sprite({ texture: parent.texture }));
      }
      parent.addChild(sprite(under));
      // Some modes magnify any difference in how the two round the backdrop.
      const backdrop = renderer.readPixels();
      const top = parent.addChild(sprite(over, { x: 5, y: 3 }));
      for (const mode of modes) {
        top.blendMode = mode;
        const expected = reference(40, (c) => {
          if (background) c.putImageData(backdrop, 0, 0);
          else c.drawImage(under, 0, 0);
          c.globalCompositeOperation = mode === 'plus-lighter' ? 'lighter' : mode;
          c.drawImage(over, 5, 3);
        });
        const error = t.difference(renderer.readPixels(), expected);
        if (error > 3) failures.push(`${mode} on ${place}: ${error}`);
      }
      renderer.destroy();
    }
    return failures;
  },
);

artTest(
  'a blend reads back only the area that it covers',
  async () => {
    const renderer = await t.renderer({ width: 512, height: 512, resolution: 1 });
    renderer.scene.addChild(sprite(under, { scale: 16 }));
    const top = renderer.scene.addChild(sprite(over, { x: 100, y: 200, blendMode: 'overlay' }));
    renderer.render();
    const gl = renderer.canvas.getContext('webgl2');
    const copied = [];
    gl.copyTexSubImage2D = (...given) => copied.push(given.slice(-2).join(' x '));
    top.x += 9;
    renderer.render();
    return copied;
  },
  ['34 x 34'],
);

artTest('an isolated group fades and blends as one picture', async () => {
  const renderer = await t.renderer({ width: 40, height: 40, resolution: 1 });
  renderer.scene.addChild(sprite(under));
  const group = renderer.scene.addChild(new q.Node({ opacity: 0.6 }));
  group.addChild(sprite(over, { x: 2 }));
  group.addChild(sprite(under, { x: 8, y: 8, blendMode: 'multiply' }));
  const inner = t.canvas(40, 40, (c) => {
    c.drawImage(over, 2, 0);
    c.globalCompositeOperation = 'multiply';
    c.drawImage(under, 8, 8);
  });
  const cases = [{ isolate: true }, { isolate: false, blendMode: 'screen' }, { blendMode: 'hue' }];
  return cases.filter((properties) => {
    Object.assign(group, properties);
    const expected = reference(40, (c) => {
      c.drawImage(under, 0, 0);
      c.globalAlpha = 0.6;
      c.globalCompositeOperation = properties.blendMode ?? 'source-over';
      c.drawImage(inner, 0, 0);
    });
    return t.difference(renderer.readPixels(), expected) > 4;
  });
});

artTest(
  'a mask fades by its alpha or its luminance, and may be shared, filtered and masked',
  async () => {
    const renderer = await t.renderer({ width: 48, height: 48, resolution: 1 });
    const mask = sprite(over, { x: 4, y: 2 });
    const node = renderer.scene.addChild(sprite(under, { x: 3, y: 5, mask }));
    const other = renderer.scene.addChild(sprite(under, { x: 100, mask }));
    const masked = (paintMask) =>
      reference(48, (c) => {
        c.drawImage(under, 3, 5);
        c.globalCompositeOperation = 'destination-in';
        c.drawImage(t.canvas(48, 48, paintMask), 0, 0);
      });
    const errors = {};
    const check = (name, paintMask, limit = 2) => {
      const error = t.difference(renderer.readPixels(), masked(paintMask));
      if (error > limit) errors[name] = error;
    };
    check('alpha', (c) => c.drawImage(over, 7, 7));
    other.destroy();
    mask.x = 9;
    check('moved', (c) => c.drawImage(over, 12, 7));

    node.maskMode = 'luminance';
    check('luminance', (c) => {
      const image = over.getContext('2d').getImageData(0, 0, 32, 32);
      const { data } = image;
      for (let i = 0; i < data.length; i += 4)
        data[i + 3] *= (0.2125 * data[i] + 0.7154 * data[i + 1] + 0.0721 * data[i + 2]) / 255;
      c.putImageData(image, 12, 7);
    });
    node.maskMode = 'alpha';
    mask.filters = [new q.BlurFilter({ blur: 12 })];
    check('blurred', (c) => ((c.filter = 'blur(12px)'), c.drawImage(over, 12, 7)), 8);
    mask.filters = null;
    mask.mask = new q.DrawNode().rect(0, 0, 10, 20).fill();
    check('masked', (c) => c.drawImage(over, 0, 0, 10, 20, 12, 7, 10, 20));
    await t.loseContext(renderer);
    check('restored', (c) => c.drawImage(over, 0, 0, 10, 20, 12, 7, 10, 20));
    return Object.entries(errors);
  },
);

resultTest(
  'a mask decides picks and is saved, and its misuses are named',
  async () => {
    const renderer = await t.renderer({ resolution: 1 });
    const errors = t.errors(renderer);
    const shape = (width, color) => new q.DrawNode().rect(0, 0, width, 8).fill(color);
    const node = renderer.scene.addChild(shape(16, 'red'));
    Object.assign(node, { mask: shape(4, 'white'), maskMode: 'luminance', blendMode: 'darken' });
    const picks = [2, 6].map((x) => renderer.pick(x, 2) === node);
    const copy = renderer.scene.addChild(await q.loadScene(q.saveScene(node)));
    copy.y = 10;
    const saved = [t.row(renderer, 12, 6), copy.maskMode, copy.blendMode];
    const refusals = await Promise.all(
      [
        () => (node.mask = copy),
        () => (node.mask = node),
        () => (node.mask = 3),
        () => (node.maskMode = 'red'),
        () => renderer.scene.addChild(node.mask),
        () => new q.ClippingNode({ stencil: node.mask }),
        () => (new q.RenderTexture({ width: 4, height: 4 }).isolate = true),
      ].map(async (action) => (await t.failure(action)).split(':')[0]),
    );
    node.mask.addChild(shape(2, 'white')).mask = copy.mask;
    copy.mask.addChild(shape(2, 'white')).mask = node.mask;
    renderer.render();
    node.mask.destroy();
    const gone = t.row(renderer, 2, 6);
    node.mask = null;
    const whole = t.row(renderer, 2, 6);
    await t.frames(2);
    return [
      picks,
      saved,
      refusals,
      gone,
      whole,
      [...new Set(errors.map((one) => one.split(':')[0]))],
    ];
  },
  [
    [true, false],
    ['rrrr..', 'luminance', 'darken'],
    [
      ...['INVALID_STENCIL', 'CYCLE', 'INVALID_VALUE', 'INVALID_VALUE'],
      ...['INVALID_STENCIL', 'INVALID_STENCIL', 'INVALID_VALUE'],
    ],
    '......',
    'rrrrrr',
    ['MASKS_TOO_DEEP', 'NODE_DESTROYED'],
  ],
);

artTest('a rounded or turned clip is smooth, and one of sprites takes no draw', async () => {
  const renderer = await t.renderer({ width: 48, height: 48, resolution: 1 });
  const clip = renderer.scene.addChild(new q.ClippingNode({ x: 24, y: 24 }));
  const content = t.box(clip, 'red', { x: -40, y: -40, width: 80, height: 80 });
  const failures = [];
  for (const [rotation, radius, inverted] of [
    [0, 9],
    [0.4, 0],
    [0.4, 9],
    [0.4, 9, true],
  ]) {
    const rect = { x: -15, y: -12, width: 30, height: 24, radius };
    Object.assign(clip, { rotation, rect, inverted: Boolean(inverted) });
    // Eight times the size, as Canvas 2D's own edges have few levels.
    const large = t.canvas(384, 384, (c) => {
      if (inverted) c.rect(0, 0, 384, 384);
      c.setTransform(
        new DOMMatrix()
          .scale(8)
          .translate(24, 24)
          .rotate((rotation * 180) / Math.PI),
      );
      c.roundRect(-15, -12, 30, 24, radius);
      c.fillStyle = 'red';
      c.fill('evenodd');
    });
    const halve = (from) =>
      t.canvas(from.width / 2, from.width / 2, (c) =>
        c.drawImage(from, 0, 0, from.width / 2, from.width / 2),
      );
    const expected = halve(halve(halve(large)))
      .getContext('2d')
      .getImageData(0, 0, 48, 48);
    for (const isolate of [false, true]) {
      content.isolate = isolate;
      const error = t.difference(renderer.readPixels(), expected);
      if (error > 24) failures.push(`${[rotation, radius, inverted, isolate]} is off by ${error}`);
      if (!isolate && renderer.stats.drawCalls !== 1) failures.push('It takes a draw.');
    }
  }
  return failures;
});

resultTest(
  'with antialias, a turned sprite stays smooth under a filter and in a render texture',
  async () => {
    const renderer = await t.renderer({ resolution: 1, antialias: true });
    const turned = { x: 16, y: 16, width: 18, height: 18, anchor: 0.5, rotation: 0.3 };
    const box = t.box(renderer.scene, 'red', turned);
    const softPixels = () =>
      renderer.readPixels().data.filter((value, i) => i % 4 === 3 && value % 255 !== 0).length;
    const direct = softPixels();
    box.filters = [new q.ColorMatrixFilter()];
    const filtered = softPixels();
    box.filters = null;
    const target = renderer.scene.addChild(new q.RenderTexture({ width: 32, height: 32 }));
    target.addChild(box);
    renderer.scene.addChild(new q.Sprite({ texture: target.texture }));
    const inTexture = softPixels();
    // What it holds stays when it is drawn on again.
    target.clear = false;
    box.destroy();
    t.box(target, 'lime', { width: 2, height: 2 });
    const near = (count) => Math.abs(count - direct) < direct / 4;
    return [
      direct > 30,
      near(filtered),
      near(inTexture),
      near(softPixels()),
      t.pixel(renderer, 0, 0),
      t.pixel(renderer, 16, 16),
      t.pixel(renderer, 31, 0),
    ];
  },
  [true, true, true, true, LIME, RED, CLEAR],
);
