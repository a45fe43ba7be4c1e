// What the board starts with: the plans for a week's festival, in 49 areas of 49 cards.
import { COLORS } from './theme.js';
import { seeded } from '../page.js';

const SIDE = 7;
const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const PLACES = ['Ballroom', 'Harbour', 'Market', 'Orchard', 'Bandstand', 'Old mill', 'Meadow'];
const VERBS = ['Book', 'Find', 'Check', 'Price', 'Move', 'Borrow', 'Count', 'Greet'];
const THINGS = ['the fiddlers', 'lanterns', 'a marquee', 'the caller', 'benches', 'the ferry'];
const NOTES = [
  'We need *twelve* by noon, and _two spare_.',
  'Ask *the office* first. It has the keys.',
  'The budget is ~400~ *650*, so choose well.',
  '_Only if it stays dry._ Decide at *dawn*.',
  'Last year’s were ~fine~ *far too small*.',
  'It starts at *7:30*, after the _second reel_.',
];
const TAGS = ['#urgent', '#music', '#crew', '#idea', '#money', '#done 🎉'];

export const AREAS = PLACES.flatMap((place, row) =>
  DAYS.map((day, column) => ({
    title: `${place} · ${day}`,
    x: 200 + column * 2020,
    y: 260 + row * 1300,
    width: 1880,
    height: 1100,
  })),
);

export function planFestival() {
  const random = seeded(5);
  const below = (count) => Math.floor(random() * count);
  const any = (list) => list[below(list.length)];
  const cards = new Map();
  const links = [];
  for (const area of AREAS) {
    const usual = below(COLORS.length);
    for (let i = 0; i < SIDE * SIDE; i++) {
      const [column, row] = [i % SIDE, Math.floor(i / SIDE)];
      const id = String(cards.size);
      cards.set(id, {
        id,
        x: area.x + 36 + column * 264 + below(20),
        y: area.y + 30 + row * 152 + below(16),
        text: `${any(VERBS)} ${any(THINGS)}\n${any(NOTES)}\n${any(TAGS)}`,
        icon: below(6),
        color: random() < 0.6 ? usual : below(COLORS.length),
      });
      // From the card on its left, or the one above that.
      const back = row > 0 && random() < 0.25 ? SIDE + 1 : 1;
      if (column > 0 && random() < 0.6) links.push({ from: String(id - back), to: id });
    }
  }
  const selected = new Set();
  return { cards, links, selected, editing: null, isSelecting: false, nextId: cards.size };
}
