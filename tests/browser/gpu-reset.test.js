// What must outlast the GPU: its process, a context, or the limits that it sets.
import assert from 'node:assert/strict';
import { launchBrowser } from '../../tools/lib/browser.js';
import { assertLike, BLUE, LIME, pageTest, RED, resultTest, server } from './support/harness.js';
import { test } from 'node:test';

/** In a browser of its own, since every page shares the one GPU process. */
async function withReset(before, after) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(`${server.origin}/test.html`);
    await page.evaluate(before);
    await page.evaluate(() => {
      globalThis.restored = t.event(globalThis.renderer, 'contextrestored');
    });
    await (await browser.newBrowserCDPSession()).send('Browser.crashGpuProcess');
    await page.evaluate(() => globalThis.restored);
    const result = await page.evaluate(after);
    assert.deepEqual(errors, []);
    return result;
  } finally {
    await browser.close();
  }
}

test('every picture comes back after the GPU process dies, in a new renderer too', async () => {
  const rows = await withReset(
    async () => {
      const renderer = (globalThis.renderer = await t.renderer());
      const group = renderer.scene.addChild(new q.Node());
      const add = (node) =>
        Object.assign(group.addChild(node), { x: 2 * group.children.length - 2 });
      const show = (texture) => add(new q.Sprite({ texture, width: 2, height: 2 })).texture;
      const onGpu = (color) => {
        const context = new OffscreenCanvas(300, 300).getContext('2d');
        context.fillStyle = color;
        context.fillRect(0, 0, 300, 300);
        return context.canvas;
      };
      add(new q.DrawNode()).rect(0, 0, 2, 2).fill('red');
      const stops = ['lime', 'lime'];
      add(new q.DrawNode()).rect(0, 0, 2, 2).fill({ type: 'radial', x: 0, y: 0, radius: 9, stops });
      add(new q.LayerColor({ color: 'blue', width: 2, height: 2 }));
      show(q.Texture.from(onGpu('red')));
      show(q.Texture.from(onGpu('lime').transferToImageBitmap()));
      show(q.Texture.from(new ImageData(Uint8ClampedArray.of(0, 0, 255, 255), 1)));
      // Two streams that have ended, and whose sources have nothing more to give.
      const streamed = show(q.Texture.from(onGpu('white')));
      for (let i = 0; i < 9; i++) streamed.update();
      let last;
      for (let i = 0; i < 9; i++) {
        const frame = new VideoFrame(onGpu('red'), { timestamp: i });
        last = q.Texture.from(frame);
        frame.close();
      }
      show(last);
      await new Promise((done) => setTimeout(done, 500));
      globalThis.first = t.row(renderer, 0, 16);
    },
    async () => {
      const { first, renderer } = globalThis;
      const again = t.row(renderer, 0, 16);
      const fresh = await t.renderer();
      fresh.scene.addChild(renderer.scene.children[0]);
      return [first, again, t.row(fresh, 0, 16)];
    },
  );
  assert.deepEqual(rows, Array(3).fill('rrggbbrrggbbwwrr'));
});

test('a stream that ends as the GPU process dies is copied again from its source', async () => {
  const pixel = await withReset(
    async () => {
      const renderer = (globalThis.renderer = await t.renderer());
      const texture = q.Texture.from(t.solidCanvas('lime', 300));
      renderer.scene.addChild(new q.Sprite({ texture }));
      // Its wait for the stream to rest ends only after the reset.
      const { setTimeout } = globalThis;
      globalThis.setTimeout = (rest) => void (globalThis.rest = rest);
      for (let i = 0; i < 9; i++) texture.update();
      globalThis.setTimeout = setTimeout;
    },
    () => (globalThis.rest?.(), t.pixel(globalThis.renderer, 1, 1)),
  );
  assert.equal(pixel, LIME);
});

resultTest(
  'a playing video is not read back from the GPU',
  async () => {
    const renderer = await t.renderer();
    const source = t.solidCanvas('blue', 64);
    const video = Object.assign(document.createElement('video'), { muted: true });
    video.srcObject = source.captureStream();
    source.getContext('2d').fillRect(0, 0, 64, 64);
    await video.play();
    const texture = q.Texture.from(video);
    renderer.scene.addChild(new q.Sprite({ texture }));
    for (let i = 0; i < 5; i++) texture.update();

    const inMemory = [];
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { drawImage } = prototype;
    prototype.drawImage = function (...args) {
      inMemory.push(this.getContextAttributes().willReadFrequently);
      drawImage.apply(this, args);
    };
    for (let i = 0; i < 3; i++) texture.update();
    return [[...inMemory], t.pixel(renderer, 1, 1).split(',')[2] > 240];
  },
  [[false, false, false], true],
);

