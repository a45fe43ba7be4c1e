// What Aseprite adds to TexturePacker's JSON: tags, slices, and its own ways to pad and split.
import { inExportOrder, type NamedFrame, type Tag } from './aseprite-names.js';
import { readSlices } from './aseprite-slices.js';
import {
  type Cels,
  findSprites,
  layerNames,
  type Sprite,
  wholeSprite,
} from './aseprite-timeline.js';
import { addAnimation, type AtlasFile, type AtlasFrame } from './atlas-file.js';
import type { Field, Pair } from './field.js';

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];
// An Aseprite sprite has at most 65,535 frames.
const MAX_FRAME_NUMBER = 100_000;
// Frames are compared with tags, layers and slices, so the product of their counts is bounded.
const MAX_PAIRS = 5e7;
// These versions moved the tags to allow for the frames that Ignore Empty left out.
const MOVES_TAGS = /^1\.2\.(1[4-9]|2\d|3[0-3])\b/;

interface PlayedTag extends Tag {
  /** A place in DIRECTIONS. */
  direction: number;
  repeat: number;
}

function readTag(tag: Field, limit: number): PlayedTag {
  const [from, to] = tag.pair('from', 'to');
  // A tag that was moved ends before it begins if all its frames were empty.
  if (from !== from >>> 0 || !Number.isInteger(to) || to < from - 1 || to >= limit) {
    tag.fail('names frames that the atlas does not have');
  }
  const direction = DIRECTIONS.indexOf(tag.get('direction').text('forward'));
  if (direction < 0) tag.get('direction').fail(`must be one of ${DIRECTIONS.join(', ')}`);
  return { name: tag.get('name').text(), from, to, direction, repeat: tag.get('repeat').number(0) };
}

/** Inner Padding is counted in a frame's rectangle, but not in its trimmed size. */
function removePadding(frame: AtlasFrame, source: Field): void {
  const size = source.get('spriteSourceSize').pair('w', 'h', frame.size);
  const padding = (frame.size[0] - size[0]) / 2;
  if (padding <= 0 || frame.size[1] - size[1] !== 2 * padding) return;
  frame.origin = frame.origin.map((at) => at + padding) as Pair;
  frame.size = size;
}

/** Their names, less any {duration}, which could pass for a frame's number. */
function namesOf(frames: AtlasFrame[]): string[] {
  const without = frames.map(({ name, duration }) =>
    name.replace(new RegExp(`(?<!\\d)${Math.round(1000 * duration)}(?!\\d)`), ''),
  );
  const names = frames.map(({ name }) => name);
  return without.every((name, i) => name !== names[i]) ? without : names;
}

/**
 * Split Grid cuts each frame into cells, and writes a cell's place as its trim. Gives the position
 * and name of each cell's frames. Any other sheet is one cell.
 */
function separateCells(frames: AtlasFrame[]): NamedFrame[][] {
  const cells = new Map<string, NamedFrame[]>();
  const names = namesOf(frames);
  frames.forEach((frame, position) => {
    const isUntrimmed = frame.size.every((side, axis) => side === frame.sourceSize[axis]);
    const key = (isUntrimmed ? frame.trimOffset : [0, 0]).join();
    if (isUntrimmed) frame.trimOffset = [0, 0];
    if (!cells.has(key)) cells.set(key, []);
    cells.get(key)!.push([position, names[position]!]);
  });
  return [...cells.values()].map(inExportOrder);
}

function stepsOf(
  { frames }: AtlasFile,
  { from, to, direction }: PlayedTag,
  sprite: Sprite,
  cels: Cels,
): (number | AtlasFrame)[] {
  const layers = [...sprite.layers.values()];
  const steps: (number | AtlasFrame)[] = [];
  for (let at = from; at <= to; at++) {
    const position = (cels.has(at) ? cels : layers.find((other) => other.has(at)))?.get(at);
    if (position === undefined) continue;
    // Where only this layer is empty, it waits for as long as the others show that frame.
    steps.push(cels.has(at) ? position : { ...frames[position]!, size: [0, 0] });
  }
  if (direction % 2) steps.reverse();
  // The way back leaves out both ends, which a loop would otherwise show twice.
  return direction < 2 ? steps : steps.concat(steps.slice(1, -1).reverse());
}

/** Other tools write tags and slices too, and count frames by their position in the file. */
export function readAseprite(file: AtlasFile, root: Field): void {
  const [meta, { frames }] = [root.get('meta'), file];
  const isAseprite =
    /aseprite|libresprite/i.test(String(meta.get('app').value)) ||
    /\.ase(prite)?$/.test(frames[0]?.name ?? '');
  const limit = isAseprite ? MAX_FRAME_NUMBER : frames.length;
  const tags = meta
    .get('frameTags')
    .items()
    .map((tag) => readTag(tag, limit));
  let sprites = [wholeSprite([...frames.keys()], tags)];
  const layers = isAseprite ? meta.get('layers').items() : [];
  const listed = tags.length + meta.get('slices').items().length;
  const span = tags.reduce((end, { to }) => Math.max(end, to), frames.length);
  if (listed > 0 && (listed + layers.length) * span > MAX_PAIRS) {
    meta.fail(`has too many tags, layers and slices for ${span} frames. Split the sheet`);
  }

  if (isAseprite) {
    const sources = root.get('frames').items();
    sources.forEach((source, i) => removePadding(frames[i]!, source));
    const cells = separateCells(frames);
    const names = layers.map((layer) => layer.get('name').text(''));
    const mayBeMoved = MOVES_TAGS.test(String(meta.get('version').value));
    if (listed > 0) sprites = cells.flatMap((cell) => findSprites(cell, tags, names, mayBeMoved));
    // A slice is placed on the whole canvas, which Split Grid does not keep.
    if (cells.length === 1) readSlices(file, meta.get('slices'), sprites);
  } else if (frames.length > 0) {
    readSlices(file, meta.get('slices'), sprites);
  }

  for (const tag of tags) {
    for (const sprite of sprites.filter((one) => one.tags.has(tag))) {
      for (const [cels, names] of layerNames(sprite, tag.name)) {
        const steps = stepsOf(file, tag, sprite, cels);
        for (const name of steps.length > 0 ? names : []) {
          addAnimation(file, root, { name, steps, repeat: tag.repeat });
        }
      }
    }
  }
}
