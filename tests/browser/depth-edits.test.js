// Tilts, instances and lights are caches that can go stale. So a scene that is edited at random must
// look like a copy of it that has never been drawn.
import assert from 'node:assert/strict';
import { pageTest } from './support/harness.js';

async function compare(seed) {
  const { whole, among } = t.seeded(seed);
  const open = () => t.renderer({ width: 48, height: 48, background: 'gray' });
  const [edited, fresh] = [await open(), await open()];
  const texture = await q.loadTexture('/scenes/art.png');
  const geometries = [q.Geometry.box(12), q.Geometry.sphere(8)];
  const root = edited.scene.addChild(new q.Node({ x: 24, y: 24 }));
  const makers = [
    () => new q.Node(),
    () => new q.SpriteBatchNode(),
    () => new q.ClippingNode({ rect: { x: -15, y: -15, width: 30, height: 30 } }),
    () => new q.Sprite({ texture }),
    () => new q.DrawNode().circle(0, 0, 6).fill('teal'),
    () => new q.Mesh({ geometry: among(geometries) }),
    () => new q.Mesh({ geometry: among(geometries), texture }),
    () => new q.Billboard({ texture }),
    () =>
      new q.Light({
        type: among(['directional', 'spot']),
        shadows: whole(3) === 0,
        intensity: 0.4,
      }),
  ];
  let nodes = [root];
  const set = (properties) => Object.assign(among(nodes), properties);
  const edits = [
    () => nodes.push(among(nodes).addChild(among(makers)())),
    () =>
      nodes.push(
        among(nodes).addChild(
          Object.assign(among(makers)(), { x: whole(24) - 12, y: whole(24) - 12 }),
        ),
      ),
    () => set({ z: among([0, 0, -9, 14]) }),
    () => set({ rotationX: among([0, 0.6]), rotationY: among([0, 0, -0.9]) }),
    () => set({ scale: among([1, 1.25, 0.75]) }),
    () =>
      set({
        rotation: among([0, 0.4]),
        tint: among(['white', 'gold']),
        opacity: among([1, 1, 0.75]),
      }),
    () => set({ globalZOrder: among([null, null, -1, 1]) }),
    () => ((node) => node !== root && (node.visible = whole(3) > 0))(among(nodes)),
    () => ((node) => node !== root && root.addChild(node))(among(nodes)),
    () => ((node) => node !== root && whole(2) && node.destroy())(among(nodes)),
    () =>
      ((aim) => [edited, fresh].forEach(({ camera }) => camera.lookAt(aim)))(
        among([null, null, { x: 20, y: 26 }]),
      ),
  ];
  edited.on('error', () => {});
  fresh.on('error', () => {});
  let [changes, last] = [0];
  for (let step = 0; step < 60; step++) {
    for (let i = 0; i < 2; i++) among(edits)((nodes = nodes.filter((node) => !node.destroyed)));
    const copy = fresh.scene.addChild(await q.loadScene(q.saveScene(root)));
    const picture = edited.readPixels();
    if (t.difference(picture, fresh.readPixels()) > 1) return `They differ at step ${step}.`;
    copy.destroy();
    changes += Number(last !== undefined && t.difference(picture, last) > 0);
    last = picture;
  }
  [edited, fresh].forEach((renderer) => renderer.destroy());
  return changes > 10 ? 'same' : `The picture changed only ${changes} times.`;
}

pageTest(
  'a scene with depth looks like a fresh copy of itself, under random edits',
  async (page) => {
    for (let seed = 1; seed <= (process.env.QUADRILLE_SEEDS ?? 2); seed++) {
      assert.equal(await page.evaluate(compare, seed), 'same', `With the seed ${seed}.`);
    }
  },
);
