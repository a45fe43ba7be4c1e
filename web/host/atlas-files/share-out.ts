// Aseprite lists the tags of all a sheet's sprites as one list, in the order of the sprites, and
// does not mark where each sprite's end. It does the same with slices.
import { wordsOf } from './aseprite-names.js';

// Past this many comparisons the list is taken to be ambiguous, which it then all but surely is.
const MAX_WORK = 2e7;

/** Where each item's name holds the title of a sprite, in the sprites' order. */
function shareByTitle<Item extends { name: string }>(
  items: Item[],
  titles: string[],
): Item[][] | null {
  const titleWords = titles.map(wordsOf);
  const shares = titles.map((): Item[] => []);
  let previous = 0;
  for (const item of items) {
    const words = wordsOf(item.name);
    const scores = titleWords.map((own) =>
      own.every((word) => words.includes(word)) ? own.length : 0,
    );
    const best = scores.reduce((a, b) => Math.max(a, b));
    const owner = scores.indexOf(best);
    if (best === 0 || owner !== scores.lastIndexOf(best) || owner < previous) return null;
    shares[(previous = owner)]!.push(item);
  }
  return shares;
}

/**
 * Cuts the list into one share for each sprite, or gives null if no one way is best. `rate` says
 * how well a share suits a sprite, and gives null if neither it nor any longer one can be its.
 */
export function shareOut<Item extends { name: string }, Sprite extends { title: string }>(
  items: Item[],
  sprites: Sprite[],
  rate: (share: Item[], sprite: Sprite) => number | null,
): Item[][] | null {
  if (sprites.length === 1 || items.length === 0) return sprites.map(() => items);
  if (items.length * sprites.length > MAX_WORK) return null;
  const titles = sprites.map(({ title }) => title);
  const byTitle = shareByTitle(items, titles);
  if (byTitle) return byTitle;

  interface Way {
    score: number;
    isTied: boolean;
    start: number;
    before?: Way;
  }
  // By how many items the sprites so far have taken.
  let ways = new Map<number, Way>([[0, { score: 0, isTied: false, start: 0 }]]);
  let work = 0;
  for (const sprite of sprites) {
    const next = new Map<number, Way>();
    for (const [start, before] of ways) {
      for (let end = start; end <= items.length; end++) {
        if ((work += end - start + 1) > MAX_WORK) return null;
        const gain = end > start ? rate(items.slice(start, end), sprite) : 0;
        if (gain === null) break;
        const [score, rival] = [before.score + gain, next.get(end)];
        if (rival?.score === score) rival.isTied = true;
        else if (!rival || score > rival.score) next.set(end, { ...before, score, start, before });
      }
    }
    ways = next;
  }
  let way = ways.get(items.length);
  if (!way || way.isTied) return null;
  const shares: Item[][] = [];
  for (let end = items.length; way.before; end = way.start, way = way.before) {
    shares.push(items.slice(way.start, end));
  }
  return shares.reverse();
}
