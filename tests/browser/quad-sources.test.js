// Particles and tiles take cells without being nodes. Here one renderer has them, another has a
// sprite for each, and both get the same random edits.
import assert from 'node:assert/strict';
import { put } from './support/files.js';
import { pageTest } from './support/harness.js';
import { jsonMap, tileLayer } from './support/maps.js';

put({ 'blank.tmj': jsonMap(40, 40, [tileLayer('a', new Array(1600).fill(0))]) });

async function compare(seed) {
  const { whole, among } = t.seeded(seed);
  const renderers = [
    await t.renderer({ background: 'gray' }),
    await t.renderer({ background: 'gray' }),
  ];
  const textures = ['white', 'yellow', 'cyan'].map((color) => t.solid(color));
  const fragment = 'vec4 shade(vec4 color) { return color.gbra; }';
  const material = new q.Material(new q.Effect({ fragment }));
  const groups = [renderers.map(({ scene }) => scene)];
  let things = [];

  const place = (pair, extra) => {
    const parents = among(groups.filter(([parent]) => !parent.destroyed));
    pair.forEach((node, i) => parents[i].addChild(node));
    things.push({ pair, ...extra });
  };
  const addGroup = (make) => {
    place([make(), make()]);
    groups.push(things.at(-1).pair);
  };
  const addSystem = () => {
    const texture = among(textures);
    const look = among([{}, {}, { blendMode: 'add' }, { blendMode: 'multiply' }, { material }]);
    const pair = [new q.ParticleSystem({ texture, emitting: false, ...look }), new q.Node()];
    const change = () => {
      const [size, color] = [2 + 2 * whole(6), among(['red', 'lime', 'blue', 'white'])];
      pair[0].config = {
        positionType: 'grouped',
        lifespan: 1e6,
        startSize: size,
        startColor: color,
      };
      if (whole(4) === 0) return pair[0].clear() ?? pair[1].removeChildren();
      pair[0].burst(1);
      pair[1].addChild(
        new q.Sprite({ texture, ...look, anchor: 0.5, width: size, height: size, tint: color }),
      );
    };
    place(pair, { change });
    change();
  };
  const addMap = async () => {
    const pair = [await q.loadTileMap('/art/blank.tmj'), new q.Node()];
    const sprites = new Map();
    const change = () => {
      for (let i = 0; i < 60; i++) {
        const [column, row, gid] = [whole(20), whole(20), whole(4)];
        pair[0].layers[0].setTile(column, row, gid);
        sprites.get(row * 20 + column)?.destroy();
        const tint = [null, 'red', 'lime', 'blue'][gid];
        const tile =
          tint && new q.Sprite({ texture: textures[0], tint, x: 4 * column, y: 4 * row });
        sprites.set(row * 20 + column, tile && pair[1].addChild(tile));
      }
    };
    place(pair, { change });
    change();
  };
  const set = (properties) => among(things).pair.forEach((node) => Object.assign(node, properties));
  const edits = [
    addSystem,
    addSystem,
    addMap,
    () => place(((texture) => [0, 1].map(() => new q.Sprite({ texture })))(among(textures))),
    () => addGroup(() => new q.Node()),
    () => addGroup(() => new q.ParticleBatchNode()),
    () => addGroup(() => new q.ClippingNode({ rect: { x: -20, y: -4, width: 38, height: 30 } })),
    () => among(things).change?.(),
    () => among(things).change?.(),
    () => set({ x: whole(40) - 12, y: whole(40) - 12 }),
    () => set({ x: whole(32), y: whole(32), angle: 90 * whole(4), scale: among([1, 2, -1]) }),
    () => set({ localZOrder: whole(3), globalZOrder: among([null, null, 1, -1]) }),
    () => set({ visible: whole(3) > 0, tint: among(['white', 'yellow']) }),
    () => {
      // With filters, a node's blend mode is that of the filtered picture.
      const [{ pair }, filters] = [among(things), among([[], [], [material]])];
      if ((pair[0].blendMode ?? 'normal') === 'normal')
        pair.forEach((node) => (node.filters = filters));
    },
    () => whole(3) === 0 && among(things).pair.forEach((node) => node.destroy()),
    () => ((x) => renderers.forEach(({ camera }) => (camera.x = x)))(among([0, 0, 0, 9, 70])),
  ];
  let [drawn, last] = [0];
  for (let step = 0; step < 150; step++) {
    for (let i = 0; i < 2; i++) {
      things = things.filter(({ pair }) => !pair[0].destroyed);
      await (things.length > 0 ? among(edits) : addSystem)();
    }
    const [ours, plain] = renderers.map((renderer) => renderer.readPixels());
    if (t.difference(ours, plain) > 1) return `They differ at step ${step}.`;
    drawn += Number(last !== undefined && t.difference(ours, last) > 0);
    last = ours;
  }
  renderers.forEach((renderer) => renderer.destroy());
  return drawn > 10 ? 'same' : `The picture changed only ${drawn} times.`;
}

pageTest('particles and tiles draw as sprites would, under random edits', async (page) => {
  for (let seed = 1; seed <= (process.env.QUADRILLE_SEEDS ?? 4); seed++) {
    assert.equal(await page.evaluate(compare, seed), 'same', `With the seed ${seed}.`);
  }
});
