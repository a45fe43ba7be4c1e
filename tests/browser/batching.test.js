import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { pageTest, resultTest, server } from './support/harness.js';

server.files.set(
  '/count.js',
  `/** Draws a frame, and returns the real draw calls if the stats and the capture agree with them. */
  export function drawsOf(renderer) {
    const gl = renderer.canvas.getContext('webgl2');
    const names = Object.keys(Object.getPrototypeOf(gl)).filter((name) => /^draw(Arr|Ele|Ran)/.test(name));
    let calls = 0;
    for (const name of names) gl[name] = (...args) => (calls++, Object.getPrototypeOf(gl)[name].apply(gl, args));
    const { batches } = renderer.capture();
    for (const name of names) delete gl[name];
    const counts = [calls, renderer.stats.drawCalls, batches.length];
    return counts.every((count) => count === calls) ? calls : counts;
  }
  export const swap = () => new q.Material(new q.Effect({ fragment: 'vec4 shade(vec4 c) { return c.gbra; }' }));`,
);

resultTest(
  'a list of panels, 96 icons, labels, glows and clips is one draw, and the same picture as without',
  async () => {
    const { drawsOf } = await import('/count.js');
    const size = { width: 400, height: 400, background: '#123' };
    const plain = { batching: { clips: false, additive: false, reorder: false } };
    const results = [];
    for (const [options, pack] of [
      [{}, true],
      [plain, false],
    ]) {
      const renderer = await t.renderer({ ...size, ...options });
      const texture = (color) => q.Texture.from(t.solidCanvas(color, 8), { pack });
      const icons = Array.from({ length: 96 }, (_, i) => texture(`hsl(${i * 37} 80% 60%)`));
      const glow = texture('#402010');
      for (let i = 0; i < 625; i++) {
        const rect = { width: 15, height: 15, radius: i % 2 ? 5 : 0 };
        const cell = renderer.scene.addChild(
          new q.ClippingNode({ rect, x: 16 * (i % 25), y: 16 * Math.floor(i / 25) }),
        );
        cell.addChild(new q.DrawNode().rect(-2, -2, 20, 20).fill('#335'));
        cell.addChild(new q.Sprite({ texture: icons[i % 96], x: 10 }));
        cell.addChild(new q.Sprite({ texture: glow, y: 2, width: 30, blendMode: 'add' }));
        cell.addChild(new q.Label({ text: i, fontSize: 10, y: 5 }));
      }
      results.push([drawsOf(renderer), renderer.readPixels()]);
    }
    const [[few, image], [many, expected]] = results;
    // The shader smooths each quad's edge, as Canvas 2D does, and the other way smooths the group's.
    for (let i = 0; i < 400 * 400; i++) {
      const [x, y] = [i % 400, Math.floor(i / 400)];
      const [dx, dy] = [x, y].map((at) => Math.abs((at % 16) - 7) - 2.5);
      const isRound = ((x >> 4) + 25 * (y >> 4)) % 2 === 1;
      if (isRound && dx > 0 && dy > 0 && Math.abs(Math.hypot(dx, dy) - 5) < 0.5)
        for (const { data } of [image, expected]) data.fill(0, 4 * i, 4 * i + 4);
    }
    return [few, many > 1800, t.difference(image, expected) <= 1];
  },
  [1, true, true],
);

resultTest(
  'a clip that shows 10 of 10,000 rows submits only those, and draws only their text',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 200 });
    const clip = renderer.scene.addChild(
      new q.ClippingNode({ rect: { width: 200, height: 200, radius: 8 } }),
    );
    const rows = clip.addChild(new q.Node({ y: -100_000 }));
    const texture = t.solid('navy');
    for (let i = 0; i < 10_000; i++) {
      const row = rows.addChild(new q.Sprite({ texture, y: 20 * i, width: 200, height: 20 }));
      row.addChild(
        new q.Label({
          text: `row${i.toString(26).replace(/\d/g, (d) => 'qrstuvwxyz'[d])}`,
          fontSize: 12,
          y: 3,
        }),
      );
    }
    let painted = '';
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { fillText } = prototype;
    prototype.fillText = function (...args) {
      // A piece is drawn at the origin. The rest are probes for ligatures, which layout needs.
      if (args[1] === 0 && args[2] === 0) painted += args[0];
      fillText.apply(this, args);
    };
    const { batches } = renderer.capture();
    const letters = [...new Set(painted)].sort().join('');
    return [renderer.stats.quads, batches.map(({ vertices }) => vertices), letters];
  },
  // A row's sprite has 6 vertices, and so has each of its 6 letters. The rows that show end in
  // y, z and a to h. Four on each side are near enough to be drawn too.
  [10, [420], 'abcdefghijkloruvwxyz'],
);

