import { BlurFilter, ClippingNode, DrawNode, Label, loadAll, Node, Sprite } from 'quadrille';
import { inspect } from 'quadrille/inspector';
import { GOODS } from './goods.js';
import { layOut, PALETTES, runPage, seeded, showCounts } from './page.js';

const [WIDTH, HEIGHT, LIST, ROW, ROWS] = [660, 600, 370, 62, 200];
const DIM = '#bdb5e3';
const { storm, stage } = await loadAll(
  { storm: 'art/storm.json', stage: 'art/stage.json' },
  { mipmaps: true },
);

const panel = (palette, properties) =>
  new Sprite({ texture: stage.get(`${palette}/panel`), mode: 'sliced', anchor: 0, ...properties });

/** Returns the label that shows how many there are. */
function addRow(list, [frame, name, about], y) {
  const color = PALETTES[frame.split('/')[0]];
  const row = list.addChild(
    new DrawNode({ y }).roundRect(0, 0, LIST, ROW - 6, 12).fill(`${color}22`),
  );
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

/** Returns a function that shows one of the goods. */
function addDetails(details) {
  details.addChild(panel('iris', { width: 226, height: 350 }));
  const icon = details.addChild(new Sprite({ x: 113, y: 84, scale: 1.7 }));
  const text = { x: 18, maxWidth: 190 };
  const title = details.addChild(
    new Label({
      ...text,
      y: 156,
      fontSize: 26,
      align: 'center',
      overflow: 'shrink',
      shadow: { blur: 2 },
    }),
  );
  const body = details.addChild(new Label({ ...text, y: 204, lineHeight: 1.5, color: DIM }));
  return ([frame, name, about]) => {
    icon.texture = storm.get(frame);
    Object.assign(title, { text: name, color: PALETTES[frame.split('/')[0]] });
    body.text = about;
  };
}

runPage((renderer) => {
  inspect(renderer);
  const screen = renderer.scene.addChild(panel('gold', { width: WIDTH, height: HEIGHT }));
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
    new Label({ x: WIDTH - 28, y: 28, anchorX: 1, fontSize: 20, color: PALETTES.gold }),
  );
  const view = screen.addChild(
    new ClippingNode({ x: 24, y: 74, rect: { width: LIST, height: HEIGHT - 98, radius: 12 } }),
  );
  const list = view.addChild(new Node());
  const counts = Array.from({ length: ROWS }, (_, i) =>
    addRow(list, GOODS[i % GOODS.length], i * ROW),
  );
  const details = screen.addChild(new Node({ x: LIST + 40, y: 74 }));
  const show = addDetails(details);
  show(GOODS[1]);
  const hint = 'Scroll through 200 rows, and point at one. Only the text in view is ever drawn.';
  screen.addChild(
    new Label({
      text: hint,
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

  const { canvas } = renderer;
  canvas.addEventListener(
    'wheel',
    ({ deltaY }) =>
      (list.y = Math.max(view.rect.height - ROWS * ROW, Math.min(0, list.y - deltaY))),
    { passive: true },
  );
  canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
    const { x, y } = view.toLocal(offsetX, offsetY);
    if (x >= 0 && x < LIST && y >= 0 && y < view.rect.height)
      show(GOODS[Math.floor((y - list.y) / ROW) % GOODS.length]);
  });
  document
    .querySelector('#blur')
    .addEventListener(
      'change',
      ({ target }) => (details.filters = target.checked ? [new BlurFilter()] : null),
    );
  layOut(renderer, ({ x, width, height }) => {
    const room = width - (width > 800 ? 300 : 0);
    screen.scale = Math.min(room / (WIDTH + 20), height / (HEIGHT + 20));
    Object.assign(screen, {
      x: x + (room - WIDTH * screen.scale) / 2,
      y: (height - HEIGHT * screen.scale) / 2,
    });
  });
  showCounts(renderer);
});
