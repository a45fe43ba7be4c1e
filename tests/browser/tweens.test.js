// The real GSAP and tween.js, stepped by hand.
import { readFileSync } from 'node:fs';
import { resultTest, server } from './support/harness.js';

const library = (path) => readFileSync(new URL(`../../node_modules/${path}`, import.meta.url));
// Its usual entry, whose CSS plugin gives some property names a meaning of its own.
server.files.set('/gsap.js', library('gsap/index.js'));
for (const name of ['gsap-core.js', 'CSSPlugin.js'])
  server.files.set(`/${name}`, library(`gsap/${name}`));
server.files.set('/tween.js', library('@tweenjs/tween.js/dist/tween.esm.js'));

resultTest(
  'both libraries tween filters, rectangles, uniforms and cameras, and the scene still saves',
  async () => {
    const [{ gsap }, { Tween }] = await Promise.all([import('/gsap.js'), import('/tween.js')]);
    const renderer = await t.renderer();
    const fragment = 'uniform float level; vec4 shade(vec4 color) { return color * level; }';
    const material = new q.Material(new q.Effect({ fragment }));
    const filters = [new q.BlurFilter(), new q.GlowFilter(), new q.DropShadowFilter()];
    filters.push(new q.ColorMatrixFilter(), material);
    const clip = new q.ClippingNode({ rect: { width: 8, height: 8 }, filters });
    renderer.camera.viewport = { width: 32, height: 32 };
    const targets = [
      ...['blur', 'strength', 'offsetX', 'hue'].map((key, i) => [filters[i], key]),
      [material.uniforms, 'level'],
      [clip.rect, 'width'],
      [renderer.camera.viewport, 'x'],
      [renderer.camera, 'zoom'],
      [clip, 'x'],
    ];
    const values = targets.map(([target, key]) => {
      target[key] = 2;
      gsap.to(target, { [key]: 4, ease: 'none', paused: true }).progress(0.5);
      const halfWay = target[key];
      new Tween(target)
        .to({ [key]: 7 }, 100)
        .start(0)
        .update(50);
      return [halfWay, target[key]].join();
    });
    clip.rect = { ...clip.rect, y: 1 };
    const copy = await q.loadScene(q.saveScene(clip));
    const mistakes = [filters[0], clip.rect, material, material.uniforms].map((target) =>
      t.failure(() => (target.distance = 1)),
    );
    return [new Set(values).size, values[0], copy.rect.width, ...(await Promise.all(mistakes))];
  },
  [
    1,
    '3,5',
    5,
    /^INVALID_VALUE: A BlurFilter has no property "distance". It has blur/,
    /^INVALID_VALUE: A rectangle has no property "distance"/,
    /^INVALID_VALUE: A Material has no property "distance"/,
    /^UNKNOWN_UNIFORM/,
  ],
);

resultTest(
  'an ease that overshoots the end of a range stops at that end',
  async () => {
    const { gsap } = await import('/gsap.js');
    const renderer = await t.renderer();
    const clip = new q.ClippingNode({ rect: { width: 8, height: 8, radius: 2 } });
    const light = new q.Light();
    renderer.camera.viewport = { width: 32, height: 32 };
    return [
      [clip.rect, 'width', 0],
      [clip.rect, 'radius', 0],
      [renderer.camera.viewport, 'height', 0],
      [clip, 'alphaThreshold', 1],
      [light, 'intensity', 0],
      [light, 'softness', 1],
      [new q.MotionStreak(), 'width', 0],
      [new q.Label({ maxWidth: 50 }), 'maxWidth', 0],
      [new q.BlurFilter(), 'blur', 0],
      [renderer, 'timeScale', 0],
    ].map(([target, key, end]) => {
      gsap.to(target, { [key]: end, ease: 'back.out', paused: true }).progress(0.6);
      return target[key] - end;
    });
  },
  Array(10).fill(0),
);

resultTest(
  'a live colour tweens through the colours between its ends',
  async () => {
    const [{ gsap }, { Tween }] = await Promise.all([import('/gsap.js'), import('/tween.js')]);
    const renderer = await t.renderer();
    const box = t.box(renderer.scene, 'white');
    const seen = [];
    const tween = gsap.to(q.liveColor(box, 'tint'), {
      value: '#ff0000',
      ease: 'none',
      paused: true,
    });
    for (const progress of [0.2, 1, 0])
      seen.push((tween.progress(progress), t.pixel(renderer, 1, 1)));
    box.tint = 'blue';
    new Tween(q.liveColor(box, 'tint')).to({ r: 255, b: 0 }, 100).start(0).update(20);
    seen.push(t.pixel(renderer, 1, 1));

    const fragment = 'uniform vec4 paint; vec4 shade(vec4 color) { return paint; }';
    const { uniforms } = new q.Material(new q.Effect({ fragment, uniforms: { paint: '#fff3' } }));
    const others = [
      [new q.Label(), 'color'],
      [new q.Light(), 'color'],
      [new q.GlowFilter(), 'color'],
      [new q.LayerColor(), 'color'],
      [uniforms, 'paint'],
    ].map(([target, name]) => {
      gsap
        .to(q.liveColor(target, name), { g: 0, a: 1, ease: 'back.out', paused: true })
        .progress(0.6);
      return String(target[name]);
    });
    return [seen, others, q.liveColor(box, 'tint') === q.liveColor(box, 'tint')];
  },
  [
    ['255,204,204,255', '255,0,0,255', '255,255,255,255', '51,0,204,255'],
    [...Array(4).fill(String(0xff00ff)), '1,0,1,1'],
    true,
  ],
);

