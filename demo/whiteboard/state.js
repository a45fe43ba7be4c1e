// All that the whiteboard knows, and every change to it. A card that has not changed stays the same
// object, so React skips it.
import { createContext } from 'react';
import { BOARD, CARD } from './theme.js';

export const Dispatch = createContext(null);

const clamp = (value, most) => Math.max(0, Math.min(value, most));

const placed = (card, x, y) => ({
  ...card,
  x: clamp(x, BOARD.width - CARD.width),
  y: clamp(y, BOARD.height - CARD.height),
});

function changeSelected({ cards, selected }, change) {
  const next = new Map(cards);
  for (const id of selected) next.set(id, change(cards.get(id)));
  return { cards: next };
}

/** Each returns the parts of the state that it changes. */
const ACTIONS = {
  select: (_, { ids }) => ({ selected: new Set(ids), editing: null }),

  toggle({ selected }, { id }) {
    const next = new Set(selected);
    if (!next.delete(id)) next.add(id);
    return { selected: next };
  },

  /** Selects one card, and brings it to the front. */
  pick({ cards }, { id }) {
    const next = new Map(cards);
    next.delete(id);
    return { cards: next.set(id, cards.get(id)), selected: new Set([id]), editing: null };
  },

  move: (state, { x, y }) => changeSelected(state, (card) => placed(card, card.x + x, card.y + y)),

  paint: (state, { color }) => changeSelected(state, (card) => ({ ...card, color })),

  add({ cards, nextId }, { x, y }) {
    const id = String(nextId);
    const blank = { id, text: 'A new idea', icon: 0, color: 0 };
    const card = placed(blank, x - CARD.width / 2, y - CARD.height / 2);
    const selected = new Set([id]);
    return { cards: new Map(cards).set(id, card), selected, editing: id, nextId: nextId + 1 };
  },

  remove: ({ cards, links, selected }) => ({
    cards: new Map([...cards].filter(([id]) => !selected.has(id))),
    links: links.filter(({ from, to }) => !selected.has(from) && !selected.has(to)),
    selected: new Set(),
    editing: null,
  }),

  /** Connects two cards, or parts them if they are connected. */
  link({ links }, { from, to }) {
    const others = links.filter((link) => link.from !== from || link.to !== to);
    return { links: others.length < links.length ? others : [...links, { from, to }] };
  },

  edit: (_, { id }) => ({ editing: id }),

  close: ({ editing }, { id }) => ({ editing: editing === id ? null : editing }),

  write: ({ cards }, { id, text }) => ({
    cards: new Map(cards).set(id, { ...cards.get(id), text }),
  }),

  setSelecting: (_, { isSelecting }) => ({ isSelecting }),
};

export const reduce = (state, action) => ({ ...state, ...ACTIONS[action.type](state, action) });
