// The overlay, and pointers that reach through a RenderTexture.
import assert from 'node:assert/strict';
import { BLUE, RED, resultTest } from './support/harness.js';
import { eventually, hostedTest } from './support/hosted.js';

resultTest(
  'the overlay is drawn last, and no camera, filter or transform of the scene touches it',
  async () => {
    const renderer = await t.renderer();
    const { scene, overlay, camera } = renderer;
    t.box(scene, 'blue', { scale: 99, anchor: 0.5, globalZOrder: 9 });
    const button = t.box(overlay, 'red', { x: 2, name: 'button' });
    const seen = [t.row(renderer, 0, 8)];
    Object.assign(camera, { x: 20, zoom: 2, rotation: 1, cullingMask: 3 });
    Object.assign(scene, { x: 9, filters: [new q.BlurFilter({ blur: 1 })] });
    seen.push(
      t.pixel(renderer, 2, 0),
      renderer.pick(3, 1) === button,
      renderer.pick(9, 9) === scene.children[0],
    );
    await t.loseContext(renderer);
    seen.push(
      t.pixel(renderer, 2, 0),
      renderer.capture().batches.at(-1).node.path,
      scene.children.length,
    );
    seen.push(
      await t.failure(() => overlay.destroy()),
      await t.failure(() => scene.addChild(overlay)),
    );
    renderer.destroy();
    return [...seen, button.destroyed];
  },
  ['bbrrrrbb', RED, true, true, RED, 'overlay > button', 1, /^SCENE_ROOT/, /^SCENE_ROOT/, true],
);

resultTest(
  'the loop draws when only the overlay, or a texture that it shows, has changed, and not otherwise',
  async () => {
    const renderer = await t.renderer({ autoStart: true });
    const target = new q.RenderTexture({ width: 4, height: 4 });
    const inner = t.box(target, 'red');
    const sprite = renderer.overlay.addChild(new q.Sprite({ texture: target.texture }));
    await t.frames(3);
    const gl = renderer.canvas.getContext('webgl2');
    let clears = 0;
    gl.clear = (bits) => (clears++, WebGL2RenderingContext.prototype.clear.call(gl, bits));
    const seen = [];
    for (const change of [() => {}, () => sprite.x++, () => (inner.texture = t.solid('blue'))]) {
      clears = 0;
      change();
      await t.frames(3);
      seen.push(clears);
    }
    return [seen, t.pixel(renderer, 1, 0)];
  },
  [[0, 1, 2], BLUE],
);

hostedTest(
  'the overlay’s nodes take their own events, and let the rest through',
  async ({ page, mouse, run, heard }) => {
    await run(({ q, renderer, scene, a, hear }) => {
      const { overlay } = renderer;
      const box = (name, x) =>
        overlay.addChild(new q.LayerColor({ name, x, y: 20, width: 20, height: 20 }));
      const button = Object.assign(box('button', 20), { accessibleLabel: 'Go' });
      box('decoration', 40);
      renderer.camera.x = -1;
      for (const node of [button, a, scene]) hear(node, 'click', ({ local }) => local.x);
      button.on('pointerdown', ({ pointerId }) => button.setPointerCapture(pointerId));
    });
    await eventually(async () =>
      assert.equal((await page.getByRole('button').boundingBox()).x, 20),
    );
    await mouse.move(25, 25);
    await mouse.down();
    await mouse.move(90, 25);
    await mouse.up();
    await heard('button click 70');
    await mouse.click(45, 25);
    await heard('a click 24', 'scene click 44');
  },
);

hostedTest(
  'a click reaches the children of a RenderTexture, and bubbles out to its sprite',
  async ({ mouse, run, heard }) => {
    await run(({ q, scene, a, hear }) => {
      const target = new q.RenderTexture({ width: 40, height: 20, resolution: 2 });
      const inner = target.addChild(
        new q.LayerColor({ name: 'inner', x: 20, width: 10, height: 20 }),
      );
      const texture = target.texture.crop(10, 0, 30, 20);
      const shown = { texture, x: 40, y: 40, scale: 2, anchorX: 0.5 };
      globalThis.s.screen = scene.addChild(new q.Sprite({ name: 'screen', ...shown }));
      for (const node of [inner, a]) hear(node, 'click', ({ local }) => local.x);
      inner.on('pointerdown', ({ pointerId }) => inner.setPointerCapture(pointerId));
    });
    await mouse.click(34, 45);
    await heard('inner click 2');
    await mouse.click(24, 45);
    await heard('a click 4');
    await run(({ hear, screen }) =>
      hear(screen, 'click', ({ local, target }) => `${local.x} ${target.name}`),
    );
    await mouse.move(34, 45);
    await mouse.down();
    await mouse.move(150, 45);
    await mouse.up();
    await heard('inner click 60', 'screen click 55 inner');
    await mouse.click(24, 45);
    await heard('screen click -8 screen');
  },
);

hostedTest(
  'a scene that is drawn small and shown large takes events in its own units',
  async ({ mouse, run, heard }) => {
    await run(({ q, renderer, scene, a, hear }) => {
      const target = new q.RenderTexture({ width: 100, height: 50 });
      Object.assign(renderer.camera, { target, x: 10 });
      renderer.overlay.addChild(new q.Sprite({ texture: target.texture, scale: 2 }));
      for (const node of [a, scene])
        hear(node, 'click', ({ world, x }) => `${world.x},${world.y} ${x}`);
    });
    await mouse.click(30, 50);
    await heard('a click 25,25 30', 'scene click 25,25 30');
    await mouse.click(180, 10);
    await heard('scene click 100,5 180');
  },
);

resultTest(
  'a texture that shows itself many times over ends the search',
  async () => {
    const renderer = await t.renderer();
    const target = renderer.scene.addChild(new q.RenderTexture({ width: 32, height: 32 }));
    const other = new q.RenderTexture({ width: 32, height: 32 });
    for (let i = 0; i < 50; i++) {
      target.addChild(new q.Sprite({ texture: other.texture }));
      other.addChild(new q.Sprite({ texture: target.texture }));
    }
    const heard = [];
    t.box(renderer.scene, 'red').on('pointerdown', () => heard.push('under'));
    const sprite = renderer.scene.addChild(new q.Sprite({ texture: target.texture }));
    renderer.render();
    renderer.canvas.dispatchEvent(new PointerEvent('pointerdown', { clientX: 1, clientY: 1 }));
    return [heard, renderer.pick(1, 1) === sprite];
  },
  [['under'], true],
);
