// Image files of a node, or of the canvas.
/* global view, shot, rows */
import { assertLike, engineName, pageTest, server, testsAfter } from './support/harness.js';

server.files.set(
  '/blurred.svg',
  `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"><filter id="f"><feOffset/>
  <feColorMatrix/></filter><rect width="10.25" height="10" fill="red" filter="url(#f)"/></svg>`,
);

async function setUp() {
  globalThis.view = await t.renderer({ background: 'black' });
  globalThis.shot = async (node, options, renderer = view) =>
    t.pixelsAt(URL.createObjectURL(await renderer.snapshot(node, options)));
  globalThis.rows = (image) =>
    Array.from({ length: image.height }, (_, y) => t.row(image, y, image.width));
}
const test = testsAfter(setUp);

test(
  'a node is drawn alone, in its own space, and the scene is left as it was',
  async () => {
    const turned = view.scene.addChild(new q.Node({ x: 9, rotation: 1, skewX: 0.3, opacity: 0.5 }));
    const card = new q.Sprite({ texture: t.art('rg', 'b.'), x: 5, scaleX: -3, pivotX: 2 });
    const order = [t.box(turned, 'white'), turned.addChild(card), t.box(turned, 'white')];
    card.addChild(new q.Sprite({ texture: t.art('w'), x: -2 }));
    t.box(view.overlay, 'blue');
    view.camera.zoom = 2;
    const before = view.readPixels();
    const pictures = [await shot(card), await shot(card, { scale: 2 })].map(rows);
    const isSame = turned.children.every((child, i) => child === order[i]);
    const change = t.difference(view.readPixels(), before);
    card.visible = false;
    const hidden = rows(await shot(turned.removeChild(card), { padding: 1, background: 'black' }));
    return [pictures, isSame, change, hidden, [card.visible, card.parent]];
  },
  [
    [
      ['w.rg', '..b.'],
      ['ww..rrgg', 'ww..rrgg', '....bb..', '....bb..'],
    ],
    true,
    0,
    ['kkkkkk', 'kwkrgk', 'kkkbkk', 'kkkkkk'],
    [false, null],
  ],
);

test(
  'the scene and the overlay are whole, and with no node it is the canvas',
  async () => {
    view.scene.addChild(new q.Sprite({ texture: t.art('rg'), x: 500 }));
    view.overlay.addChild(new q.Sprite({ texture: t.art('b'), x: 3 }));
    view.scene.x = -499;
    const canvas = await shot();
    const part = await shot(null, { bounds: { x: 2, width: 3, height: 1 }, scale: 2 });
    return [
      rows(await shot(view.scene)),
      rows(await shot(view.overlay)),
      t.difference(canvas, view.readPixels()),
      [t.row(canvas, 0, 5), rows(part)[1]],
    ];
  },
  [['rg'], ['b'], 0, ['krgbk', 'ggbbkk']],
);

test(
  'tiles meet with no seam, under filters, gradients and perspective',
  async () => {
    const fill = (root) => {
      root.addChild(
        new q.LayerColor({
          gradient: { type: 'linear', x0: 0, y0: 0, x1: 1, y1: 1, stops: ['navy', 'gold'] },
        }),
      );
      for (let x = 1700; x < 2200; x += 45) {
        t.box(root, 'red', { x, y: 4, scale: 3, filters: [new q.BlurFilter({ blur: 3 })] });
        t.box(root, 'lime', { x: x + 20, y: 20, scale: 4, rotationY: 0.002 });
        root.addChild(new q.Label({ text: 'Seam', x, y: 40, color: 'white' }));
      }
      const glass = new q.BackdropBlurFilter({ blur: 4 });
      t.box(root, '#fff4', { x: 1700, y: 46, width: 400, height: 16, filters: [glass] });
      return root;
    };
    const whole = await t.renderer({ width: 2600, height: 64 });
    fill(whole.scene);
    const tiled = await shot(fill(new q.Node()), { bounds: { width: 2600, height: 64 } });
    return t.difference(tiled, whole.readPixels()) <= 3;
  },
  true,
);

