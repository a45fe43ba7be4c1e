import { png, rect } from './support/fixtures.js';
import { resultTest, server } from './support/harness.js';

server.files.set(
  '/rgb.png',
  png(3, 1, (x) => [...[0, 1, 2].map((i) => (i === x ? 255 : 0)), 255]),
);
server.files.set(
  '/rgb.json',
  JSON.stringify({
    frames: [100, 200, 100].map((duration, x) => ({
      filename: `${x}`,
      frame: rect(x, 0, 1, 1),
      duration,
    })),
    meta: {
      image: 'rgb.png',
      frameTags: ['forward', 'reverse', 'pingpong'].map((name) => ({
        name,
        from: 0,
        to: 2,
        direction: name,
      })),
    },
  }),
);

resultTest(
  'Aseprite’s durations, tags and directions play as they do there',
  async () => {
    const renderer = await t.renderer();
    const { animations } = await q.loadAtlas('/rgb.json');
    const sprite = renderer.scene.addChild(new q.AnimatedSprite({ animations }));
    return Object.keys(animations).map((name) => {
      let shown = '';
      for (let tick = 0; tick < 8; tick++) {
        sprite.play(name);
        shown += t.row(renderer, 0, 1);
        renderer.advance(0.1);
      }
      return shown;
    });
  },
  ['rggbrggb', 'bggrbggr', 'rggbggrg'],
);

resultTest(
  'it plays, stops, ends and starts again, and tells its listeners',
  async () => {
    const renderer = await t.renderer();
    const frames = [t.solid('red', 1), t.solid('lime', 2), t.solid('blue', 3)];
    const sprite = renderer.scene.addChild(
      new q.AnimatedSprite({ playing: true, frames, fps: 10 }),
    );
    const log = [];
    for (const type of ['frame', 'loop', 'complete']) sprite.on(type, () => log.push(type));
    const step = (seconds) => {
      renderer.advance(seconds);
      return [...log.splice(0), t.row(renderer, 0, 1), sprite.width, sprite.playing].join(' ');
    };
    const seen = [step(0.1), step(0.2)];
    sprite.stop();
    seen.push(step(1));
    Object.assign(sprite, { loop: false, speed: 2 }).play();
    seen.push(step(9));
    sprite.play();
    await t.loseContext(renderer);
    seen.push(step(0));
    sprite.texture = frames[1];
    return [...seen, step(1)];
  },
  [
    'frame g 2 true',
    'frame loop r 1 true',
    'r 1 false',
    'frame complete b 3 false',
    'r 1 true',
    'g 2 false',
  ],
);

resultTest(
  'only its own renderer advances it, and the loop does so by itself',
  async () => {
    const [renderer, other] = [await t.renderer(), await t.renderer()];
    const make = () =>
      new q.AnimatedSprite({
        frames: [t.solid('red'), t.solid('blue')],
        loop: false,
        playing: true,
      });
    const [sprite, loose] = [renderer.scene.addChild(make()), make()];
    other.advance(1);
    const seen = [sprite.frameIndex];
    renderer.start();
    await t.event(sprite, 'complete');
    return [...seen, sprite.frameIndex, loose.frameIndex];
  },
  [0, 1, 0],
);

resultTest(
  'a listener may destroy sprites or throw, and mistakes are named',
  async () => {
    const renderer = await t.renderer();
    const errors = [];
    renderer.on('error', (error) => errors.push(error.message));
    const animations = { burst: [t.solid('red')] };
    for (let i = 0; i < 3; i++) {
      const sprite = renderer.scene.addChild(
        new q.AnimatedSprite({ animations, loop: false, playing: true }),
      );
      sprite.on('complete', () => {
        if (i === 0) throw new Error('mine');
        for (const child of renderer.scene.children) child.destroy();
      });
    }
    renderer.advance(1);
    const failures = [
      () => new q.AnimatedSprite({ animations }).play('bust'),
      () => new q.AnimatedSprite().play(),
      () => new q.AnimatedSprite({ frames: ['a.png'] }),
      () => new q.AnimatedSprite({ animations, frameIndex: 1 }),
      () => renderer.advance(-1),
    ];
    return [errors, ...(await Promise.all(failures.map(t.failure)))];
  },
  [
    ['mine'],
    /^UNKNOWN_ANIMATION.*"bust". It has burst/,
    /^INVALID_VALUE.*needs frames/,
    /^INVALID_VALUE: Each of frames must be a Texture/,
    /^INVALID_VALUE: frameIndex/,
    /^INVALID_VALUE.*0 or more/,
  ],
);

resultTest(
  'played backwards, it starts from its last frame',
  async () => {
    const renderer = await t.renderer();
    const frames = [t.solid('red'), t.solid('lime'), t.solid('blue')];
    renderer.scene.addChild(
      new q.AnimatedSprite({ frames, playing: true, fps: 10, loop: false, speed: -1 }),
    );
    return [0, 0.1, 0.1, 0.1]
      .map((step) => (renderer.advance(step), t.row(renderer, 0, 1)))
      .join('');
  },
  'bgrr',
);

resultTest(
  'a sprite whose listener has run is collected once it leaves, alone, in a group or as a mask',
  async () => {
    const renderer = await t.renderer();
    const frames = (await q.loadTexture('/rgb.png')).grid(1, 1);
    const holders = [
      (sprite) => sprite,
      (sprite) => new q.Node().addChild(sprite).parent,
      (mask) => new q.Sprite({ texture: frames[0], mask }),
      (stencil) => new q.ClippingNode({ stencil }),
    ];
    const outcomes = [];
    for (const hold of holders) {
      let heard = 0;
      const ref = (() => {
        const sprite = new q.AnimatedSprite({ frames, fps: 10, playing: true });
        sprite.on('frame', () => (heard += sprite.playing));
        const holder = renderer.scene.addChild(hold(sprite));
        renderer.render();
        renderer.advance(0.11);
        renderer.scene.removeChild(holder);
        return new WeakRef(sprite);
      })();
      await t.frames(1);
      await globalThis.gc({ type: 'major', execution: 'async' });
      outcomes.push([heard, ref.deref() === undefined]);
    }
    return outcomes;
  },
  Array(4).fill([1, true]),
);

resultTest(
  "an animation that a 'frame' listener starts does not get the last one's 'complete'",
  async () => {
    const renderer = await t.renderer();
    const animations = { attack: [t.solid('red'), t.solid('red')], die: [t.solid('blue')] };
    const hero = renderer.scene.addChild(
      new q.AnimatedSprite({ animations, fps: 10, loop: false }),
    );
    let completions = 0;
    hero.on('frame', () => hero.play('die'));
    hero.on('complete', () => completions++);
    hero.play('attack');
    return [0.25, 0.25].map((seconds) => (renderer.advance(seconds), completions));
  },
  [0, 1],
);
