// How Spine figures play, and what they refuse, under each version of the runtime.
import assert from 'node:assert/strict';
import { assertLike } from './support/harness.js';
import './support/spine-fixtures.js';
import { figureTest, spineTest } from './support/spine-reference.js';

figureTest(
  'it shows its setup pose at once, plays, pauses, and keeps its own pace',
  async () => {
    const [view, hero] = await t.stage('walker');
    const after = (seconds, change) => (change?.(), view.advance(seconds), t.squares(view));
    return [
      t.squares(view),
      hero.animations,
      after(0.25, () => hero.play('go')),
      after(0.25, () => hero.play('go')),
      after(0.25, () => hero.stop()),
      after(0.125, () => Object.assign(hero, { speed: 2 }).play()),
      [hero.animation, hero.time, hero.duration, hero.loop],
      after(0.25),
      after(0.25, () => (hero.loop = false)),
      after(9),
      after(0, () => hero.play('go')),
      ((hero.time = 0.5), t.squares(view)),
      after(0, () => (hero.animation = null)),
    ];
  },
  [
    ...['r......g', ['go', 'stay', 'leap', 'swap', 'vanish'], '.r.....g', '..r....g', '..r....g'],
    ...['...r...g', ['go', 0.75, 1, true], '.r.....g', '...r...g', '....r..g', 'r......g'],
    ...['..r....g', 'r......g'],
  ],
);

figureTest(
  'animations fade in and out, on tracks and in a queue',
  async () => {
    const [view, hero] = await t.stage('walker');
    const after = (seconds) => (view.advance(seconds), hero.getBonePosition('body').x);
    after(0);
    hero.play('stay', { fade: 1 });
    const seen = [after(0.25), after(0.75)];
    hero.play('go', { track: 1 });
    seen.push(after(0.25));
    hero.clearTrack(1, { fade: 0.5 });
    seen.push(after(0.25), after(1), after(0));
    hero.play('go', { loop: false });
    hero.queue('leap', { loop: false });
    for (let i = 0; i < 6; i++) after(0.25);
    return [...seen, hero.animation, after(0)];
  },
  [4, 16, 4, 12, 16, 16, 'leap', 200],
);

figureTest(
  'play() with no name resumes an animation as it was, live and baked',
  async () => {
    const seen = [];
    for (const Class of [t.Spine, t.BakedSpine]) {
      const [, hero] = await t.stage('walker', {}, { Class });
      hero.play(hero.animations[0], { loop: false });
      hero.playing = false;
      hero.play();
      seen.push([hero.playing, hero.loop]);
    }
    return seen;
  },
  Array(2).fill([true, false]),
);

figureTest(
  'events come in order with their values, and a listener may destroy the figure',
  async () => {
    const seen = [];
    for (const Class of [t.Spine, t.BakedSpine]) {
      const [view, hero] = await t.stage('walker', {}, { Class });
      const heard = [];
      for (const type of ['loop', 'complete', ...(Class === t.Spine ? ['start'] : [])])
        hero.on(type, ({ animation, track }) => heard.push(`${type} ${animation} ${track}`));
      hero.on('event', (key) => heard.push([key.name, key.int, key.float, key.string].join()));
      hero.play('go');
      for (let i = 0; i < 4; i++) view.advance(0.3);
      hero.play('stay', { loop: false });
      for (let i = 0; i < 3; i++) view.advance(0.6);
      hero.on('event', () => hero.destroy());
      hero.play('go');
      view.advance(0.6);
      seen.push([...heard, t.squares(view)]);
    }
    return seen;
  },
  [
    [
      ...['start go 0', 'step,1,0,left', 'step,2,0.5,left', 'loop go 0', 'step,1,0,left'],
      ...['start stay 0', 'complete stay 0', 'start go 0', 'step,1,0,left', '........'],
    ],
    [
      ...['step,1,0,left', 'step,2,0.5,left', 'loop go 0', 'step,1,0,left'],
      ...['complete stay 0', 'step,1,0,left', '........'],
    ],
  ],
);