resultTest(
  'a tint that GSAP tweens from a number stays opaque, and the remedy is named once',
  async () => {
    const { gsap } = await import('/gsap.js');
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    const box = t.box(renderer.scene, 'white');
    const tween = gsap.to(box, { tint: '#ff0000', paused: true });
    const alphas = [0.1, 0.5, 1].map(
      (at) => (tween.progress(at), t.pixel(renderer, 1, 1).split(',')[3]),
    );
    await t.frames(1);
    return [alphas, box.tint, errors];
  },
  [['255', '255', '255'], 0xff0000, [/^INVALID_VALUE: .*liveColor\(target, 'tint'\)/]],
);

resultTest(
  'a tween that outlives its node holds up no other, and moves no other',
  async () => {
    const { gsap } = await import('/gsap.js');
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    const [doomed, other] = [new q.Sprite({ name: 'doomed' }), new q.Sprite()];
    const timeline = gsap.timeline({ paused: true, defaults: { ease: 'none', duration: 1 } });
    timeline.to(doomed, { x: 9, scale: 2 }, 0).to(doomed, { y: 9 }, 0.4).to(other, { x: 10 }, 0);
    timeline.time(0.2);
    doomed.destroy();
    const heir = new q.Sprite();
    for (const time of [0.3, 0.5, 0.8]) timeline.time(time);
    await t.frames(1);
    return [other.x, heir.x, heir.y, heir.scaleZ, errors];
  },
  [8, 0, 0, 1, [/^NODE_DESTROYED: Cannot use the node "doomed"/]],
);

resultTest(
  'no property of a destroyed node throws or touches anything, and each node is reported once',
  async () => {
    const { everyKind, pictureOf } = await import('/support/every-kind.js');
    const errors = t.errors(await t.renderer());
    const nodes = [await everyKind()];
    for (const node of nodes) nodes.push(...node.children);
    nodes.push(nodes[0].addChild(new q.RenderTexture({ width: 4, height: 4 })));
    const uses = [];
    for (const node of nodes) {
      for (let owner = node; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
        for (const [key, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
          // These three are PixiJS's names, which only throw a hint.
          if (!get || /^(\$.*|position|pivot|skew)$/.test(key)) continue;
          const value = node[key];
          const isFixed = !set || (node instanceof q.Label && /^(width|height)$/.test(key));
          const other =
            typeof value === 'boolean'
              ? !value
              : key === 'seed'
                ? 1
                : Number.isFinite(value)
                  ? Math.abs(value - 1)
                  : value;
          uses.push(
            () => node[key],
            () => isFixed || (node[key] = other),
          );
        }
      }
      if (node.rect) uses.push(() => (node.rect.width = 1));
      if (node.setAttribute && node.material) uses.push(() => node.setAttribute('amount', 1));
    }
    nodes[0].destroy();
    const expected = await pictureOf(await everyKind());
    // It takes the slots that those have left.
    const heirs = await everyKind();
    const thrown = new Set();
    for (const use of uses) thrown.add(await t.failure(use));
    const structural = [() => nodes[1].addChild(new q.Node()), () => nodes[1].getBounds()];
    return [
      [...thrown],
      errors.length - nodes.length,
      t.difference(expected, await pictureOf(heirs)),
      new q.Node().x,
      ...(await Promise.all(structural.map(t.failure))),
    ];
  },
  [['no error'], 0, 0, 0, /^NODE_DESTROYED/, /^NODE_DESTROYED/],
);

resultTest(
  'a colour in a frozen object is refused by name, and tweens through an object of the program',
  async () => {
    const { gsap } = await import('/gsap.js');
    await q.init();
    const label = new q.Label({ stroke: { color: 'red' } });
    const refusal = await t.failure(() => q.liveColor(label.stroke, 'color'));
    const outline = { width: 2, color: '#ff0000' };
    const onUpdate = () => (label.stroke = { width: outline.width, color: outline.color });
    gsap
      .to(outline, { width: 6, color: '#0000ff', onUpdate, ease: 'none', paused: true })
      .progress(0.25);
    return [refusal, label.stroke];
  },
  [
    /^INVALID_VALUE: "color" is in a frozen object/,
    { color: 'rgba(191,0,64,1)', width: 3, join: 'round' },
  ],
);
