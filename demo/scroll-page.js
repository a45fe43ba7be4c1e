import {
  DrawNode,
  loadAtlas,
  Node,
  RenderTexture,
  ScrollView,
  Sprite,
  SpriteBatchNode,
} from 'quadrille';
import { layOut, PALETTES, runPage, seeded, showCounts } from './page.js';

const ROWS = 10_000;
const ROW = 72;
const WIDTH = 420;

/** A card is drawn once for each colour, and every row shows it as a sprite. */
function cardTexture(color, resolution) {
  const card = new RenderTexture({ width: WIDTH - 40, height: ROW - 8, resolution });
  const stops = [`${color}55`, `${color}10`];
  card.addChild(
    new DrawNode()
      .roundRect(1, 1, card.width - 2, card.height - 2, 16)
      .fill({ type: 'linear', x0: 0, y0: 0, x1: card.width, y1: 0, stops })
      .stroke({ color: `${color}66` })
      .circle(36, 32, 25)
      .fill('#0b0a1eaa'),
  );
  return card.texture;
}

function fillList(list, atlas, resolution) {
  const random = seeded(3);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const kinds = Object.entries(PALETTES).map(([name, color]) => [
    name,
    cardTexture(color, resolution),
  ]);
  for (let i = 0; i < ROWS; i++) {
    const [palette, texture] = pick(kinds);
    const row = list.addChild(new Sprite({ texture, x: 14, y: 14 + i * ROW }));
    const emblem = atlas.get(`${palette}/${pick(['blossom', 'moth', 'leaf', 'spark'])}`);
    row.addChild(new Sprite({ texture: emblem, x: 36, y: 32, scale: 0.65, rotation: -1.2 }));
    const petals = 1 + Math.floor(random() * 8);
    for (let n = 0; n < petals; n++) {
      row.addChild(
        new Sprite({
          texture: atlas.get(`${palette}/petal`),
          x: 96 + n * 36,
          y: 32,
          scale: 0.45,
          rotation: -0.7,
        }),
      );
    }
  }
}

export const started = runPage(async (renderer) => {
  const atlas = await loadAtlas('art/storm.json', { mipmaps: true });
  const panel = renderer.scene.addChild(new Node());
  const frame = panel.addChild(new DrawNode());
  const view = panel.addChild(
    new ScrollView({
      x: -WIDTH / 2,
      width: WIDTH,
      radius: 28,
      direction: 'vertical',
      contentHeight: ROWS * ROW + 20,
      thumbColor: '#efeaffaa',
      cursor: 'grab',
      accessibleLabel: 'Rows of petals',
    }),
  );
  const list = view.addChild(new SpriteBatchNode());
  // The rim hides the clip's hard edge.
  const rim = panel.addChild(new DrawNode());
  fillList(list, atlas, renderer.resolution);

  layOut(renderer, ({ width, height }) => {
    const scale = Math.min(1, width / (WIDTH + 30));
    const tall = Math.min((height - 40) / scale, 760);
    const outline = [-WIDTH / 2, -tall / 2, WIDTH, tall, 28];
    Object.assign(panel, {
      x: width / 2,
      y: height / 2,
      scale,
    });
    frame
      .clear()
      .roundRect(...outline)
      .fill('#0f0c28');
    rim
      .clear()
      .roundRect(...outline)
      .stroke({ color: '#6f66b3', width: 3 });
    Object.assign(view, { y: -tall / 2, height: tall });
  });

  const tilt = document.querySelector('#tilt');
  tilt.addEventListener('input', () => (panel.angle = tilt.valueAsNumber));
  showCounts(renderer);
  return view;
});
