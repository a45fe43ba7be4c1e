// What Spine figures draw and do, under each version of the runtime.
import assert from 'node:assert/strict';
import { assertLike } from './support/harness.js';
import './support/spine-fixtures.js';
import { spineTest, testAgainstPlugIn, VERSIONS } from './support/spine-reference.js';

function figureTest(name, action, expected, versions = VERSIONS) {
  for (const version of versions)
    spineTest(name, version, async (page) => assertLike(await page.evaluate(action), expected));
}

testAgainstPlugIn("the demo's figure matches Spine's plug-in for PixiJS", '4.3', {
  ...{ skeleton: '/art/fox.json', atlas: '/art/fox.atlas' },
  ...{ skins: ['rose'], scale: 1.5 },
});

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
  'skins are worn alone or mixed, and attachments are set',
  async () => {
    const [view, hero] = await t.stage('walker', { skin: 'cap' });
    const seen = [t.squares(view)];
    for (const skin of ['boot', ['cap', 'boot'], null]) {
      hero.skin = skin;
      seen.push([hero.skin, t.squares(view)]);
    }
    hero.setAttachment('post', null);
    seen.push(t.squares(view));
    hero.skeleton.color.set(0, 0, 0, 1);
    hero.update();
    return [...seen, t.squares(view)];
  },
  [
    ...['r....b.g', ['boot', 'r.....wg'], [['cap', 'boot'], 'r....bwg'], [null, 'r......g']],
    ...['r.......', 'k.......'],
  ],
);

figureTest(
  'meshes are skinned and deformed, and sequences step, live and baked',
  async () => {
    const seen = [];
    for (const Class of [t.Spine, t.BakedSpine]) {
      const [view, hero] = await t.stage('meshes', {}, { Class });
      seen.push(t.squares(view));
      for (const animation of ['reach', 'warp']) {
        hero.animation = animation;
        view.advance(0);
        view.advance(0);
        seen.push(t.squares(view));
      }
    }
    return seen;
  },
  Array(2).fill(['r..g...r', 'r..ggg.r', 'rr.gg..b']).flat(),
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
  'blend modes, two colours and premultiplied pages are exact, on any canvas',
  async () => {
    const seen = [];
    for (const background of [undefined, 'black']) {
      const [view, hero] = await t.stage('paints', {}, { background });
      seen.push(Array.from({ length: 8 }, (_, i) => t.pixel(view, 4 * i + 2, 30)).join(' '));
      Object.assign(hero, { tint: 0x0000ff, opacity: 0.5 });
      seen.push(t.pixel(view, 18, 30), t.pixel(view, 22, 30));
    }
    return seen;
  },
  [
    '255,128,128,255 0,128,0,255 128,128,192,255 192,64,64,255 255,0,0,255 0,0,255,255 0,255,0,128 0,255,0,255',
    ...['0,0,0,128', '0,0,255,128'],
    '255,128,128,255 0,128,0,255 128,128,192,255 192,64,64,255 255,0,0,255 0,0,255,255 0,128,0,255 0,255,0,255',
    ...['0,0,0,255', '0,0,128,255'],
  ],
);

figureTest(
  'a concave polygon clips up to its end slot, in the same draw, and picks and attached nodes too',
  async () => {
    const [view, hero] = await t.stage('concave', { animation: 'go' });
    const seen = [t.squares(view), view.stats.drawCalls];
    seen.push([2, 6, 10].map((x) => view.pick(x, 30) === hero));
    view.advance(0.25);
    seen.push(t.squares(view));
    const bar = hero.attach('inside', t.box(hero, 'blue', { anchor: 0, y: -4, width: 28 }));
    seen.push(t.squares(view));
    hero.setAttachment('clip', null);
    seen.push(t.squares(view));
    hero.setAttachment('clip', 'clip');
    hero.attach('after', bar);
    return [...seen, t.squares(view)];
  },
  ['.r.r...g', 1, [false, true, false], '..r.r..g', '..b.b..g', 'bbbbbbbg', 'bbbbbbbg'],
);

