// What Spine figures draw, under each version of the runtime.
import './support/spine-fixtures.js';
import { figureTest, testAgainstPlugIn } from './support/spine-reference.js';

testAgainstPlugIn("the demo's figure matches Spine's plug-in for PixiJS", '4.3', {
  ...{ skeleton: '/art/fox.json', atlas: '/art/fox.atlas' },
  ...{ skins: ['rose'], scale: 1.5 },
});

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
