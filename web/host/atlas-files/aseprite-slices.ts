// Aseprite's slices: named rectangles of a sprite, with a key wherever they change on its timeline.
import { layerNames, type Sprite } from './aseprite-timeline.js';
import { type AtlasFile, type AtlasFrame, bordersAround } from './atlas-file.js';
import type { Field, Pair } from './field.js';
import { shareOut } from './share-out.js';

const MAX_SLICES = 10_000;

interface Key {
  /** The timeline numbers between which it holds, the second not included. */
  start: number;
  end: number;
  corner: Pair;
  size: Pair;
  pivot: Pair;
  borders: number[] | null;
}

interface Slice {
  name: string;
  keys: Key[];
}

function readSlice(slice: Field): Slice {
  const fields = slice.get('keys').items();
  const starts = fields.map((key) => Math.floor(key.get('frame').number(0)));
  const keys = fields.map((key, k): Key => {
    const [start, end] = [starts[k]!, starts[k + 1] ?? Infinity];
    if (end < start) slice.get('keys').fail('must be in the order of their frames');
    const [bounds, centre] = [key.get('bounds'), key.get('center')];
    const size = bounds.pair('w', 'h');
    const [x, y] = key.get('pivot').pair('x', 'y', [0, 0]);
    return {
      ...{ start, end, size, corner: bounds.pair('x', 'y'), pivot: [x / size[0], y / size[1]] },
      borders: centre.exists ? bordersAround(centre, size) : null,
    };
  });
  // An empty key hides the slice.
  return { name: slice.get('name').text(), keys: keys.filter(({ size }) => Math.min(...size) > 0) };
}

const covers = ({ corner, size }: Key, { sourceSize }: AtlasFrame): boolean =>
  sourceSize.every((side, axis) => corner[axis] === 0 && side === size[axis]);

/** `frame` is any of the sprite's. */
function rateSlices(share: Slice[], frame: AtlasFrame): number | null {
  const isInside = ({ corner, size }: Key): boolean =>
    frame.sourceSize.every((side, axis) => corner[axis]! + size[axis]! <= side);
  // A sprite seldom has a slice that leaves it, two of one name, or two that cover it.
  const names = new Set(share.map(({ name }) => name));
  const outside = share.filter(({ keys }) => !keys.every(isInside));
  const isCovered = share.some(({ keys }) => keys.some((key) => covers(key, frame)));
  return Number(isCovered) - 2 * outside.length - (share.length - names.size);
}

/**
 * A slice is cut from the first exported frame that shows it. While a nine-slice covers the whole
 * sprite, it also gives the frames their borders.
 */
function cutSlice(file: AtlasFile, { name, keys }: Slice, sprite: Sprite): void {
  for (const [cels, names] of layerNames(sprite, name)) {
    let isCut = false;
    let k = 0;
    for (const at of [...cels.keys()].sort((a, b) => a - b)) {
      while (keys[k] && keys[k]!.end <= at) k++;
      const [key, frame] = [keys[k], file.frames[cels.get(at)!]!];
      if (!key || key.start > at) continue;
      if (key.borders && covers(key, frame)) frame.borders = key.borders;
      if (isCut) continue;
      isCut = true;
      const part = { pivot: key.pivot, crop: [...key.corner, ...key.size] };
      const borders = key.borders ?? [0, 0, 0, 0];
      file.slices.push(...names.map((one) => ({ ...frame, ...part, borders, name: one })));
    }
  }
}

export function readSlices(file: AtlasFile, list: Field, sprites: Sprite[]): void {
  const fields = list.items();
  if (fields.length > MAX_SLICES) list.fail(`has more than ${MAX_SLICES} slices`);
  const frameOf = ({ layers }: Sprite): AtlasFrame => {
    const [cels] = layers.values();
    const [position] = cels!.values();
    return file.frames[position!]!;
  };
  const shares =
    shareOut(fields.map(readSlice), sprites, (share, one) => rateSlices(share, frameOf(one))) ??
    list.fail(
      `does not say which of the sheet's ${sprites.length} sprites each slice is in. Put the ` +
        "sprite's title in each slice's name, or export the sheet without slices",
    );
  sprites.forEach((sprite, i) => shares[i]!.forEach((slice) => cutSlice(file, slice, sprite)));
}
