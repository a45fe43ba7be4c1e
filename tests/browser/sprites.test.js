import assert from 'node:assert/strict';
import { BLUE, CLEAR, LIME, pageTest, RED, resultTest } from './support/harness.js';

for (const deviceScaleFactor of [1, 2]) {
  resultTest(
    `a texel on a device pixel is exact, at a pixel ratio of ${deviceScaleFactor}`,
    async () => {
      const size = 31 * devicePixelRatio;
      const noise = new ImageData(size, size);
      noise.data.forEach((_, i) => (noise.data[i] = (i * 7919 + (i >> 3) * 31) % 256));
      const renderer = await t.renderer({ width: 31, height: 31 });
      const texture = q.Texture.from(noise);
      renderer.scene.addChild(new q.Sprite({ texture, scale: 1 / devicePixelRatio }));
      return t.difference(renderer.readPixels(), noise);
    },
    0,
    { deviceScaleFactor },
  );
}

pageTest('every blend mode agrees with Canvas 2D, over any background', async (page) => {
  const differences = await page.evaluate(async () => {
    const modes = {
      normal: 'source-over',
      add: 'lighter',
      multiply: 'multiply',
      screen: 'screen',
      erase: 'destination-out',
    };
    const found = {};
    for (const background of [null, '#369', '#36c8']) {
      const renderer = await t.renderer({ background });
      const under = t.solidCanvas('#e93c', 20);
      const over = t.solidCanvas('#5bda', 20);
      renderer.scene.addChild(new q.Sprite({ texture: q.Texture.from(under) }));
      const top = renderer.scene.addChild(
        new q.Sprite({ texture: q.Texture.from(over), x: 10, y: 10 }),
      );
      for (const [mode, operation] of Object.entries(modes)) {
        top.blendMode = mode;
        const context = t.solidCanvas(background ?? '#0000', 32).getContext('2d');
        context.drawImage(under, 0, 0);
        context.globalCompositeOperation = operation;
        context.drawImage(over, 10, 10);
        found[`${mode} over ${background}`] = t.difference(
          renderer.readPixels(),
          context.getImageData(0, 0, 32, 32),
        );
      }
    }
    return found;
  });
  assert.equal(Object.keys(differences).length, 15);
  for (const [name, difference] of Object.entries(differences))
    assert.ok(difference <= 2, `${name}: ${difference}`);
});

resultTest(
  'each property reaches the picture in the next frame',
  async () => {
    const renderer = await t.renderer();
    const group = renderer.scene.addChild(new q.Node({ x: 16, y: 16 }));
    const sprite = t.box(group, 'white');
    const seen = {};
    const after = (name, target, values, x, y) => {
      const before = t.pixel(renderer, x, y);
      const old = Object.fromEntries(Object.keys(values).map((key) => [key, target[key]]));
      Object.assign(target, values);
      seen[name] = `${before} to ${t.pixel(renderer, x, y)}`
        .replaceAll('255,255,255,255', 'white')
        .replaceAll(CLEAR, 'clear');
      Object.assign(target, old);
    };
    const CLEAR = '0,0,0,0';
    after('x', sprite, { x: 6 }, 23, 17);
    after('y', group, { y: 2 }, 17, 3);
    after('rotation', sprite, { rotation: Math.PI / 2 }, 13, 17);
    after('angle', group, { angle: 180 }, 13, 13);
    after('scale', group, { scale: 2 }, 23, 23);
    after('scaleX', sprite, { scaleX: -1 }, 13, 17);
    after('scaleY', sprite, { scaleY: 3 }, 17, 26);
    after('skewX', sprite, { skewX: 0.7 }, 21, 18);
    after('skewY', sprite, { skewY: 0.7 }, 18, 21);
    after('anchorX', sprite, { anchorX: 1 }, 13, 17);
    after('anchorY', sprite, { anchorY: 1 }, 17, 13);
    after('width', sprite, { width: 12 }, 27, 17);
    after('height', sprite, { height: 12 }, 17, 27);
    after('visible', group, { visible: false }, 17, 17);
    after('texture', sprite, { texture: null }, 17, 17);
    after('opacity', group, { opacity: 0.2 }, 17, 17);
    after('tint', group, { tint: 'tomato' }, 17, 17);
    return seen;
  },
  {
    ...Object.fromEntries(
      'x y rotation angle scale scaleX scaleY skewX skewY anchorX anchorY width height'
        .split(' ')
        .map((name) => [name, 'clear to white']),
    ),
    visible: 'white to clear',
    texture: 'white to clear',
    opacity: 'white to 255,255,255,51',
    tint: 'white to 255,99,71,255',
  },
);