resultTest(
  'a context that is lost while the renderer is made leaves no limit behind',
  async () => {
    await q.init();
    let extension;
    const { append } = document.body;
    document.body.append = (canvas) => {
      extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      extension.loseContext();
      append.call(document.body, canvas);
    };
    const renderer = await t.renderer();
    t.box(renderer.scene, 'red');
    await t.event(renderer, 'contextlost');
    extension.restoreContext();
    await t.event(renderer, 'contextrestored');
    const tooLarge = await t.failure(() => t.solid('red', 16000, 1));
    return [t.pixel(renderer, 1, 1), tooLarge];
  },
  [RED, /^IMAGE_TOO_LARGE.*limit here is 8192/],
);

pageTest("a size past the GPU's limit lowers the resolution, and says so once", async (page) => {
  const results = await page.evaluate(async () => {
    const renderer = await t.renderer({ width: 5000, height: 20, resolution: 4 });
    const errors = t.errors(renderer);
    const gl = renderer.canvas.getContext('webgl2');
    t.box(renderer.scene, 'blue', { x: 4990, width: 10, height: 20 });
    const look = () => {
      const image = renderer.readPixels();
      const { canvas, width, height, resolution } = renderer;
      return {
        isWhole: gl.drawingBufferWidth === canvas.width && gl.drawingBufferHeight === canvas.height,
        isTrue: [image.width / width, image.height / height].every(
          (one) => Math.abs(one - resolution) < 0.06,
        ),
        resolution: Math.floor(resolution),
        corner: t.pixel(image, image.width - 1, 0),
        errors: errors.splice(0),
      };
    };
    const looks = [look(), look()];
    renderer.scene.children[0].x = 90;
    renderer.resize(100, 20);
    return [...looks, look()];
  });
  const common = { isWhole: true, isTrue: true, corner: BLUE };
  assertLike(results, [
    { ...common, resolution: 1, errors: [/^CANVAS_TOO_LARGE: .*20000 × 80.*8192/] },
    { ...common, resolution: 1, errors: [] },
    { ...common, resolution: 4, errors: [] },
  ]);
});

resultTest(
  'the first vertex provokes: from the start, after a custom draw and after a restore',
  async () => {
    const { prototype } = WebGL2RenderingContext;
    const { getExtension, drawElements } = prototype;
    let corner = 'last';
    const seen = [];
    const extension = {
      FIRST_VERTEX_CONVENTION_WEBGL: 'first',
      LAST_VERTEX_CONVENTION_WEBGL: 'last',
      provokingVertexWEBGL: (given) => (corner = given),
    };
    prototype.getExtension = function (name) {
      return name === 'WEBGL_provoking_vertex' ? extension : getExtension.call(this, name);
    };
    prototype.drawElements = function (...args) {
      seen.push(corner);
      drawElements.apply(this, args);
    };
    const renderer = await t.renderer();
    renderer.on('contextlost', () => (corner = 'last'));
    t.box(renderer.scene, 'red');
    renderer.scene.addChild(new q.CustomNode({ draw: () => seen.push(`custom ${corner}`) }));
    t.box(renderer.scene, 'red');
    renderer.render();
    await t.loseContext(renderer);
    return seen;
  },
  ['first', 'custom last', 'first', 'first', 'custom last', 'first'],
);

// Software GL has only one convention. Turning each triangle's indices round stands in for the other.
resultTest(
  'the picture is the same whichever vertex provokes',
  async () => {
    const { everyKind, pictureOf } = await import('/support/every-kind.js');
    const usual = await pictureOf(await everyKind());
    let turned = 0;
    for (const name of ['bufferData', 'bufferSubData']) {
      const original = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (target, ...args) {
        const at = args.findIndex(ArrayBuffer.isView);
        const [start, length] = args.slice(-2);
        if (target !== this.ELEMENT_ARRAY_BUFFER || at < 0)
          return original.call(this, target, ...args);
        const bytes = args[at].slice(start, start + length);
        // A mesh has 32-bit indices, so all of its odd halves are zero.
        const isWide = new Uint16Array(bytes.buffer).every((half, i) => i % 2 === 0 || half === 0);
        const indices = new (isWide ? Uint32Array : Uint16Array)(bytes.buffer);
        for (let i = 0; i + 2 < indices.length; i += 3, turned++)
          indices.set([indices[i + 1], indices[i + 2], indices[i]], i);
        return original.call(this, target, ...args.with(at, bytes).slice(0, -2));
      };
    }
    return [t.difference(usual, await pictureOf(await everyKind())) <= 1, turned > 500];
  },
  [true, true],
);
