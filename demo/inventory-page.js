import {
  BlurFilter,
  ClippingNode,
  DrawNode,
  Label,
  loadAll,
  Node,
  ScrollView,
  Sprite,
} from 'quadrille';
import { inspect } from 'quadrille/inspector';
import { GOODS } from './goods.js';
import { layOut, PALETTES, runPage, seeded, showCounts } from './page.js';

const [LIST, ROW, ROWS] = [370, 62, 200];
const DIM = '#bdb5e3';
const { storm, stage } = await loadAll(
  { storm: 'art/storm.json', stage: 'art/stage.json' },
  { mipmaps: true },
);

const panel = (palette, properties) =>
  new Sprite({ texture: stage.get(`${palette}/panel`), mode: 'sliced', anchor: 0, ...properties });

/** Returns the label that shows how many there are. */
function addRow(list, goods, y, show) {
  const [frame, name, about] = goods;
  const color = PALETTES[frame.split('/')[0]];
  const row = list.addChild(
    new DrawNode({ y }).roundRect(0, 0, LIST, ROW - 6, 12).fill(`${color}22`),
  );
  row.on('pointerenter', () => show(goods));
  const socket = row.addChild(
    new ClippingNode({ x: 6, y: 6, rect: { width: 44, height: 44, radius: 9 } }),
  );
  socket.addChild(new DrawNode().rect(0, 0, 44, 44).fill('#0b0a1e'));
  socket.addChild(
    new Sprite({ texture: storm.get(frame), x: 25, y: 25, scale: 0.85, rotation: -0.5 }),
  );
  const text = { x: 60, maxWidth: LIST - 125, overflow: 'ellipsis', align: 'left' };
  row.addChild(new Label({ ...text, text: name, y: 6, fontSize: 17, lineHeight: 24, color }));
  row.addChild(
    new Label({ ...text, text: about, y: 30, fontSize: 12, lineHeight: 18, color: DIM }),
  );
  return row.addChild(
    new Label({
      x: LIST - 12,
      y: 18,
      anchorX: 1,
      fontWeight: 'bold',
      stroke: { color: '#0b0a1e', width: 4 },
    }),
  );
}

/** Returns functions that show one of the goods, and that make the panel tall or low. */
function addDetails(details) {
  const frame = details.addChild(panel('iris'));
  const icon = details.addChild(new Sprite());
  const title = details.addChild(
    new Label({ fontSize: 26, align: 'center', overflow: 'shrink', shadow: { blur: 2 } }),
  );
  const body = details.addChild(new Label({ lineHeight: 1.5, color: DIM }));
  return {
    show([frame, name, about]) {
      icon.texture = storm.get(frame);
      Object.assign(title, { text: name, color: PALETTES[frame.split('/')[0]] });
      body.text = about;
    },
    arrange(isTall) {
      const text = isTall ? { x: 18, maxWidth: 190 } : { x: 110, maxWidth: 244 };
      Object.assign(frame, isTall ? { width: 226, height: 350 } : { width: LIST, height: 144 });
      Object.assign(icon, isTall ? { x: 113, y: 84, scale: 1.7 } : { x: 58, y: 72, scale: 1.2 });
      Object.assign(title, text, { y: isTall ? 156 : 14 });
      Object.assign(body, text, { y: isTall ? 204 : 56 });
    },
  };
}

export const started = runPage((renderer) => {
  const toggle = document.querySelector('#inspect');
  let inspector;
  toggle.addEventListener('change', () => {
    inspector?.destroy();
    inspector = toggle.checked ? inspect(renderer, { parent: '#inspector' }) : null;
  });
  if (renderer.width > 900) toggle.click();
  const screen = renderer.scene.addChild(panel('gold'));
  screen.addChild(
    new Label({
      text: 'Inventory',
      x: 26,
      y: 18,
      fontSize: 34,
      fontFamily: 'Georgia, serif',
      fontStyle: 'italic',
    }),
  );
  const purse = screen.addChild(
    new Label({ y: 28, anchorX: 1, fontSize: 20, color: PALETTES.gold }),
  );
  const list = screen.addChild(
    new ScrollView({
      x: 24,
      y: 74,
      width: LIST + 12,
      direction: 'vertical',
      contentHeight: ROWS * ROW,
      accessibleLabel: 'Goods',
    }),
  );
  const details = screen.addChild(new Node());
  const { show, arrange } = addDetails(details);
  const counts = Array.from({ length: ROWS }, (_, i) =>
    addRow(list, GOODS[i % GOODS.length], i * ROW, show),
  );
  show(GOODS[1]);
  const text = 'Scroll through 200 rows, and point at one. Only the text in view is ever drawn.';
  const hint = screen.addChild(
    new Label({
      text,
      x: LIST + 46,
      y: 444,
      maxWidth: 214,
      fontSize: 14,
      lineHeight: 1.5,
      color: DIM,
    }),
  );

  const random = seeded(5);
  const restock = (label) => (label.text = `×${1 + Math.floor(99 * random())}`);
  counts.forEach(restock);
  let gold = 1200;
  renderer.onFrame((seconds) => {
    purse.text = `${Math.floor((gold += 9 * seconds)).toLocaleString('en')} gold`;
    restock(counts[Math.floor(random() * ROWS)]);
  });

  document
    .querySelector('#blur')
    .addEventListener(
      'change',
      ({ target }) => (details.filters = target.checked ? [new BlurFilter()] : null),
    );
  layOut(renderer, ({ width, height }) => {
    const isWide = width > height;
    Object.assign(screen, isWide ? { width: 660, height: 600 } : { width: 418, height: 660 });
    Object.assign(details, isWide ? { x: LIST + 40, y: 74 } : { x: 24, y: 494 });
    arrange(isWide);
    hint.visible = isWide;
    purse.x = screen.width - 28;
    list.height = isWide ? 502 : 410;
    screen.scale = Math.min(width / (screen.width + 20), height / (screen.height + 20));
    screen.x = (width - screen.width * screen.scale) / 2;
    screen.y = (height - screen.height * screen.scale) / 2;
  });
  showCounts(renderer);
  return list;
});