resultTest(
  'local and global z decide what is on top',
  async () => {
    const renderer = await t.renderer();
    const red = t.box(renderer.scene, 'red');
    const blue = t.box(renderer.scene.addChild(new q.Node()), 'blue');
    const seen = [t.pixel(renderer, 0, 0)];
    red.localZOrder = 0.5;
    seen.push(t.pixel(renderer, 0, 0));
    blue.globalZOrder = 1;
    seen.push(t.pixel(renderer, 0, 0));
    blue.globalZOrder = null;
    return [...seen, t.pixel(renderer, 0, 0)];
  },
  [BLUE, RED, BLUE, RED],
);

resultTest(
  'properties are plain values that read back as they were written',
  async () => {
    await q.init();
    const sprite = new q.Sprite({ x: 0.1, y: 20_000_000.25, angle: 30, tint: '#0f8', name: 'a' });
    sprite.x += 0.2;
    const { x, y, angle, tint, name, globalZOrder, blendMode, visible, scale, opacity } = sprite;
    return [x, y, angle, tint, name, globalZOrder, blendMode, visible, scale, opacity];
  },
  [0.1 + 0.2, 20_000_000.25, 30, 0x00ff88, 'a', null, 'normal', true, 1, 1],
);

resultTest(
  'the size follows the texture until it is set, and is apart from the scale',
  async () => {
    await q.init();
    const sprite = new q.Sprite({ texture: t.solid('red', 8, 6), scale: 2 });
    const seen = [sprite.width];
    sprite.width = 20;
    sprite.texture = t.solid('red', 3, 5);
    seen.push(sprite.width, sprite.height, sprite.scale, sprite.getBounds().width);
    sprite.width = null;
    return [...seen, sprite.width];
  },
  [8, 20, 5, 2, 40, 3],
);

resultTest(
  'bounds and points are in world space, with no frame drawn',
  async () => {
    await q.init();
    const group = new q.Node({ x: 100, y: 50, scale: 2 });
    const child = t.box(group, 'red', { x: 10, anchor: 0.5 });
    t.box(child, 'red', { y: 20 });
    t.box(group, 'red', { x: 999, visible: false });
    return [
      group.getBounds(),
      child.toGlobal(1, 1),
      child.toLocal({ x: 122, y: 52 }),
      new q.Node({ x: 3 }).getBounds(),
    ];
  },
  [
    { x: 116, y: 46, width: 12, height: 52 },
    { x: 122, y: 52 },
    { x: 1, y: 1 },
    { x: 3, y: 0, width: 0, height: 0 },
  ],
);

resultTest(
  'children keep their order and identity through every change',
  async () => {
    await q.init();
    class Hero extends q.Sprite {
      health = 3;
    }
    const [parent, other] = [new q.Node(), new q.Node()];
    const [a, b, c, d] = [...'abcd'].map((name) => parent.addChild(new Hero({ name })));
    const names = () => parent.children.map((child) => child.name).join('');
    const seen = [names(), parent.children[0] === a, a.health];
    parent.addChild(a);
    other.addChild(c);
    seen.push(names(), parent.removeChild(d).parent, names());
    seen.push(parent.removeChildren().length, b.destroyed, names());
    for (const node of [a, b, d]) other.addChild(node);
    for (const child of other.children) child.destroy();
    return [...seen, other.children.length, d.destroyed];
  },
  ['abcd', true, 3, 'bda', null, 'ba', 2, false, '', 0, true],
);

resultTest(
  'writes still land after wasm memory has grown',
  async () => {
    const renderer = await t.renderer();
    const sprite = t.box(renderer.scene, 'red');
    renderer.render();
    const crowd = Array.from({ length: 200_000 }, () => new q.Node());
    sprite.x = 10;
    crowd.at(-1).y = 7;
    return [t.pixel(renderer, 0, 0), t.pixel(renderer, 10, 0), crowd.at(-1).y];
  },
  [CLEAR, RED, 7],
);

resultTest(
  'a chain 10,000 nodes deep draws, is measured and is destroyed',
  async () => {
    const renderer = await t.renderer();
    const top = renderer.scene.addChild(new q.Node());
    let last = top;
    for (let i = 0; i < 10_000; i++) last = last.addChild(new q.Node({ x: 1 / 1024 }));
    const leaf = t.box(last, 'red');
    const seen = [t.pixel(renderer, 11, 1), top.getBounds().x];
    top.destroy();
    return [...seen, leaf.destroyed, renderer.stats.liveNodes];
  },
  [RED, 10_000 / 1024, true, 1],
);