figureTest(
  'posing a figure again sends no event twice',
  async () => {
    const [view, hero] = await t.stage('walker', { animation: 'go' });
    let count = 0;
    hero.on('event', () => count++);
    view.advance(0.6);
    hero.skin = 'cap';
    view.render();
    hero.update();
    view.advance(0.1);
    return count;
  },
  2,
);

figureTest(
  'figures that share a skeleton are posed as if each had its own, whatever happens to them',
  async () => {
    const { whole, among } = t.seeded(11);
    const [view, first, data] = await t.stage('walker');
    const other = await t.renderer();
    first.destroy();
    const makePair = (row) => {
      const pair = [view, other].map((each) =>
        each.scene.addChild(new t.Spine({ data, y: 4 + 4 * row, animation: 'go' })),
      );
      // Asking for its skeleton makes it use that.
      pair[1].skeleton.color.a = 1;
      return pair;
    };
    const pairs = Array.from({ length: 8 }, (_, row) => makePair(row));
    const failures = [];
    for (let step = 0; step < 400; step++) {
      const [row, name, fade, time] = [
        whole(8),
        among(data.animations),
        whole(2) / 4,
        whole(8) / 8,
      ];
      const skin = among([null, 'cap', ['boot', 'cap']]);
      const edit = among([
        (each) => each.play(name, { fade }),
        (each) => each.play(name, { fade, loop: false }),
        // After some queues, 4.2 leaves an old animation's values on a skeleton, so it is no reference.
        (each) => t.version !== '4.2' && each.queue(name, { fade }),
        (each) => each.play(name, { fade, track: 1 }),
        (each) => each.clearTrack(1, { fade }),
        (each) => each.clearTrack(1),
        (each) => each.clearTrack(0, { fade }),
        (each) => (each.skin = skin),
        (each) => (each.time = time),
      ]);
      pairs[row].forEach(edit);
      for (const each of [view, other]) each.advance(0.125);
      if (t.difference(view.readPixels(), other.readPixels()) > 0) failures.push(step);
      if (step % 10 !== 9) continue;
      const [a, b] = pairs[row].map((each) => each.getBonePosition('body').x);
      if (Math.abs(a - b) > 1e-6) failures.push(`${step}: ${a} and ${b}`);
      for (const each of pairs[row]) each.destroy();
      pairs[row] = makePair(row);
    }
    return failures;
  },
  [],
);

figureTest(
  "a 'pose' listener moves a bone over its animation",
  async () => {
    const [view, hero] = await t.stage('walker', { animation: 'go' });
    const off = hero.on('pose', () => hero.setBonePosition('body', 20, -4));
    view.advance(0.25);
    const seen = [hero.getBonePosition('body'), t.row(view, 26, 32).indexOf('r')];
    off();
    view.advance(0.25);
    return [...seen, t.squares(view)];
  },
  [{ x: 20, y: -4 }, 20, '..r....g'],
);

figureTest(
  'physics trails behind a node that moves, unless it is reset or told not to',
  async () => {
    const [view, hero] = await t.stage('springy');
    const lagAfter = (change) => {
      for (let i = 0; i < 600; i++) view.advance(1 / 60);
      hero.x += 8;
      change?.();
      view.advance(1 / 60);
      return Math.round(Math.abs(hero.getBonePosition('tail').x) / 8);
    };
    return [
      lagAfter(),
      lagAfter(() => hero.resetPhysics()),
      lagAfter(() => (hero.inheritMotion = false)),
    ];
  },
  [1, 0, 0],
);

