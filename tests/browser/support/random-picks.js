// A random scene in which each node has a colour of its own, so that the picture says what a pick
// must give. It runs in the page.
const SIZE = 96;

function build(renderer, { whole, among }) {
  const byColor = new Map();
  const texture = t.solid('white');
  const size = () => 8 + whole(30);
  const shape = (color) => new q.DrawNode().circle(8, 8, size() / 2).fill(color);
  const leaves = [
    (tint) => new q.Sprite({ texture, tint, width: size(), height: size(), anchor: 0.5 }),
    (tint) => new q.Sprite({ texture, tint, scale: 6, hitArea: { width: 4, height: 4 } }),
    (tint) => new q.Sprite({ texture, tint, scale: 7, mode: 'filled', fillAmount: 0.6 }),
    shape,
    (color) => new q.LayerColor({ color, width: size(), height: size() }),
    (tint) => new q.Billboard({ texture, tint, scale: 4, z: whole(4000) / 99 }),
    (tint) => {
      const geometry = among([q.Geometry.box(size()), q.Geometry.plane(size(), size())]);
      return new q.Mesh({ geometry, tint, z: whole(40), rotationY: whole(60) / 10 + 0.05 });
    },
  ];
  const groups = [
    () => new q.Node(),
    () => new q.Node({ rotationY: 0.6, z: 5 }),
    () => new q.SpriteBatchNode(),
    () => new q.Node({ filters: [new q.ColorMatrixFilter()] }),
    () => new q.ClippingNode({ rect: { width: 50, height: 40, radius: whole(20) } }),
    () => new q.ClippingNode({ stencil: shape('white'), inverted: whole(3) > 0 }),
  ];
  const parents = [renderer.scene];
  for (let i = 1; i < 60; i++) {
    const color = (4 * i) << 16;
    const node = i % 4 ? among(leaves)(color) : among(groups)();
    const parent = among(parents);
    const reach = parent === renderer.scene ? SIZE : 40;
    Object.assign(node, { name: `${i}`, x: whole(reach), y: whole(reach), angle: 15 * whole(4) });
    node.localZOrder = whole(3) - 1;
    node.globalZOrder = among([null, null, null, -1, 0, 1]);
    node.cullingMask = among([null, null, null, 2]);
    node.visible = whole(15) > 0;
    parent.addChild(node);
    if (i % 4) byColor.set(`${4 * i},0,0,255`, node);
    else parents.push(node);
  }
  return byColor;
}

export async function comparePicks(seed) {
  const random = t.seeded(seed);
  const renderer = await t.renderer({ width: SIZE, height: SIZE });
  const byColor = build(renderer, random);
  Object.assign(renderer.camera, {
    zoom: 0.9,
    rotation: seed % 2,
    cullingMask: 1 + 2 * (seed % 2),
  });
  if (seed % 3 === 0) renderer.camera.lookAt(40, 30, 10);
  const viewport = { x: 50, y: 10, width: 40, height: 40 };
  const background = seed % 4 ? null : 'blue';
  renderer.addCamera(new q.Camera({ viewport, zoom: 0.7, cullingMask: 2, background }));

  const [wrong, kinds] = [[], []];
  for (let round = 0; round < 2; round++) {
    const points = Array.from({ length: 900 }, () => [1 + random.whole(94), 1 + random.whole(94)]);
    // Before the frame, so that the picks must see the edits by themselves.
    const picks = points.map(([x, y]) => renderer.pick(x + 0.5, y + 0.5));
    const image = renderer.readPixels();
    points.forEach(([x, y], i) => {
      const color = t.pixel(image, x, y);
      const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [x + dx, y + dy]));
      if (around.some((point) => t.pixel(image, ...point) !== color)) return;
      const expected = byColor.get(color) ?? null;
      if (expected) kinds.push(expected.constructor.name);
      const say = (node) => `${node?.constructor.name} ${node?.name}`;
      if (picks[i] !== expected) wrong.push(`${seed}: ${say(picks[i])} for ${say(expected)}`);
    });
    for (const node of [...byColor.values()].filter(
      (each) => !each.destroyed && !random.whole(3),
    )) {
      if (random.whole(4) === 0) node.destroy();
      else Object.assign(node, { x: node.x + 9, localZOrder: random.whole(3) - 1 });
    }
  }
  renderer.destroy();
  return { wrong, kinds };
}