test(
  'it may be wider than any texture',
  async () => {
    const strip = new q.Node();
    for (const x of [0, 19_999]) strip.addChild(new q.Sprite({ texture: t.art('r'), x }));
    const image = await shot(strip);
    return [image.width, t.row(image, 0, 2), t.pixel(image, 19_999, 0), view.canvas.width];
  },
  [20_000, 'r.', '255,0,0,255', 32],
);

test(
  "a filter's shadow is kept",
  async () => {
    const shadow = new q.DropShadowFilter({ blur: 0, offsetX: 4, offsetY: 0, color: 'blue' });
    const group = new q.Node();
    t.box(group, 'red', { filters: [shadow] });
    return rows(await shot(group))[5];
  },
  '....rrrrbbbb',
);

test(
  'a filtered part of an SVG is sharp at any scale',
  async () => {
    const bounds = { x: 10, y: 4, width: 0.5, height: 1 };
    return t.row(await shot(await q.loadSvg('/blurred.svg'), { scale: 16, bounds }), 3, 8);
  },
  // The other browsers soften a filter's edge by a pixel or two. Enlarged, it would be 16.
  engineName === 'chromium' ? 'rrrr....' : /^r{3}[r?][?.]{2}\.{2}$/,
);

test(
  'a trail, a painting and a picture that a camera draws are all there, and unharmed',
  async () => {
    const group = view.scene.addChild(new q.Node({ x: 10, y: 10 }));
    const streak = group.addChild(
      new q.MotionStreak({ texture: t.solid('lime'), width: 2, fadeTime: 100, minSegment: 1 }),
    );
    for (; streak.x < 10; streak.x += 2) (view.advance(0.01), view.render());
    const [seen, painted] = [{}, { clear: false, autoUpdate: false }].map((options, y) => {
      const target = new q.RenderTexture({ width: 1, height: 1, ...options });
      group.addChild(new q.Sprite({ texture: target.texture, y: 3 + y, cullingMask: 2 }));
      return target;
    });
    t.box(view.scene, 'red');
    view.addCamera(new q.Camera({ target: seen, cullingMask: 1 }));
    const brush = t.box(painted, 'blue');
    painted.update();
    brush.destroy();
    const before = view.readPixels();
    const image = await shot(group, { bounds: { width: 8, height: 5 } });
    const hasTrail = Number(t.pixel(image, 6, 0).split(',')[3]) > 200;
    return [
      hasTrail,
      t.row(image, 3, 1),
      t.row(image, 4, 1),
      t.difference(view.readPixels(), before),
    ];
  },
  [true, 'r', 'b', 0],
);

test('an unchanged scene is drawn once for the file, and once to put the canvas back', async () => {
  const box = t.box(view.scene, 'red');
  view.render();
  const gl = view.canvas.getContext('webgl2');
  const draw = gl.drawElements.bind(gl);
  let draws = 0;
  gl.drawElements = (...given) => (draws++, draw(...given));
  await view.snapshot(box);
  return draws;
}, 2);

test(
  'a renderer that shares its context takes the same picture',
  async () => {
    const [shared] = (await Promise.all([0, 1, 2, 3].map(() => t.renderer()))).reverse();
    const sprite = shared.scene.addChild(new q.Sprite({ texture: t.art('rg', 'b.') }));
    const picture = rows(await shot(sprite, {}, shared));
    return [picture, t.row(shared.canvas.getContext('2d').getImageData(0, 0, 3, 1), 0, 3)];
  },
  [['rg', 'b.'], 'rg.'],
);