resultTest(
  'a list that alternates two materials is two draws, until its rows overlap',
  async () => {
    const { drawsOf, swap } = await import('/count.js');
    const renderer = await t.renderer({ width: 8, height: 400 });
    const material = swap();
    const rows = Array.from({ length: 100 }, (_, i) =>
      t.box(renderer.scene, 'red', { y: 4 * i, material: i % 2 ? material : null }),
    );
    const seen = [drawsOf(renderer), t.row(renderer, 7, 4)];
    rows[98].y = 4;
    return [...seen, drawsOf(renderer), t.row(renderer, 7, 4)];
  },
  [2, 'bbbb', 3, 'rrrr'],
);

resultTest(
  'additive sprites still add coverage on a transparent canvas and in a render texture',
  async () => {
    const pixels = [];
    for (const background of [null, 'black']) {
      const renderer = await t.renderer({ background });
      const target = new q.RenderTexture({ width: 4, height: 4 });
      t.box(target, 'red', { blendMode: 'add' });
      t.box(renderer.scene, 'lime', { blendMode: 'add' });
      t.box(renderer.scene, 'blue', { x: 4 });
      renderer.scene.addChild(new q.Sprite({ texture: target.texture, x: 4 }));
      pixels.push(t.row(renderer, 0, 8));
    }
    return pixels;
  },
  ['ggggrrrr', 'ggggrrrr'],
);

resultTest(
  'packed images keep their filter, never bleed, follow updates and give their room back',
  async () => {
    const renderer = await t.renderer();
    const gl = renderer.canvas.getContext('webgl2');
    const source = t.solidCanvas('red', 2);
    const textures = [t.solid('white'), q.Texture.from(source), t.solid('white')];
    const sprite = renderer.scene.addChild(
      new q.Sprite({ texture: textures[1], width: 8, height: 8 }),
    );
    renderer.scene.addChild(new q.Sprite({ texture: t.art('rb'), x: 8, scale: 3 }));
    const seen = [t.row(renderer, 0, 15)];
    const repaint = (color, size) => {
      Object.assign(source, { width: size, height: size })
        .getContext('2d')
        .drawImage(t.solidCanvas(color, size), 0, 0);
      sprite.texture.update();
      seen.push(t.row(renderer, 0, 8));
    };
    repaint('lime', 2);
    repaint('blue', 9);
    let made = 0;
    const { createTexture } = gl;
    gl.createTexture = () => (made++, createTexture.call(gl));
    for (let i = 0; i < 200; i++) {
      const old = sprite.texture;
      sprite.texture = t.solid('red', 100 + ((i * 37) % 150));
      old.destroy();
      renderer.render();
    }
    return [...seen, t.row(renderer, 7, 8), made, textures[0].destroyed];
  },
  ['rrrrrrrrrrrbbb.', 'gggggggg', 'bbbbbbbb', 'rrrrrrrr', 0, false],
);

