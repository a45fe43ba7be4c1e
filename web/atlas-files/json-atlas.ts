// TexturePacker's JSON (hash, array and Phaser's nested form) and Aseprite's, which extends it.
import { addFrame, type AtlasFile, type Layout } from './atlas-file.js';
import type { Field, Pair } from './field.js';

const MAX_SLICES = 10_000;
const MAX_STEPS = 1_000_000;
const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];

const pairOr = (field: Field, x: string, y: string, missing: Pair): Pair =>
  field.exists ? field.pair(x, y) : missing;

/** From the rectangle that stretches, in a source of this size. */
function bordersAround(centre: Field, [width, height]: Pair): number[] {
  if (!centre.exists) return [0, 0, 0, 0];
  const [[x, y], [w, h]] = [centre.pair('x', 'y'), centre.pair('w', 'h')];
  return [x, y, width - x - w, height - y - h].map((border) => Math.max(border, 0));
}

function readLayout(source: Field, scale: number): Layout {
  const origin = source.get('frame').pair('x', 'y');
  const size = source.get('frame').pair('w', 'h');
  const sourceSize = pairOr(source.get('sourceSize'), 'w', 'h', size);
  // TexturePacker writes the first for PixiJS, and the second for Phaser.
  const sides = source.get('borders');
  const borders = sides.exists
    ? [...sides.pair('left', 'top'), ...sides.pair('right', 'bottom')]
    : bordersAround(source.get('scale9Borders'), sourceSize);
  if (Math.min(...borders) < 0) sides.fail('must not be negative');
  return {
    ...{ origin, size, sourceSize, scale, borders },
    rotated: source.get('rotated').flag(),
    trimOffset: pairOr(source.get('spriteSourceSize'), 'x', 'y', [0, 0]),
    pivot: pairOr(source.get('anchor', 'pivot'), 'x', 'y', [0, 0]),
  };
}

// `meta.size` is not read: it is often wrong, and the decoded image knows better.
function readPage(file: AtlasFile, frames: Field, meta: Field): void {
  file.pages.push({ image: meta.get('image').text(''), premultiplied: false });
  const scale = meta.get('scale').number(1);
  if (scale < 1e-6) meta.get('scale').fail('must be above zero');
  if (!frames.exists) frames.fail('is missing');
  for (const source of frames.items()) {
    const layout = readLayout(source, scale);
    const name = frames.isObject ? source.key : source.get('filename').text();
    const duration = source.get('duration').number(0) / 1000;
    if (duration < 0) source.get('duration').fail('must not be negative');
    addFrame(file, source, { ...layout, name, aliases: [], duration });
  }
}

/** Aseprite's tags name frames by position, both ends included. */
function stepsOf(tag: Field, frameCount: number): number[] {
  const [from, to] = tag.pair('from', 'to');
  if (from !== from >>> 0 || to !== to >>> 0 || from > to || to >= frameCount) {
    tag.fail('names frames that the atlas does not have');
  }
  const direction = DIRECTIONS.indexOf(tag.get('direction').text('forward'));
  if (direction < 0) tag.get('direction').fail(`must be one of ${DIRECTIONS.join(', ')}`);
  const steps = Array.from({ length: to - from + 1 }, (_, i) =>
    direction % 2 ? to - i : from + i,
  );
  // The way back leaves out both ends, which a loop would otherwise show twice.
  return direction < 2 ? steps : steps.concat(steps.slice(1, -1).reverse());
}

/**
 * An Aseprite slice is a named rectangle of the frame that its first key names. From each key on,
 * one that covers a whole frame also gives that frame its borders.
 */
function readSlice({ frames, slices }: AtlasFile, slice: Field): void {
  slice
    .get('keys')
    .items()
    .forEach((key, k, keys) => {
      const first = Math.floor(key.get('frame').number(0));
      const [[x, y], size] = [key.get('bounds').pair('x', 'y'), key.get('bounds').pair('w', 'h')];
      // A slice is hidden by an empty key, and may lie in a frame that was not exported.
      if (!frames[first] || Math.min(...size) <= 0) return;
      const borders = bordersAround(key.get('center'), size);
      if (k === 0) {
        const pivot = pairOr(key.get('pivot'), 'x', 'y', [0, 0]).map(
          (at, axis) => at / size[axis]!,
        );
        const name = slice.get('name').text();
        slices.push({
          ...frames[first],
          name,
          borders,
          pivot: pivot as Pair,
          crop: [x, y, ...size],
        });
      }
      const end = keys[k + 1]?.get('frame').number(0) ?? frames.length;
      if (end < first) slice.get('keys').fail('must be in the order of their frames');
      if (!key.get('center').exists || x !== 0 || y !== 0) return;
      for (const frame of frames.slice(first, end)) {
        if (frame.sourceSize.every((side, axis) => side === size[axis])) frame.borders = borders;
      }
    });
}

export function readJsonAtlas(file: AtlasFile, root: Field): void {
  const meta = root.get('meta');
  if (root.get('frames').exists) readPage(file, root.get('frames'), meta);
  else for (const page of root.get('textures').items()) readPage(file, page.get('frames'), page);

  let count = 0;
  const animate = (name: string, steps: (number | string)[]): void => {
    if ((count += steps.length) > MAX_STEPS)
      root.fail(`has more than ${MAX_STEPS} animation steps`);
    file.animations.push({ name, steps });
  };
  const texts = (list: Field): string[] => list.items().map((item) => item.text());
  const lists = root.get('animations');
  for (const list of lists.isObject ? lists.items() : []) animate(list.key, texts(list));
  for (const tag of meta.get('frameTags').items()) {
    animate(tag.get('name').text(), stepsOf(tag, file.frames.length));
  }

  const slices = meta.get('slices').items();
  if (slices.length > MAX_SLICES) meta.get('slices').fail(`has more than ${MAX_SLICES} slices`);
  for (const slice of slices) readSlice(file, slice);
  file.relatedFiles = texts(meta.get('related_multi_packs'));
}
