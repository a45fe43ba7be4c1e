import { BOARD, CARD } from './theme.js';

// Phones refuse a canvas of more.
const MAX_PIXELS = 16_000_000;
const MARGIN = 24;

function boundsOf(cards) {
  const [xs, ys] = [cards.map(({ x }) => x), cards.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  const width = Math.max(...xs) + CARD.width + MARGIN - x;
  return { x, y, width, height: Math.max(...ys) + CARD.height + MARGIN - y };
}

/** Downloads a PNG of the part of `content` that has these cards, or with none, of it all. */
export async function exportPicture(renderer, content, cards) {
  const bounds = cards.length > 0 ? boundsOf(cards) : BOARD;
  const scale = Math.min(2, Math.sqrt(MAX_PIXELS / (bounds.width * bounds.height)));
  const picture = await renderer.snapshot(content, { bounds, scale, background: '#f1eef7' });
  const href = URL.createObjectURL(picture);
  Object.assign(document.createElement('a'), { href, download: 'whiteboard.png' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