pageTest('a JPEG has a background, and mistakes are named', async (page) => {
  await page.evaluate(setUp);
  const results = await page.evaluate(async () => {
    const box = t.box(view.scene, '#0000', { scale: 1 });
    view.background = null;
    const jpeg = await view.snapshot(box, { type: 'image/jpeg', quality: 1 });
    const failures = [
      [box, { scale: 1e5 }],
      [box, { bounds: { width: 20_000, height: 1 }, type: 'image/webp' }],
      [box, { type: 'png' }],
      [new q.Node()],
      [new q.Sprite({ scale: 0 })],
      [{ scale: 2 }],
    ];
    const messages = [];
    for (const args of failures) messages.push(await t.failure(() => view.snapshot(...args)));
    const corner = t.pixel(await t.pixelsAt(URL.createObjectURL(jpeg)), 0, 0);
    return [jpeg.type, corner, box.parent === view.scene, ...messages];
  });
  assertLike(results, [
    'image/jpeg',
    '255,255,255,255',
    true,
    /^IMAGE_TOO_LARGE: The snapshot would be 400000 × 400000 pixels.*Lower `scale`/,
    /^IMAGE_TOO_LARGE: .* the limit is 16383 on a side/,
    /^INVALID_VALUE: type must be one of 'image\/png'/,
    /^INVALID_VALUE: .*nothing in it has a size. Give `bounds`/,
    /^NOT_INVERTIBLE: .*scale of 0/,
    /^INVALID_VALUE: The node must be a Node, or null for the canvas/,
  ]);
});

test('by default it has all that is drawn outside its bounds', async () => {
  const inkOf = async (node, padding) => {
    const { data } = await shot(node, { scale: 2, padding });
    return data.reduce((sum, value, i) => (i % 4 === 3 ? sum + value : sum), 0);
  };
  const label = (more) => new q.Label({ text: 'jiff', fontSize: 40, ...more });
  const nodes = {
    stroke: label({ stroke: { width: 12 } }),
    shadow: label({ shadow: { offsetX: -15, offsetY: 20, blur: 2 } }),
    italic: label({ fontFamily: 'Noto Serif', fontStyle: 'italic' }),
    tight: label({ lineHeight: 10, underline: true }),
    line: new q.DrawNode().rect(0, 0, 9, 9).stroke({ width: 8, space: 'screen' }),
    primitive: new q.Primitive({ mode: 'points', positions: [0, 0, 9, 9], pointSize: 6 }),
    padded: new q.Sprite({
      texture: t.solid('red', 8, 8),
      material: new q.Material(
        new q.Effect({ padding: 2, fragment: 'vec4 shade(vec4 c) { return vec4(1.0); }' }),
      ),
    }),
    points: new q.Points({ positions: [0, 0, 9, 9], sizes: 8, space: 'screen' }),
  };
  const cropped = [];
  for (const [name, node] of Object.entries(nodes))
    if (!((await inkOf(node, 0)) > 0.995 * (await inkOf(node, 40)))) cropped.push(name);
  return cropped;
});

test('by default it has all of what is nearer than the plane of the node', async () => {
  const group = new q.Node();
  t.box(group, 'red', { width: 40, height: 60, anchor: 0.5, rotationY: 0.8, z: -20 });
  const cropped = [];
  for (const node of [group, new q.Mesh({ geometry: q.Geometry.sphere(40) })]) {
    const { data, width, height } = await shot(node);
    const inked = Array.from({ length: height }, (_, y) => data[4 * (y * width + width - 1) + 3]);
    const atTop = Array.from({ length: width }, (_, x) => data[4 * x + 3]);
    // The near edge of the card may touch a side, but its top meets the picture's only at a corner.
    if (
      atTop.filter(Boolean).length > 3 ||
      (node !== group && inked.some(Boolean)) ||
      !data.some(Boolean)
    )
      cropped.push(node.constructor.name);
  }
  return cropped;
});

test(
  'tiles agree on a texture that is never cleared, and rounding crops nothing',
  async () => {
    const paper = new q.RenderTexture({ width: 4, height: 4, clear: false });
    t.box(paper, 'white', { width: 4, height: 4, opacity: 0.1 });
    view.scene.addChild(new q.Sprite({ texture: paper.texture, width: 32, height: 32 }));
    const wide = await shot(null, { scale: 100, bounds: { x: 1, y: 1, width: 30, height: 1 } });
    const rounding = await t.renderer({ roundPixels: true });
    const group = new q.Node();
    t.box(group, 'red', { x: 0.6, width: 10, height: 1 });
    const [row] = rows(await shot(group, { scale: 3 }, rounding));
    return [t.pixel(wide, 9, 9) === t.pixel(wide, 2990, 9), row.replaceAll('.', '').length];
  },
  [true, 30],
);
