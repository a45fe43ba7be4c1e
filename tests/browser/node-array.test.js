// NodeArray must do what the setters do.
import assert from 'node:assert/strict';
import { assertLike, pageTest, resultTest } from './support/harness.js';

const RANGES = {
  ...{ x: 60, y: 60, z: 20, rotation: 6, angle: 360, rotationX: 1, rotationY: 1 },
  ...{ scale: 2, scaleX: 2, scaleY: 2, scaleZ: 2, skewX: 1, skewY: 1, opacity: 1 },
  ...{ width: 9, height: 9, anchor: 1, anchorX: 1, anchorY: 1 },
  ...{ localZOrder: 5, globalZOrder: 5, tint: 0xffffff, fillAmount: 1 },
};

pageTest('each property gives the values and the picture that its setter gives', async (page) => {
  const wrong = await page.evaluate(async (ranges) => {
    const { whole } = t.seeded(1);
    const texture = await q.init().then(() => t.solid('white', 4, 4));
    const renderers = [
      await t.renderer({ width: 64, height: 64 }),
      await t.renderer({ width: 64, height: 64 }),
    ];
    // They cross a block, and have gaps and a stretch in reverse.
    const [ours, theirs] = renderers.map(({ scene }) => {
      const all = Array.from({ length: 4500 }, (_, i) =>
        scene.addChild(
          new q.Sprite({
            texture,
            x: i % 60,
            y: (i * 7) % 60,
            tint: i * 3001 + 1,
            visible: i % 50 === 0,
          }),
        ),
      );
      return [...all.slice(0, 100).reverse(), ...all.slice(100).filter((_, i) => i % 701 !== 3)];
    });
    const array = new q.NodeArray(ours);
    const kinds = [Float32Array, Float64Array, Array];
    return Object.entries({ position: 60, ...ranges }).flatMap(([name, range], k) => {
      const keys = name === 'position' ? ['x', 'y'] : [name];
      const pick = () => (name === 'tint' ? whole(range) : (whole(64) / 64) * range);
      const values = kinds[k % 3].from({ length: keys.length * ours.length }, pick);
      array.set(name, values);
      theirs.forEach((node, i) =>
        keys.forEach((key, j) => (node[key] = values[keys.length * i + j])),
      );
      const [mine, expected] = [ours, theirs].map((nodes) =>
        nodes.flatMap((node) => keys.map((key) => node[key])).join(),
      );
      const isRight = mine === expected && array.get(name).join() === expected;
      return isRight && t.difference(...renderers.map((each) => each.readPixels())) === 0
        ? []
        : name;
    });
  }, RANGES);
  assert.deepEqual(wrong, []);
});

resultTest(
  'attributes are found in each node’s own effect',
  async () => {
    const renderer = await t.renderer();
    const materialOf = (attributes) =>
      new q.Material(
        new q.Effect({ attributes, fragment: 'vec4 shade(vec4 c) { return vec4(paint, 1.0); }' }),
      );
    const materials = [materialOf({ paint: 'vec3' }), materialOf({ other: 'vec2', paint: 'vec3' })];
    const sprites = [0, 0, 1].map((k, i) =>
      t.box(renderer.scene, 'white', { x: 4 * i, material: materials[k] }),
    );
    const array = new q.NodeArray(sprites);
    array.set('paint', Uint8Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1));
    return [t.row(renderer, 0, 12), sprites[2].getAttribute('other'), [...array.get('paint')]];
  },
  ['rrrrggggbbbb', [0, 0], [1, 0, 0, 0, 1, 0, 0, 0, 1]],
);

resultTest(
  'a subclass’s own setter is called, and meshes and groups move',
  async () => {
    await q.init();
    class Snapped extends q.Sprite {
      get x() {
        return super.x;
      }
      set x(value) {
        super.x = Math.round(value);
      }
    }
    const mesh = new q.Mesh({ geometry: q.Geometry.box(2) });
    const group = new q.Node();
    const child = group.addChild(new q.Node({ x: 1 }));
    new q.NodeArray([new Snapped(), mesh]).set('x', [0, 0]);
    const mixed = new q.NodeArray(new Set([new Snapped(), mesh, group]));
    mixed.set('position', [1.4, 1.4, 20, 30, 5, 6]);
    mixed.set('visible', Uint8Array.of(0, 1, 1));
    return [
      [...mixed.get('position')],
      mesh.getBounds().x,
      child.toGlobal(0, 0),
      mixed.nodes[0].visible,
    ];
  },
  [[1, 1.4, 20, 30, 5, 6], 19, { x: 6, y: 6 }, false],
);

resultTest(
  'a destroyed node is passed over, however often its place is used again',
  async () => {
    await q.init();
    return [1, 510, 511, 512].map((reuses) => {
      const nodes = [new q.Node(), new q.Node(), new q.Node()];
      const array = new q.NodeArray(nodes);
      let last = nodes[1];
      for (let i = 0; i < reuses; i++) {
        last.destroy();
        last = new q.Node();
      }
      array.set('x', [1, 2, 3]);
      return [last.x, ...array.get('x')].join();
    });
  },
  Array(4).fill('0,1,0,3'),
);

pageTest('a mistake is named, and nothing is written', async (page) => {
  const [messages, after] = await page.evaluate(async () => {
    await q.init();
    const labels = [new q.Label({ x: 7 }), new q.Label({ x: 7 })];
    const array = new q.NodeArray(labels);
    const actions = [
      () => array.set('x', Float32Array.of(1, NaN)),
      () => array.set('position', Float64Array.of(1, 2, 3, -Infinity)),
      () => array.set('x', [1, null]),
      () => array.set('position', [1, 2]),
      () => array.set('x', 5),
      () => array.set('tint', [0xff, 0x1000000]),
      () => array.set('fontSize', [30, -1]),
      () => array.set('alpha', [1, 1]),
      () => array.get('text'),
      () => new q.NodeArray([new q.Sprite(), new q.Node()]).set('width', [1, 1]),
      () => new q.NodeArray([{ x: 1 }]),
    ];
    return [
      await Promise.all(actions.map(t.failure)),
      labels.map(({ x, y, tint, fontSize }) => [x, y, tint, fontSize]),
    ];
  });
  assertLike(messages, [
    /Value 1 for x must be a finite number, not NaN/,
    /Value 3 for position .* -Infinity/,
    /Value 1 for x .* null/,
    /must be 4, which is 2 for each of 2 nodes, not 2/,
    /a typed array/,
    /Value 1 for tint/,
    /fontSize must be/,
    /no property "alpha".*Use opacity/,
    /a number, to be read/,
    'INVALID_VALUE: Node 1 of the array is a Node, which has no width.',
    /must be a Node/,
  ]);
  assert.deepEqual(after, Array(2).fill([7, 0, 0xffffff, 16]));
});

resultTest(
  "setting tints keeps each one's alpha",
  async () => {
    const renderer = await t.renderer();
    const box = t.box(renderer.scene, 'white', { width: 4, height: 4, tint: '#00ff0080' });
    new q.NodeArray([box]).set('tint', [0xff0000]);
    return [t.pixel(renderer, 1, 1)];
  },
  [/^255,0,0,12[78]$/],
);
