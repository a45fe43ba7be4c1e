// A filtered, masked or isolated node is drawn again only when its picture changes.
import { resultTest } from './support/harness.js';

resultTest(
  'a thousand still cards with shadows pan in a few draws, and allocate nothing',
  async () => {
    const renderer = await t.renderer({ width: 1000, height: 700, resolution: 1 });
    const [texture, filters] = [t.solid('red', 16), [new q.DropShadowFilter()]];
    for (let i = 0; i < 1000; i++) {
      const place = { x: 10 + 24 * (i % 40), y: 10 + 26 * Math.floor(i / 40) };
      renderer.scene.addChild(new q.Sprite({ texture, filters, ...place }));
    }
    renderer.render();
    const first = renderer.stats.drawCalls;
    const later = [0.3, 1, 2.7, 5].map((x) => {
      renderer.camera.x = x;
      renderer.render();
      return renderer.stats.drawCalls;
    });
    return [first > 1000, Math.max(...later) <= 3, renderer.stats.allocations];
  },
  [true, true, 0],
);

resultTest(
  'every change inside a kept picture shows, and moving or fading it draws nothing again',
  async () => {
    const renderer = await t.renderer({ width: 64, height: 64, resolution: 1 });
    const source = t.solidCanvas('red', 8);
    const shadow = new q.DropShadowFilter();
    const material = new q.Material(
      new q.Effect({
        fragment: 'uniform float gain; vec4 shade(vec4 c) { return c * (1.0 - gain); }',
      }),
    );
    const world = renderer.scene.addChild(new q.Node());
    const mask = new q.DrawNode().circle(16, 16, 22).fill();
    const card = world.addChild(new q.Node({ x: 8, y: 8, filters: [shadow], mask }));
    const inner = card.addChild(new q.Node());
    const sprite = inner.addChild(new q.Sprite({ texture: q.Texture.from(source), material }));
    const label = inner.addChild(new q.Label({ text: 'a', y: 10 }));
    const shape = card.addChild(new q.DrawNode().circle(24, 24, 5).fill('blue'));
    const repaint = () => (source.getContext('2d').clearRect(0, 0, 4, 4), sprite.texture.update());
    const edits = {
      position: () => (sprite.x += 3),
      uniform: () => (material.uniforms.gain = 0.5),
      texture: repaint,
      text: () => (label.text = 'b'),
      shape: () => shape.rect(2, 24, 6, 6).fill('lime'),
      filter: () => (shadow.offsetX = -3),
      mask: () => (mask.x = 9),
      tint: () => (world.tint = 0x80ffff),
      zoom: () => (renderer.camera.zoom = 1.25),
      turn: () => (card.rotation = 0.2),
      removal: () => shape.destroy(),
      hidden() {
        world.visible = false;
        renderer.render();
        label.x = 12;
        renderer.render();
        world.visible = true;
      },
    };
    const draw = () => {
      for (let i = 0; i < 5; i++) renderer.render();
      return renderer.readPixels();
    };
    const missed = Object.keys(edits).filter((name) => {
      const before = draw();
      edits[name]();
      return t.difference(draw(), before) < 20 || renderer.stats.drawCalls !== 1;
    });
    Object.assign(card, { x: 12, opacity: 0.5 });
    renderer.render();
    const drawCalls = renderer.stats.drawCalls;
    const kept = renderer.readPixels();
    await t.loseContext(renderer);
    return [missed, drawCalls, t.difference(renderer.readPixels(), kept) <= 2];
  },
  [[], 1, true],
);

resultTest(
  'a picture that comes to rest between pixels is drawn truly, and the loop then stops',
  async () => {
    const renderer = await t.renderer({ resolution: 1, autoStart: true });
    const box = t.box(renderer.scene, 'red', { x: 4, width: 8, isolate: true });
    const gl = renderer.canvas.getContext('webgl2');
    const alphas = [];
    const draw = gl.drawArrays.bind(gl);
    gl.drawArrays = (...given) => {
      draw(...given);
      const pixel = new Uint8Array(4);
      gl.readPixels(4, 30, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      alphas.push(pixel[3]);
    };
    await t.frames(5);
    box.x = 4.25;
    await t.frames(20);
    return [Math.abs(alphas[1] - 191) <= 2, alphas.at(-1), alphas.length < 8];
  },
  [true, 255, true],
);

resultTest(
  'kept pictures stay within 64 MB, and those past it are still drawn',
  async () => {
    const renderer = await t.renderer({ width: 64, height: 64, resolution: 1 });
    const gl = renderer.canvas.getContext('webgl2');
    let bytes = 0;
    const store = gl.texStorage2D.bind(gl);
    gl.texStorage2D = (...given) => {
      if (given[2] === gl.RGBA8 && given[3] >= 1024) bytes += 4 * given[3] * given[4];
      store(...given);
    };
    for (let i = 0; i < 20; i++)
      t.box(renderer.scene, i < 19 ? 'red' : 'lime', { width: 700, height: 700, isolate: true });
    for (let i = 0; i < 3; i++) renderer.render();
    return [bytes / 2 ** 20, t.row(renderer, 0, 2)];
  },
  [64, 'gg'],
);

resultTest(
  'a picture that changes now and then is kept again with no allocation',
  async () => {
    const renderer = await t.renderer({ width: 64, height: 64, resolution: 1 });
    const shadow = new q.DropShadowFilter();
    t.box(renderer.scene, 'red', { x: 20, y: 20, width: 8, height: 8, filters: [shadow] });
    let allocations = 0;
    for (let frame = 0; frame < 240; frame++) {
      shadow.offsetY = 4 * (Math.floor(frame / 5) % 4);
      renderer.render();
      if (frame >= 120) allocations += renderer.stats.allocations;
    }
    return [allocations, renderer.stats.drawCalls];
  },
  [0, 1],
);