figureTest(
  'a polygon may stand for its hull, or keep what is outside that',
  async () => [t.squares((await t.stage('hull'))[0]), t.squares((await t.stage('inverse'))[0])],
  ['.rrr...g', 'r...rr.g'],
  ['4.3'],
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
  'an attached node draws between slots, follows its bone, and is picked',
  async () => {
    const [view, hero] = await t.stage('walker');
    const bar = t.box(hero, 'blue', { anchor: 0, y: -4, width: 32 });
    const seen = [t.squares(view)];
    hero.attach('hat', bar);
    seen.push(t.squares(view), view.stats.drawCalls, bar.parent.slot);
    seen.push([view.pick(2, 30) === bar, view.pick(30, 30) === hero]);
    hero.play('swap');
    seen.push(t.squares(view), view.pick(2, 30) === hero);
    const behind = t.box(hero, 'white', { anchor: 0, y: -4, width: 32, localZOrder: -1e-6 });
    hero.attach('body', Object.assign(bar, { x: 4, width: 4 }));
    hero.play('go').trackTime = 0.5;
    view.advance(0);
    seen.push(t.squares(view), view.pick(10, 30) === hero, hero.children.length);
    seen.push(view.capture().commands.every(({ node }) => node));
    behind.destroy();
    hero.play('vanish');
    seen.push(t.squares(view));
    hero.detach(bar);
    return [...seen, (view.render(), hero.children.length), bar.destroyed, bar.parent];
  },
  [
    ...['bbbbbbbb', 'bbbbbbbg', 1, 'hat', [true, true], 'rbbbbbbg', true],
    ...['wwrbwwwg', true, 2, true, '.......g', 0, false, null],
  ],
);

figureTest(
  'an attached node turns, scales and mirrors with its bone',
  async () => {
    const [, hero] = await t.stage('walker', { y: 0 });
    const node = hero.attach('body', new q.Node());
    const bone = hero.skeleton.findBone('body');
    Object.assign(bone.pose ?? bone, { x: 3, y: 5, rotation: 90, scaleX: 2, scaleY: -4 });
    hero.update();
    const at = (x, y) => Object.values(node.toGlobal(x, y)).map(Math.round);
    return [at(0, 0), at(1, 0), at(0, 1)];
  },
  [
    [3, -5],
    [3, -7],
    [-1, -5],
  ],
);

figureTest(
  'it is bounded and picked by its triangles, before any frame and out of view',
  async () => {
    const seen = [];
    for (const Class of [t.Spine, t.BakedSpine]) {
      const properties = { animation: 'go', time: 0.5, x: 1000 };
      const [view, hero] = await t.stage('walker', properties, { Class });
      seen.push(hero.getBounds());
      view.advance(0.25);
      view.render();
      seen.push(hero.getBounds().x);
      hero.x = 0;
      seen.push([10, 14, 18, 30].map((x) => view.pick(x, 30) === hero));
    }
    return seen;
  },
  Array(2)
    .fill([{ x: 1008, y: 28, width: 24, height: 4 }, 1012, [false, true, false, true]])
    .flat(),
);

figureTest(
  'it draws in clips, batches, pictures, masks and render textures, and after a lost context',
  async () => {
    const [view, hero, data] = await t.stage('walker', { animation: 'go', time: 0.25 });
    const baked = view.scene.addChild(new t.BakedSpine({ data, animation: 'stay', y: 32 }));
    const seen = [t.squares(view)];
    await t.loseContext(view);
    seen.push(t.squares(view));
    const inside = (parent) => {
      view.scene.addChild(parent);
      for (const figure of [hero, baked]) parent.addChild(figure);
      seen.push(t.squares(view));
      return parent;
    };
    inside(new q.ClippingNode({ rect: { x: 8, y: 0, width: 16, height: 32 } }));
    inside(new q.SpriteBatchNode({ x: -4 }));
    inside(new q.Node({ filters: [new q.ColorMatrixFilter({ brightness: 0 })] }));
    inside(new q.Node({ rotationX: 1e-4 }));
    const target = inside(new q.RenderTexture({ width: 32, height: 32 }));
    const sprite = view.scene.addChild(new q.Sprite({ texture: target.texture, anchor: 0 }));
    view.advance(0.25);
    seen.push(t.squares(view));
    sprite.texture = t.solid('blue', 32);
    sprite.mask = target.removeChild(hero);
    view.render();
    view.advance(0.25);
    seen.push(
      t.squares(view),
      [10, 14].map((x) => view.pick(x, 30) === sprite),
    );
    const other = await t.renderer();
    other.scene.addChild(baked);
    return [...seen, t.squares(other)];
  },
  [
    ...['.r..r..g', '.r..r..g', '....r...', 'r..r..g.', '.k..k..k', '.r..r..g', '........'],
    ...['..r.r..g', '...b...b', [false, true], '....r..g'],
  ],
  ['4.3'],
);

figureTest(
  'a blend mode of the node reaches all of its sections',
  async () => {
    const [view, hero] = await t.stage('walker', {}, { background: 'blue' });
    hero.attach('hat', new q.Node());
    view.render();
    hero.blendMode = 'add';
    return [t.pixel(view, 2, 30), t.pixel(view, 30, 30)];
  },
  ['255,0,255,255', '0,255,255,255'],
  ['4.3'],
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
