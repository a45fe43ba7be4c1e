// Flat nodes with depth, and cameras that see them from anywhere.
import { resultTest } from './support/harness.js';

resultTest(
  'a tilted node and its children are in true perspective, and still batch',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 200 });
    const { scene, camera } = renderer;
    t.box(scene, 'white', { width: 3, height: 3 });
    const card = scene.addChild(
      new q.Node({ x: 100, y: 100, rotationY: 1, rotationX: 0.3, angle: 20 }),
    );
    card.addChild(
      new q.Sprite({ texture: t.art('rg', 'bw'), anchor: 0.5, width: 120, height: 120 }),
    );
    const far = t.box(scene, 'red', {
      x: 100,
      y: 0,
      z: 100 / Math.tan(Math.PI / 8),
      width: 180,
      height: 8,
    });
    far.addChild(new q.DrawNode({ y: 8 }).rect(0, 0, 20, 8).fill('blue'));
    card.addChild(new q.Label({ text: 'A', x: -58, y: -58, fontSize: 10 }));
    const image = renderer.readPixels();
    const colorAt = (x, y) => {
      const at = camera.worldToScreen(card.toGlobal(x, y));
      return t.row(image, Math.floor(at.y), Math.floor(at.x) + 1).at(-1);
    };
    // The four texels meet at the card's own middle, which is not the middle of its outline.
    const around = [
      [-5, -5],
      [5, -5],
      [-5, 5],
      [5, 5],
      [55, 55],
      [66, 0],
      [-66, 0],
    ].map((at) => colorAt(...at));
    return [
      around.join(''),
      t.row(image, 51, 194).slice(187),
      t.row(image, 2, 5),
      renderer.stats.drawCalls,
      card.toGlobal(10, 0).z < 0,
    ];
  },
  ['rgbww..', 'rrr....', 'www..', 1, true],
);

resultTest(
  'every kind of flat node lands where the camera says, tilted or through a free camera',
  async () => {
    const square = { width: 40, height: 40 };
    const red = () => new q.Sprite({ texture: t.solid('red'), ...square });
    const inside = (
      parent,
      child = new q.Sprite({ texture: t.solid('red'), x: -30, y: -30, width: 99, height: 99 }),
    ) => parent.addChild(child).parent;
    const fragment = 'vec4 shade(vec4 color) { return color; }';
    const makers = {
      sprite: red,
      shape: () => new q.DrawNode().rect(0, 0, 40, 40).fill('red'),
      fill: () => new q.LayerColor({ color: 'red', ...square }),
      primitive: () =>
        new q.Primitive({
          mode: 'triangle-strip',
          positions: [0, 0, 40, 0, 0, 40, 40, 40],
          colors: 'red',
        }),
      effect: () => Object.assign(red(), { material: new q.Material(new q.Effect({ fragment })) }),
      batch: () => inside(new q.SpriteBatchNode(), red()),
      clip: () => inside(new q.ClippingNode({ rect: square })),
      stencil: () => inside(new q.ClippingNode({ stencil: red() })),
      filter: () => Object.assign(red(), { filters: [new q.ColorMatrixFilter()] }),
      particles() {
        const system = new q.ParticleSystem({
          config: { positionType: 'grouped', emissionRate: 0, startSize: 40, startColor: 'red' },
          x: 20,
          y: 20,
        });
        const parent = inside(new q.Node(), system);
        system.burst(1);
        return parent;
      },
    };
    const renderer = await t.renderer({ width: 128, height: 128 });
    const { scene, camera } = renderer;
    const ways = {
      itself: (node) => Object.assign(node, { rotationY: -0.9, z: 30 }),
      parent: (node) => Object.assign(node.parent, { rotationX: 0.8, z: -20, scale: 1.2 }),
      root: () => (scene.rotationY = 0.5),
      camera: () => Object.assign(camera, { x: 80, z: -90 }).lookAt(50, 70),
      parallel: () => Object.assign(camera, { y: -90, orthographic: true }).lookAt(64, 64),
    };
    const faults = [];
    for (const [kind, make] of Object.entries(makers)) {
      for (const [way, tilt] of Object.entries(ways)) {
        const node = scene.addChild(new q.Node({ x: 40, y: 40 })).addChild(make());
        renderer.render();
        tilt(node);
        const image = renderer.readPixels();
        const seen = [
          [4, 4],
          [36, 4],
          [4, 36],
          [36, 36],
          [-4, 20],
          [44, 20],
          [20, -4],
          [20, 44],
        ].map(([x, y]) => {
          const at = camera.worldToScreen(node.toGlobal(x, y));
          return t.row(image, Math.floor(at.y), Math.floor(at.x) + 1).at(-1);
        });
        if (seen.join('') !== 'rrrr....') faults.push(`${kind}, ${way}: ${seen.join('')}`);
        node.parent.destroy();
        scene.rotationY = 0;
        Object.assign(camera, { x: 0, y: 0, z: null, orthographic: false }).lookAt(null);
      }
    }
    return faults;
  },
  [],
);

resultTest(
  'a clip holds a tilted child, and a node that is flat again is exact and keeps its order',
  async () => {
    const renderer = await t.renderer();
    const clip = renderer.scene.addChild(
      new q.ClippingNode({ rect: { x: 2, width: 4, height: 32 } }),
    );
    const child = t.box(clip, 'red', { width: 32, height: 32, z: -10 });
    t.box(renderer.scene, 'blue', { x: 16, y: 0, z: 5, anchorX: 0.5, width: 27, height: 32 });
    const rows = [t.row(renderer, 16, 8)];
    renderer.scene.children[1].z = 0;
    renderer.scene.children[1].x = 18.5;
    child.z = 0;
    return [...rows, t.row(renderer, 16, 8)];
  },
  ['..rrbbbb', '..rrrbbb'],
);

resultTest(
  'a flat draw is culled rightly on a page that also has tilted cells',
  async () => {
    const renderer = await t.renderer();
    t.box(renderer.scene, 'red', { x: 9, blendMode: 'screen' });
    t.box(renderer.scene, 'blue', { y: 20, z: 1 });
    return t.row(renderer, 0, 14);
  },
  '.........rrrr.',
);

resultTest(
  'a shape that is edge-on to the eye covers next to nothing',
  async () => {
    const renderer = await t.renderer({ width: 240, height: 180 });
    const shape = renderer.scene.addChild(
      new q.DrawNode({ x: 120, y: 90 }).circle(0, 0, 18).fill('red'),
    );
    const covered = (x, rotationY) => {
      Object.assign(shape, { x, rotationY });
      return renderer.readPixels().data.filter((level, i) => i % 4 === 3 && level > 0).length;
    };
    const turns = Array.from({ length: 21 }, (_, i) => 1.29 + i / 1000);
    return Math.max(covered(120, Math.PI / 2), ...turns.map((turn) => covered(60, turn))) < 150;
  },
  true,
);

resultTest(
  'screen and world points convert both ways through a free camera',
  async () => {
    const { camera } = await t.renderer({ width: 200, height: 100 });
    Object.assign(camera, { x: 500, y: 300, z: -200, fov: 1, zoom: 1.5, rotation: 0.2 }).lookAt(
      400,
      100,
      0,
    );
    const round = ({ x, y }) => [Math.round(x), Math.round(y)];
    return [
      round(camera.worldToScreen(400, 100)),
      round(camera.screenToWorld(camera.worldToScreen(370, 140))),
      camera.worldToScreen(900, 900, -900).x,
      await t.failure(() => (camera.fov = 60)),
    ];
  },
  [[100, 50], [370, 140], NaN, /^INVALID_VALUE: fov, in radians/],
);
