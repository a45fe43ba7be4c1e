import { DrawNode, loadAtlas, Node, RenderTexture, Sprite } from 'quadrille';
import { layOut, PALETTES, runPage, seeded, showCounts } from './page.js';

// The paper stands upright on a phone.
const [WIDTH, HEIGHT] = innerWidth < innerHeight ? [560, 840] : [880, 640];

/** Each brush fills `tip` with what one step of a stroke leaves behind. */
function makeBrushes(atlas) {
  const random = seeded(9);
  const line = ([x0, y0, x1, y1], style) =>
    new DrawNode()
      .moveTo(x0, y0)
      .lineTo(x1, y1)
      .stroke({ cap: 'round', ...style });
  return {
    ink: (tip, step, palette) => tip.addChild(line(step, { color: PALETTES[palette], width: 7 })),
    eraser: (tip, step) => (tip.addChild(line(step, { width: 40 })).blendMode = 'erase'),
    petals(tip, [x0, y0, x1, y1], palette) {
      for (let left = Math.hypot(x1 - x0, y1 - y0) / 9 + 0.3; left > random(); left--) {
        const t = random();
        const texture = atlas.get(
          `${palette}/${['petal', 'blossom', 'leaf'][Math.floor(random() * 3)]}`,
        );
        const [x, y] = [
          x0 + (x1 - x0) * t + 36 * random() - 18,
          y0 + (y1 - y0) * t + 36 * random() - 18,
        ];
        tip.addChild(
          new Sprite({ texture, x, y, rotation: 7 * random(), scale: 0.15 + 0.45 * random() ** 2 }),
        );
      }
    },
  };
}

/** A wreath, so that the paper does not start out empty. */
function openingSteps() {
  const at = (turn, radius) => [
    WIDTH / 2 + radius * Math.min(1.2, WIDTH / 600) * Math.cos(turn),
    HEIGHT / 2 + radius * Math.sin(turn),
  ];
  const loop = (t) => at(t, 120 + 50 * Math.cos(5 * t));
  return Array.from({ length: 120 }, (_, i) => {
    const [from, to] = [i, i + 1].map((n) => (n * Math.PI) / 60);
    return [
      ['ink', [...loop(from), ...loop(to)], 'gold'],
      [
        'petals',
        [...at(from, 240), ...at(to, 240)],
        ['rose', 'jade', 'iris'][Math.floor(i / 10) % 3],
      ],
    ];
  }).flat();
}

runPage(async (renderer) => {
  const brushes = makeBrushes(await loadAtlas('art/storm.json', { mipmaps: true }));
  const { resolution } = renderer;
  const paper = new RenderTexture({
    width: WIDTH,
    height: HEIGHT,
    resolution,
    autoUpdate: false,
    clear: false,
  });
  const easel = renderer.scene.addChild(new Node({ cursor: 'crosshair' }));
  easel.addChild(
    new DrawNode()
      .roundRect(-8, -8, WIDTH + 16, HEIGHT + 16, 14)
      .fill('#0f0c28')
      .stroke({ color: '#6f66b3', width: 2 }),
  );
  easel.addChild(new Sprite({ texture: paper.texture }));
  layOut(renderer, ({ width, height }) => {
    easel.scale = Math.min(1, width / (WIDTH + 60), height / (HEIGHT + 60));
    easel.x = Math.round((width - WIDTH * easel.scale) / 2);
    easel.y = Math.round((height - HEIGHT * easel.scale) / 2);
  });

  const paint = (steps) => {
    const tip = paper.addChild(new Node());
    for (const [brush, step, palette] of steps) brushes[brush](tip, step, palette);
    paper.update();
    tip.destroy();
  };
  let history = openingSteps();
  paint(history);
  paper.on('contentlost', () => paint(history));

  const chosen = (id) => document.getElementById(id).value;
  const tips = new Map();
  const strokeTo = ({ pointerId, local: { x, y } }) => {
    const from = tips.get(pointerId) ?? [x, y];
    tips.set(pointerId, [x, y]);
    history.push([chosen('brush'), [...from, x, y], chosen('color')]);
    paint(history.slice(-1));
  };
  easel.on('pointerdown', (event) => {
    easel.setPointerCapture(event.pointerId);
    strokeTo(event);
  });
  easel.on('pointermove', (event) => tips.has(event.pointerId) && strokeTo(event));
  easel.on('lostpointercapture', ({ pointerId }) => tips.delete(pointerId));
  document.querySelector('#erase').addEventListener('click', () => {
    history = [];
    paper.erase();
  });
  showCounts(renderer);
});