pageTest(
  'a capture names the node and the cause of every break, and counts every GL call',
  async (page) => {
    const found = await page.evaluate(async () => {
      const { drawsOf, swap } = await import('/count.js');
      const renderer = await t.renderer();
      const { scene } = renderer;
      const box = (name, properties, parent = scene) =>
        t.box(parent, 'red', { name, ...properties });
      const target = new q.RenderTexture({ width: 4, height: 4, name: 'target', clear: false });
      box('inside', {}, target);
      scene.addChild(new q.Sprite({ name: 'screen', texture: target.texture }));
      box('glow', { blendMode: 'add' });
      box('tinted', { blendMode: 'screen' });
      box('shaded', { material: swap() });
      scene.addChild(new q.Primitive({ name: 'line', positions: [0, 0, 9, 0, 0, 9] }));
      const stencil = new q.Sprite({ name: 'stencil', texture: t.solid('red') });
      box('clipped', {}, scene.addChild(new q.ClippingNode({ stencil })));
      const filter = new q.ColorMatrixFilter();
      box('grey', { filters: [filter] });
      box('after');
      scene.addChild(new q.CustomNode());
      for (let i = 0; i < 17; i++) {
        scene.addChild(
          new q.Sprite({
            name: `own${i}`,
            texture: q.Texture.from(t.solidCanvas('red'), { pack: false }),
          }),
        );
      }
      box('', {}, scene.addChild(new q.SpriteBatchNode()));
      const capture = renderer.capture();
      filter.hue = 1;
      return {
        draws: drawsOf(renderer),
        kept: [drawsOf(renderer), drawsOf(renderer), renderer.capture().batches.length].slice(1),
        breaks: capture.batches.map(
          ({ breakReason, node }) => `${breakReason} ${node.name || node.path}`,
        ),
        commands: capture.commands.map(({ type, depth }) => '>'.repeat(depth) + type).join(' '),
        first: structuredClone(capture.batches[0]),
        isLive: capture.batches[1].node.object === scene.children[0],
        remedy: JSON.parse(JSON.stringify(capture)).batches[2].remedy,
      };
    });
    assert.deepEqual(found.breaks, [
      'first inside',
      'target screen',
      'additive glow',
      'blendMode tinted',
      'material shaded',
      'primitive line',
      'clip stencil',
      'clip clipped',
      'filter grey',
      'filter grey',
      'filter grey',
      'filter after',
      'custom own0',
      'textures own16',
      'batchNode scene > SpriteBatchNode[26] > Sprite[0]',
    ]);
    assert.equal(found.draws, 15);
    assert.deepEqual(found.kept, [13, 13]);
    assert.equal(
      found.commands,
      'quad quad quad quad quad primitive group >quad group >quad quad custom quad batch',
    );
    assert.deepEqual(found.first.target, { name: 'target', type: 'RenderTexture', path: 'target' });
    assert.ok(found.isLive);
    assert.match(found.remedy, /opaque background/);
  },
);

pageTest(
  'the inspector shows figures and names as text, and steps through a frame',
  async (page) => {
    const name = '<img src=x onerror="document.title=1">';
    await page.evaluate(async (hostile) => {
      const { inspect } = await import('/dist/inspector.js');
      const renderer = (globalThis.renderer = await t.renderer({
        autoStart: true,
        background: 'black',
      }));
      t.box(renderer.scene, 'red', { scale: 8 });
      t.box(renderer.scene, 'blue', { scale: 8, blendMode: 'screen', name: hostile });
      globalThis.inspector = inspect(renderer);
    }, name);
    const panel = page.getByLabel('Quadrille inspector');
    const shown = async () => {
      return [
        ...PNG.sync.read(await page.locator('canvas').screenshot()).data.subarray(0, 3),
      ].join();
    };
    await panel.getByText(/Frame +\d+\.\d+ ms at \d+ fps\s+Draws +2/).waitFor();
    await panel.getByText(`scene > ${name}`).waitFor();
    assert.equal(await page.locator('img').count(), 0);

    const colors = [];
    for (const label of ['Previous draw', 'Previous draw', 'Next draw', 'Pause or resume']) {
      await panel.getByLabel(label).click();
      colors.push(await shown());
    }
    assert.deepEqual(colors, ['255,0,0', '0,0,0', '255,0,0', '255,0,255']);
    assert.equal(
      await page.evaluate(() => (globalThis.inspector.destroy(), globalThis.renderer.running)),
      true,
    );
    assert.equal(await panel.count(), 0);
  },
);

resultTest(
  'at half pixels, packing changes no nearest sample, and a clip and its inverse leave no seam',
  async () => {
    const images = [];
    for (const on of [true, false]) {
      const renderer = await t.renderer({
        width: 80,
        height: 80,
        resolution: 1.5,
        batching: { clips: on },
      });
      for (const inverted of [false, true]) {
        const clip = new q.ClippingNode({
          x: 11,
          y: 11,
          rect: { width: 50, height: 50 },
          inverted,
        });
        t.box(renderer.scene.addChild(clip), 'red', { x: -20, y: -20, scale: 30, opacity: 0.4 });
      }
      const seamless = renderer.readPixels().data.every((value, i) => i % 4 < 3 || value === 102);
      const stripes = t.canvas(20, 20, (c) =>
        [...Array(10).keys()].forEach((i) => c.fillRect(2 * i, 0, 1, 20)),
      );
      for (let i = 0; i < 3; i++) {
        const texture = q.Texture.from(stripes, { filter: 'nearest', pack: on });
        renderer.scene.addChild(new q.Sprite({ texture, x: 10 + i, y: 22 * i }));
      }
      images.push([seamless, renderer.readPixels()]);
    }
    return [images[0][0], images[1][0], t.difference(images[0][1], images[1][1])];
  },
  [true, true, 0],
);
