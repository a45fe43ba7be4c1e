// The list from which a charm is chosen before each night.
import { DrawNode, Label, Node, ScrollView, Sprite } from 'quadrille';
import { atlas } from '../art.js';
import { clamp } from '../maths.js';
import { Screen } from './screen.js';
import { BODY, DIM, DISPLAY, downward, GOLD, INK } from './theme.js';

const [WIDTH, MARGIN, HEADER, ROW] = [368, 16, 104, 72];
const ROW_SHAPE = [0, 0, WIDTH - 2 * MARGIN, ROW - 8, 16];
const MOVES = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

function drawRow({ icon, name, about }) {
  const row = new DrawNode({ accessibleLabel: `${name}. ${about}`, cursor: 'pointer' });
  row.roundRect(...ROW_SHAPE).fill('#ffffff0f');
  row.circle(34, 32, 25).fill(INK);
  row.addChild(new Sprite({ texture: atlas.get(icon), x: 34, y: 32, scale: 0.46 }));
  const text = { ...BODY, x: 70, maxWidth: 256, overflow: 'shrink' };
  row.addChild(new Label({ ...text, text: name, y: 10, fontSize: 17, fontWeight: 700 }));
  row.addChild(new Label({ ...text, text: about, y: 34, fontSize: 14, color: DIM }));
  return row;
}

export class CharmMenu extends Screen {
  #panel = this.addChild(new DrawNode());
  #highlight = new DrawNode()
    .roundRect(1, 1, ROW_SHAPE[2] - 2, ROW_SHAPE[3] - 2, 15)
    .fill({ type: 'linear', x0: 0, y0: 0, x1: WIDTH, y1: 0, stops: ['#ffc14555', '#ff6f9c22'] })
    .stroke({ color: GOLD, width: 2 });
  #list;
  #rows;
  #charms;
  #onChoose;
  #selected = 0;

  constructor(nightName, charms, onChoose) {
    super({ color: `${INK}70` });
    [this.#charms, this.#onChoose] = [charms, this.onceSeen(onChoose)];
    const status = { accessibleRole: 'status', accessibleLabel: `${nightName}. Choose a charm.` };
    const header = this.#panel.addChild(new Node({ x: WIDTH / 2, ...status }));
    const eyebrow = { text: nightName.toUpperCase(), fontSize: 13, fontWeight: 700, color: GOLD };
    header.addChild(new Label({ ...BODY, ...eyebrow, y: 30, anchor: 0.5 }));
    header.addChild(
      new Label({ ...DISPLAY, text: 'Choose a charm', fontSize: 36, y: 64, anchor: 0.5 }),
    );

    const look = { width: WIDTH - MARGIN - 4, thumbColor: `${DIM}88`, accessibleLabel: 'Charms' };
    this.#list = this.#panel.addChild(new ScrollView({ x: MARGIN, y: HEADER, ...look }));
    this.#list.addChild(this.#highlight);
    this.#rows = charms.map((charm, i) => {
      const row = this.#list.addChild(Object.assign(drawRow(charm), { y: i * ROW }));
      row.on('click', () => this.#onChoose(charm));
      row.on('focus', () => this.#reach(i));
      // Not pointerenter, which would undo the arrows as rows scroll under a resting mouse.
      row.on('pointermove', () => this.#select(i));
      return row;
    });
    this.#rows[0].focus();
    // A pointer may have led away from the row that has the focus. The content hears a key before
    // the view would scroll by it.
    this.#list.content.on('keydown', (event) => {
      const isHeldChoice = event.repeat && !(event.key in MOVES);
      if (!isHeldChoice && this.press(event.key)) event.preventDefault();
    });
  }

  layOut({ width, height }) {
    // Half a row shows at the bottom, as a sign that there are more.
    const rows = Math.min(5, Math.floor((height - HEADER - 90) / ROW)) + 0.5;
    const tall = HEADER + rows * ROW + MARGIN;
    this.#list.height = rows * ROW;
    Object.assign(this.#panel, { x: (width - WIDTH) / 2, y: (height - tall) / 2 })
      .clear()
      .roundRect(0, 0, WIDTH, tall, 26)
      .fill(downward(0, tall, ['#35246ef6', '#171139f6']))
      .stroke({ color: downward(0, tall, [GOLD, '#ff6f9c88', '#8f8cff66']), width: 1.5 });
  }

  press(key) {
    const move = MOVES[key];
    if (move)
      this.#rows[this.#reach(clamp(this.#selected + move, 0, this.#rows.length - 1))].focus();
    else if (key === 'Enter' || key === ' ') this.#onChoose(this.#charms[this.#selected]);
    else return false;
    return true;
  }

  #select(index) {
    this.#selected = index;
    this.#highlight.y = index * ROW;
  }

  #reach(index) {
    this.#select(index);
    this.#list.reveal({ x: 0, y: (index - 0.4) * ROW, width: 0, height: 1.7 * ROW });
    return index;
  }
}