resultTest(
  'a texture is a copy of its source, until update() takes another at any size',
  async () => {
    const renderer = await t.renderer();
    const source = t.solidCanvas('red');
    const texture = q.Texture.from(source);
    const sprite = renderer.scene.addChild(new q.Sprite({ texture }));
    source.width = 10;
    source.getContext('2d').drawImage(t.solidCanvas('blue', 10), 0, 0);
    const seen = [t.pixel(renderer, 1, 1), t.pixel(renderer, 9, 1)];
    texture.update();
    return [...seen, t.pixel(renderer, 9, 1), sprite.width];
  },
  [RED, CLEAR, BLUE, 10],
);

resultTest(
  'an enlarged crop shows only its own texels, and filters follow the options',
  async () => {
    const renderer = await t.renderer();
    const stripes = t.canvas(3, 1, (context) => {
      ['red', 'lime', 'blue'].forEach((color, x) =>
        context.drawImage(t.solidCanvas(color, 1), x, 0),
      );
    });
    const show = (texture, x) => {
      renderer.scene.removeChildren();
      renderer.scene.addChild(new q.Sprite({ texture, width: 30, height: 30 }));
      return t.pixel(renderer, x, 5);
    };
    const middle = q.Texture.from(stripes).crop(1, 0, 2, 1).crop(0, 0, 1, 1);
    return [
      show(middle, 0),
      show(middle, 29),
      show(q.Texture.from(stripes, { filter: 'nearest' }), 9),
      show(q.Texture.from(stripes), 9),
      show(q.Texture.from(stripes), 0),
      show(q.Texture.from(stripes, { wrap: 'repeat' }), 0),
    ];
  },
  [LIME, LIME, RED, /^1[34]\d,11\d,0,255/, RED, /^1[34]\d,0,11\d,255/],
);

resultTest(
  'a texture that is drawn small is averaged, with or without the mipmaps option',
  async () => {
    const lines = t.canvas(64, 64, (context) => {
      for (let x = 0; x < 64; x += 8) context.fillRect(x, 0, 2, 64);
    });
    await q.init();
    const alphaWith = async (mipmaps) =>
      (await t.picture(q.Texture.from(lines, { mipmaps }), { scale: 1 / 8 })).data[3];
    return [await alphaWith(false), await alphaWith(true)];
  },
  [/^6[345]$/, /^6[345]$/],
);

resultTest(
  'a tint survives being read and written back',
  async () => {
    await q.init();
    return ['#ff000033', 0x123456 + 0.7].map(
      (tint) => new q.Node({ tint: new q.Node({ tint }).tint }).tint,
    );
  },
  ['#ff000033', 0x123456],
);

resultTest(
  'destroying a tree calls each descendant’s own destroy, parents first',
  async () => {
    const renderer = await t.renderer();
    const calls = [];
    class Enemy extends q.Node {
      destroy() {
        calls.push(`${this.name} has ${this.children.length}`);
        super.destroy();
      }
    }
    const outer = renderer.scene.addChild(new q.Node()).addChild(new Enemy({ name: 'outer' }));
    outer.addChild(new q.Node()).addChild(new Enemy({ name: 'inner' }));
    renderer.destroy();
    return [calls, renderer.stats.liveNodes];
  },
  [['outer has 1', 'inner has 0'], 0],
);

resultTest(
  'a source that is copied on every frame keeps its translucency and its size, and is still a copy',
  async () => {
    const renderer = await t.renderer({ background: 'blue' });
    const source = t.solidCanvas('lime', 4);
    const context = source.getContext('2d');
    const sprite = renderer.scene.addChild(new q.Sprite({ texture: q.Texture.from(source) }));
    for (let i = 0; i < 5; i++) sprite.texture.update();
    const show = (color) => {
      context.clearRect(0, 0, 9, 9);
      context.fillStyle = color;
      context.fillRect(0, 0, 9, 9);
      sprite.texture.update();
      context.fillStyle = 'white';
      context.fillRect(0, 0, 9, 9);
      return `${sprite.width} ${t.pixel(renderer, 1, 1)}`;
    };
    const seen = [show('#ff000033')];
    source.width = 6;
    seen.push(show('#00ff0033'));
    await new Promise((done) => setTimeout(done, 300));
    await t.loseContext(renderer);
    return [...seen, t.pixel(renderer, 5, 1)];
  },
  ['4 51,0,204,255', '6 0,51,204,255', '0,51,204,255'],
);
