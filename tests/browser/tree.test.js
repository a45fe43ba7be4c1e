// Pivots, local bounds, and finding and placing children.
import { resultTest } from './support/harness.js';

resultTest(
  'a node with a pivot is drawn, picked and bounded as one whose content is moved the other way',
  async () => {
    await q.init();
    const { whole, among } = t.seeded(3);
    const texture = t.art('rg', 'bw');
    const kinds = [
      () => new q.Sprite({ texture, width: 12, height: 8 }),
      () => new q.Sprite({ texture, mode: 'tiled', width: 12, height: 8 }),
      () => new q.DrawNode().rect(2, 2, 12, 8).fill('red'),
      () => new q.Label({ text: 'ab', fontSize: 12 }),
      () => new q.Node({ hitArea: { x: 0, y: 0, radius: 5 } }),
      () => new q.ClippingNode({ rect: { width: 3, height: 3 } }),
      () => new q.SpriteBatchNode(),
    ];
    const views = [
      await t.renderer({ width: 64, height: 64 }),
      await t.renderer({ width: 64, height: 64 }),
    ];
    const failures = [];
    let hits = 0;
    for (let round = 0; round < 8 * kinds.length; round++) {
      const make = kinds[round % kinds.length];
      const pose = {
        x: 32,
        y: 32,
        angle: 90 * whole(4),
        scaleX: among([1, -2]),
        z: round % 8 === 7 ? 20 : 0,
      };
      const [pivoted, moved] = [make(), make()];
      for (const node of [pivoted, moved]) t.box(node, 'blue', { x: -2 });
      views[0].scene.addChild(Object.assign(pivoted, pose));
      views[1].scene.addChild(new q.Node(pose)).addChild(moved);
      for (let step = 0; step < 2; step++) {
        views[0].render();
        const [x, y] = [whole(20) - 10, whole(20) - 10];
        Object.assign(pivoted, { pivotX: x, pivotY: y });
        Object.assign(moved, { x: -x, y: -y });
        const picks = views.map((view) =>
          Array.from({ length: 256 }, (_, i) =>
            Number(Boolean(view.pick(4 * (i % 16) + 0.5, 4 * (i >> 4) + 0.5))),
          ).join(''),
        );
        const boxes = [pivoted, moved].map((node) =>
          Object.values(node.getBounds())
            .map((n) => Math.round(n) + 0)
            .join(),
        );
        hits += picks[0].includes('1');
        if (t.difference(...views.map((view) => view.readPixels())) > 2)
          failures.push(`picture ${round}`);
        if (picks[0] !== picks[1]) failures.push(`picks ${round}`);
        if (boxes[0] !== boxes[1]) failures.push(`bounds ${round}`);
      }
      for (const view of views) view.scene.children[0].destroy();
    }
    return [failures, hits > 80, new q.Node().pivotX];
  },
  [[], true, 0],
);

resultTest(
  'local bounds leave out the node’s own transform, and take in its children’s',
  async () => {
    await q.init();
    const node = new q.Node({ x: 50, rotation: 1, scale: 3, pivotX: 7 });
    const empty = node.getLocalBounds();
    t.box(node, 'red', { x: 10, scale: 2, pivotY: 1 });
    t.box(node, 'red', { x: -90, visible: false });
    return [empty, node.getLocalBounds(), node.children[0].getLocalBounds()];
  },
  [
    { x: 0, y: 0, width: 0, height: 0 },
    { x: 10, y: -2, width: 8, height: 8 },
    { x: 0, y: 0, width: 4, height: 4 },
  ],
);

resultTest(
  'children are drawn in the order that random insertions give an array',
  async () => {
    const renderer = await t.renderer();
    const { whole, among } = t.seeded(5);
    const { scene } = renderer;
    const nodes = Array.from(
      { length: 12 },
      (_, i) => new q.Sprite({ texture: q.Texture.white, tint: i + 1 }),
    );
    let expected = [];
    for (let step = 0; step < 400; step++) {
      const node = among(nodes);
      const before = [scene.children, [...scene.children]];
      expected = expected.filter((other) => other !== node);
      const index = whole(expected.length + 1);
      const isAdded = whole(4) > 0;
      const isInserted = isAdded && index < expected.length;
      if (isAdded) expected.splice(index, 0, scene.addChildAt(node, index));
      else node.removeFromParent();
      if (isInserted && before[0].length !== before[1].length) return `a list changed at ${step}`;
      if (scene.children.length !== expected.length) return `length at ${step}`;
      if (scene.children.some((child, i) => child !== expected[i])) return `list at ${step}`;
      if (expected.length === 0) continue;
      if (t.pixel(renderer, 0, 0) !== `0,0,${expected.at(-1).tint},255`)
        return `picture at ${step}`;
    }
    return 'same';
  },
  'same',
);

resultTest(
  'a child is found by name, the nearest first, and a bad index changes nothing',
  async () => {
    await q.init();
    const root = new q.Node();
    const far = root
      .addChild(new q.Node())
      .addChild(new q.Node())
      .addChild(new q.Node({ name: 'a' }));
    const near = root.addChild(new q.Node()).addChild(new q.Node({ name: 'a' }));
    return [
      root.getChildByName('a'),
      root.getChildByName('a', true) === near,
      far.parent.getChildByName('a') === far,
      ...(await Promise.all(
        [3, -1, 0.5].map((index) => t.failure(() => root.addChildAt(far, index))),
      )),
      root.children.length,
    ];
  },
  [
    null,
    true,
    true,
    ...Array(3).fill(/^INVALID_VALUE: The index must be a whole number from 0 to 2/),
    2,
  ],
);

resultTest(
  'PixiJS’s names get a hint, and a subclass can still have such a field',
  async () => {
    await q.init();
    const node = new q.Node();
    class Body extends q.Node {
      position = { x: 1 };
    }
    const attempts = [
      () => (node.position = { x: 1, y: 2 }),
      () => node.position.set(1, 2),
      () => (node.pivot.x += 1),
      () => (node.onRender = () => {}),
      () => new q.Node({ pivot: 4 }),
    ];
    return [...(await Promise.all(attempts.map(t.failure))), node.addChild(new Body()).position.x];
  },
  [
    /no position. Use x and y/,
    /no position. Use x and y/,
    /Use pivotX and pivotY/,
    /Use node.onFrame\(callback\)/,
    /Use pivotX and pivotY/,
    1,
  ],
);

resultTest(
  'a sheet is cut into a grid, and the white texture outlives destroy()',
  async () => {
    const renderer = await t.renderer();
    const cells = t
      .art('......', '.r.g..', '......', '.b.w..')
      .grid(1, 1, { margin: 1, spacing: 1 });
    cells.forEach((texture, x) => renderer.scene.addChild(new q.Sprite({ texture, x })));
    q.Texture.white.destroy();
    const bar = new q.Sprite({
      texture: q.Texture.white,
      x: 6,
      width: 2,
      tint: 'red',
      pivotX: -1,
      timeScale: 2,
    });
    const copy = renderer.scene.addChild(await q.loadScene(q.saveScene(bar)));
    return [
      cells.length,
      t.row(renderer, 0, 10),
      copy.timeScale,
      await t.failure(() => t.solid('red').grid(5, 5)),
    ];
  },
  [6, 'rg.bw..rr.', 2, /4 × 4 has 0 cells of 5 × 5/],
);