figureTest(
  'a baked figure plays as a live one does, and keeps its time in another skin',
  async () => {
    const [view, hero] = await t.stage('walker', { frameRate: 4 }, { Class: t.BakedSpine });
    const after = (seconds, change) => (change?.(), view.advance(seconds), t.squares(view));
    return [
      after(0.3, () => hero.play('go')),
      after(0.2, () => hero.play('go')),
      after(0, () => (hero.skin = ['cap', 'boot'])),
      after(0.75, () => (hero.skin = null)),
      after(5, () => (hero.loop = false)),
      [hero.playing, hero.time, hero.duration],
      after(0, () => hero.play('go')),
      after(0, () => (hero.time = 2.75)),
    ];
  },
  [
    '.r.....g',
    '..r....g',
    '..r..bwg',
    '.r.....g',
    '....r..g',
    [false, 1, 1],
    'r......g',
    '...r...g',
  ],
);

spineTest('mistakes are named, and change nothing', '4.3', async (page) => {
  const [failures, after] = await page.evaluate(async () => {
    const [view, hero, data] = await t.stage('walker', { animation: 'stay' });
    const actions = [
      () => new t.Spine(),
      () => new t.Spine({ data: Promise.resolve(data) }),
      () => new t.Spine({ data, autoUpdate: false }),
      () => new t.BakedSpine({ data, animation: 'fly' }),
      () => new t.BakedSpine({ data, frameRate: 0 }),
      () => hero.play('fly'),
      () => hero.play('go', true),
      () => hero.play('go', { track: 0.5 }),
      () => hero.queue('go', { fade: -1 }),
      () => (hero.skin = ['cap', 'crown']),
      () => (hero.speed = NaN),
      () => hero.attach('tail', new q.Node()),
      () => hero.attach('hat', hero),
      () => hero.detach(new q.Node()),
      () => hero.setAttachment('hat', 'hat'),
      () => hero.getBonePosition('wing'),
      () => hero.on('finish', () => {}),
      () => new t.SpineSlot(),
    ];
    const seen = [];
    for (const action of actions) seen.push(await t.failure(action));
    return [seen, [t.squares(view), hero.children.length, hero.skin]];
  });
  assertLike(failures, [
    /^INVALID_VALUE: The properties must be an object such as \{ data \}/,
    /^INVALID_VALUE: data must be what loadSpine\(\) gives, not a Promise. Await it/,
    /^INVALID_VALUE: new Spine\(\) has no option "autoUpdate"/,
    /^UNKNOWN_ANIMATION: The skeleton has no animation "fly". It has go, stay/,
    /^INVALID_VALUE: frameRate must be a number from 1 to 240/,
    /^UNKNOWN_ANIMATION/,
    /^INVALID_VALUE: The options of play\(\) must be an object such as \{ loop/,
    /^INVALID_VALUE: track must be a whole number from 0 to 255/,
    /^INVALID_VALUE: fade must be/,
    /^UNKNOWN_SKIN: .*"crown". It has default, cap, boot\./,
    /^INVALID_VALUE: speed must be/,
    /^UNKNOWN_SLOT: .*"tail". It has body, hat/,
    /^CYCLE/,
    /^NOT_A_CHILD: The node is not attached/,
    /^UNKNOWN_ATTACHMENT: The slot "hat" has no attachment "hat" in the present skin/,
    /^UNKNOWN_BONE/,
    /^INVALID_VALUE: The event must be one of 'start'/,
    /^INVALID_VALUE: A SpineSlot is made by spine.attach/,
  ]);
  assert.deepEqual(after, ['....r..g', 0, null]);
});

figureTest(
  "destroyed data is reported once and draws nothing, and so does a listener's error",
  async () => {
    const [view, hero, data] = await t.stage('walker', { animation: 'go' });
    view.off('error', reportError);
    const errors = t.errors(view);
    view.scene.addChild(new t.BakedSpine({ data, animation: 'stay', y: 32 }));
    hero.on('event', () => hero.skin.oops, { once: true });
    view.advance(0.25);
    const seen = [t.squares(view)];
    data.destroy();
    seen.push(t.squares(view));
    view.advance(0.1);
    seen.push(t.squares(view), await t.failure(() => new t.Spine({ data })));
    return [seen, errors];
  },
  [
    ['.r..r..g', '........', '........', /^TEXTURE_DESTROYED/],
    [/oops/, /^TEXTURE_DESTROYED/],
  ],
  ['4.3'],
);

figureTest(
  'figures go by their clocks, on whole pixels too',
  async () => {
    const seen = [];
    for (const Class of [t.Spine, t.BakedSpine]) {
      const [view] = await t.stage('walker', { animation: 'go' }, { Class, roundPixels: true });
      for (const timeScale of [1, 0, 2]) {
        view.scene.timeScale = timeScale;
        view.advance(0.25);
        seen.push(t.squares(view));
      }
    }
    return seen;
  },
  Array(2).fill(['.r.....g', '.r.....g', '...r...g']).flat(),
);

figureTest(
  'Assets loads a skeleton by name, and frees it',
  async () => {
    const view = await t.renderer();
    const atlas = '/art/blocks.atlas';
    const walker = { src: `/art/walker-${t.version}.json`, load: t.loadSpine, atlas };
    const assets = new q.Assets({ level: { walker } }, { mipmaps: true });
    const data = (await assets.load('level')).walker;
    view.scene.addChild(new t.Spine({ data, y: 32 }));
    const shown = t.squares(view);
    view.on('error', () => {});
    assets.unload('level');
    return [shown, t.squares(view), data.destroyed, view.stats.liveTextures];
  },
  ['r......g', '........', true, 0],
);

figureTest(
  'playing the present animation again drops its queue',
  async () => {
    const [view, hero] = await t.stage('walker');
    for (const next of ['stay', 'leap']) {
      hero.play('go', { loop: false });
      hero.queue(next);
      view.advance(0.25);
    }
    for (let i = 0; i < 3; i++) view.advance(0.25);
    return hero.animation;
  },
  'leap',
);

figureTest(
  'a skeleton that is given to another loader names its own',
  () =>
    Promise.all(
      [`/art/walker-${t.version}.json`, '/art/any.skel'].map((url) =>
        t.failure(() => q.loadAll([url])),
      ),
    ),
  [/is a Spine skeleton. Use loadSpine/, /is a Spine skeleton. Pass .*loadSpine/],
  ['4.3'],
);

figureTest(
  'a bone is set where its parent is now, and an animation that is never shown leaves no trace',
  async () => {
    const view = await t.renderer();
    const data = await t.loadSpine('/art/fox.json');
    const add = (animation) => view.scene.addChild(new t.Spine({ data, animation }));
    const [aiming, hasty, calm] = [add('run'), add('run'), add('run')];
    aiming.on('pose', () => aiming.setBonePosition('head', 30, -200));
    view.advance(0.1);
    hasty.play('walk');
    for (const fox of [hasty, calm]) fox.play('idle');
    for (let i = 0; i < 5; i++) view.advance(0.1);
    const at = (fox, bone) => Object.values(fox.getBonePosition(bone)).map(Math.round).join();
    return [
      at(aiming, 'head'),
      ['head', 'near-foot'].map((bone) => at(hasty, bone) === at(calm, bone)),
    ];
  },
  ['30,-200', [true, true]],
  ['4.3'],
);

figureTest(
  'toGlobal follows a seek at once, also from a listener, and a cleared track cannot be sought',
  async () => {
    const [view, hero] = await t.stage('walker', { animation: 'go' });
    const node = hero.attach(hero.skeleton.slots[0].data.name, new q.Node());
    const other = view.scene.addChild(new q.Label({ text: 'a' }));
    hero.on('pose', () => other.getBounds());
    const start = node.toGlobal(0, 0).x;
    hero.time = 0.5;
    other.text = 'b';
    const moved = node.toGlobal(0, 0).x - start;
    other.destroy();
    const [plainView, plain] = await t.stage('walker', { animation: 'go' });
    plain.getBonePosition('body');
    plainView.advance(0.5);
    plain.clearTrack(0);
    plain.time = 0.3;
    plainView.advance(0.1);
    return [moved, t.squares(plainView)];
  },
  [8, 'r......g'],
);
