// Puts the frames of an Aseprite sheet back on the timelines of the sprites that they came from.
// Tags and slices count along those timelines, whatever part of them was exported, and only the
// frames' names tell which part that was. The number in a name counts from the first frame that was
// asked for, and counts the frames that Ignore Empty left out.
import {
  findLayers,
  findRuns,
  hasDefaultEnding,
  type NamedFrame,
  type Run,
  type Tag,
  tagFinder,
} from './aseprite-names.js';
import { shareOut } from './share-out.js';

/** Positions in the file, by timeline number. */
export type Cels = Map<number, number>;

export interface Sprite {
  title: string;
  /** By name. There is one, named '', unless layers were exported apart. */
  layers: Map<string, Cels>;
  /** Those that were exported. */
  tags: Set<Tag>;
}

/** A run of one sprite's layer. */
interface Strip extends Run {
  title: string;
  layer: string;
  /** The tags that its name may mean. */
  named: Tag[];
}

const NAME_THE_TAGS =
  'Export it with {title}, {tag} and {tagframe} in Item Filename (--filename-format)';

const lengthOf = ({ from, to }: Tag): number => to - from + 1;
const most = (numbers: number[]): number => numbers.reduce((a, b) => Math.max(a, b), -1);
const lastOf = ({ layers }: Sprite): number =>
  most([...layers.values()].flatMap((cels) => [...cels.keys()]));

/** Aseprite keeps a sprite's tags sorted, with an outer one before those inside it. */
const mayFollow = (tag: Tag, previous: Tag): boolean =>
  tag.from > previous.from || (tag.from === previous.from && tag.to <= previous.to);

function newSprite(title: string): Sprite {
  return { title, layers: new Map(), tags: new Set() };
}

function place(sprite: Sprite, { layer, numbers, positions }: Strip, offset: number): void {
  const cels = sprite.layers.get(layer) ?? new Map<number, number>();
  sprite.layers.set(layer, cels);
  // Split Tags exports a frame once for each of its tags. The copies are alike.
  numbers.forEach(
    (number, i) => cels.has(number + offset) || cels.set(number + offset, positions[i]!),
  );
}

/** One whole sprite, whose timeline numbers are its positions. */
export function wholeSprite(positions: number[], tags: Tag[]): Sprite {
  return { title: '', layers: new Map([['', new Map(positions.entries())]]), tags: new Set(tags) };
}

/** What a tag or a slice is called in each layer. The first layer's also has the plain name. */
export function layerNames({ layers }: Sprite, name: string): [Cels, string[]][] {
  return [...layers].map(([layer, cels], i) => [
    cels,
    [...(i === 0 ? [name] : []), ...(layers.size > 1 ? [`${name} (${layer})`] : [])],
  ]);
}

/** Whether the names' tags are just those that a whole export of one sprite would give. */
function namesAgreeWithPositions(strips: Strip[], tags: Tag[]): boolean {
  const named = strips.flatMap((strip) => strip.positions.map(() => strip.named));
  const holds = (tag: Tag, at: number): boolean => tag.from <= at && at <= tag.to;
  return (
    strips.every(({ title, layer }) => title === strips[0]!.title && layer === strips[0]!.layer) &&
    named.every((own, at) => own.length === 0 || own.some((tag) => holds(tag, at))) &&
    tags.every(
      ({ from, to }) => to < named.length && named.slice(from, to + 1).every((own) => own[0]),
    )
  );
}

// What to add to the numbers in the names of a tag's frames, for each way of numbering them.
const NUMBERINGS: ((tag: Tag, strip: Strip) => number)[] = [
  (tag) => tag.from, // {tagframe}, or {frame} where tags are exported apart
  () => 0, // {frame}
  (tag) => tag.from - 1, // {tagframe1}
  () => -1, // {frame1}
  (tag, { numbers }) => tag.from - numbers[0]!,
];

/** The list, cut wherever it is plain that another sprite's tags begin. */
function familiesOf(tags: Tag[]): Map<Tag, Tag[]> {
  const families = new Map<Tag, Tag[]>();
  tags.forEach((tag, i) => {
    const previous = tags[i - 1];
    const isSame = previous?.from === tag.from && previous.to === tag.to;
    const family = previous && mayFollow(tag, previous) && !isSame ? families.get(previous)! : [];
    family.push(tag);
    families.set(tag, family);
  });
  return families;
}

/** For strips that name their tags. Null if their numbers show that the names mean something else. */
function placeByTag(strips: Strip[], families: Map<Tag, Tag[]>): Sprite[] | null {
  const fitting = (strip: Strip, offsetOf: (typeof NUMBERINGS)[0]): Tag[] =>
    strip.named.filter((tag) => {
      const offset = offsetOf(tag, strip);
      return strip.numbers[0]! + offset >= tag.from && strip.numbers.at(-1)! + offset <= tag.to;
    });
  const offsetOf = NUMBERINGS.find((one) => strips.every((strip) => fitting(strip, one)[0]));
  if (!offsetOf) return null;

  // By the first tag of the family, and then by title.
  const sprites = new Map<Tag, Map<string, Sprite>>();
  const taken = new Map<Tag, Set<string>>();
  for (const strip of strips) {
    // Of tags that share a name, it is the first that has no such frame yet.
    const keyIn = (tag: Tag): string =>
      `${strip.numbers[0]! + offsetOf(tag, strip)} ${strip.layer}`;
    const titlesOf = (tag: Tag): Map<string, Sprite> | undefined =>
      sprites.get(families.get(tag)![0]!);
    const choices = fitting(strip, offsetOf);
    const own = choices.filter((one) => titlesOf(one)?.has(strip.title) ?? true);
    const tag = own.find((one) => !taken.get(one)?.has(keyIn(one))) ?? own[0] ?? choices[0]!;
    taken.set(tag, (taken.get(tag) ?? new Set<string>()).add(keyIn(tag)));

    const titled = titlesOf(tag) ?? new Map<string, Sprite>();
    const sprite = titled.get(strip.title) ?? newSprite(strip.title);
    sprites.set(families.get(tag)![0]!, titled.set(strip.title, sprite));
    sprite.tags.add(tag);
    place(sprite, strip, offsetOf(tag, strip));
  }
  // A name holds one tag, but the frames may make up others, inside or around it.
  return [...sprites].flatMap(([head, titled]) =>
    [...titled.values()].map((sprite) => {
      const own = [...sprite.tags];
      const has = (at: number): boolean => own.some(({ from, to }) => from <= at && at <= to);
      for (const tag of families.get(head)!) {
        if (!taken.has(tag) && has(tag.from) && has(tag.to)) sprite.tags.add(tag);
      }
      return sprite;
    }),
  );
}

/** Split Tags, with no tag in the names, gives a strip for each tag and layer in turn. */
function nameSplitTags(strips: Strip[], tags: Tag[]): void {
  const layers = strips.length / tags.length;
  const tagOf = (i: number): Tag => tags[Math.floor(i / layers)]!;
  const isSplit =
    tags.length > 1 &&
    new Set(strips.map(({ layer }) => layer)).size === layers &&
    strips.every(({ numbers }, i) => numbers.length === lengthOf(tagOf(i)));
  if (isSplit) strips.forEach((strip, i) => (strip.named = [tagOf(i)]));
}

/** Frames that were renamed look like many short sprites, but one list of tags runs across them. */
function tagsSpanStrips(strips: Strip[], tags: Tag[]): boolean {
  const end = most(tags.map(({ to }) => to));
  return (
    strips.every(({ layer, numbers }) => !layer && numbers.length <= end) &&
    end < strips.reduce((count, { numbers }) => count + numbers.length, 0) &&
    tags.every((tag, i) => i === 0 || mayFollow(tag, tags[i - 1]!))
  );
}

/** For strips that name no tag. A layer that comes again begins another sprite. */
function placeByNumber(strips: Strip[], offset: number): Sprite[] {
  const sprites: Sprite[] = [];
  for (const strip of strips) {
    const last = sprites.at(-1);
    if (last?.title !== strip.title || last.layers.has(strip.layer)) {
      sprites.push(newSprite(strip.title));
    }
    place(sprites.at(-1)!, strip, offset);
  }
  return sprites;
}

/** The number that the names give to a sprite's first frame: 1 for {frame1}, say. */
function firstNumber(strips: Strip[], tags: Tag[], areDefault: boolean): number {
  const lowest = strips.reduce((low, { numbers }) => Math.min(low, numbers[0]!), Infinity);
  const highest = most(strips.map(({ numbers }) => numbers.at(-1)!));
  const end = most(tags.map(({ to }) => to));
  if (lowest === 0) return 0;
  // Default names count from 0, unless the tags fit just so when they count from 1.
  if (areDefault) return Number(lowest === 1 && highest === end + 1 && tags[0]?.from === 0);
  if (lowest === 1 && highest === end) {
    throw new SyntaxError(
      'its frames are numbered from 1 and are too few for its tags, so Ignore Empty may have left ' +
        `out the first or the last. ${NAME_THE_TAGS}`,
    );
  }
  return lowest === 1 || highest - lowest >= end ? lowest : 0;
}

function rateTags(share: Tag[], last: number): number | null {
  const [tag, previous] = [share.at(-1)!, share.at(-2)];
  if (previous && !mayFollow(tag, previous)) return null;
  const end = most(share.map(({ to }) => to));
  // Its tags usually run from its first frame to its last, and seldom share all their frames.
  if (end > last) return share.some((one) => lengthOf(one) === last + 1) ? -1 : -2;
  const twins = share.filter(
    ({ from, to }, i) => from === share[i - 1]?.from && to === share[i - 1]!.to,
  );
  return (share[0]!.from === 0 && end === last ? 2 : 0) - twins.length / 1024;
}

/** Where a sprite's tags reach past its frames, finds which part of its timeline was exported. */
function findExportedPart(sprite: Sprite): void {
  const [tags, last] = [[...sprite.tags], lastOf(sprite)];
  const missing = most(tags.map(({ to }) => to)) - last;
  if (missing <= 0) return;
  const layers = [...sprite.layers.values()];
  const numbers = new Set(layers.flatMap((cels) => [...cels.keys()]));
  const first = last + 1 - numbers.size;
  const isUnbroken = [...numbers].every((number) => number >= first);
  // The names may hold the timeline's own numbers.
  if (first > 0 && isUnbroken && tags.some(({ from, to }) => from === first && to === last)) return;

  const asLong = tags.filter((tag) => lengthOf(tag) === last + 1);
  const ignoresEmpty = layers.some((cels) => cels.size <= last);
  const mayEndEmpty = tags.every(({ from }) => from <= last)
    ? ignoresEmpty || missing === 1 || tags.length === 1
    : ignoresEmpty && tags.every((tag) => lengthOf(tag) <= last);
  if (mayEndEmpty && asLong.every(({ from }) => from === 0)) return;
  const [only] = asLong;
  if (only && !mayEndEmpty && asLong.every(({ from }) => from === only.from)) {
    for (const [name, cels] of sprite.layers) {
      sprite.layers.set(name, new Map([...cels].map(([at, cel]) => [at + only.from, cel])));
    }
    sprite.tags = new Set(tags.filter(({ from, to }) => from >= only.from && to <= only.to));
    return;
  }
  const readings = asLong.slice(0, 4).map(({ name }) => `the tag "${name}"`);
  if (readings.length === 0) readings.push('a range of frames');
  if (readings.length === 1) readings.push('a timeline whose empty end was left out');
  throw new SyntaxError(
    `its tags count ${last + missing + 1} frames but its frames' names count ${last + 1}, and do ` +
      `not say whether they are ${readings.join(' or ')}. ${NAME_THE_TAGS}`,
  );
}

/**
 * Throws a SyntaxError if the names allow more than one reading. `mayBeMoved` says that the tags of
 * a sheet with one sprite and layer count only the frames that it has.
 */
export function findSprites(
  frames: NamedFrame[],
  tags: Tag[],
  layers: string[],
  mayBeMoved: boolean,
): Sprite[] {
  const families = familiesOf(tags);
  const runs = findRuns(frames, tags);
  const findTags = tagFinder(tags);
  const parts = findLayers(runs, layers, new Set(families.values()).size <= 1);
  const stripsBy = (find: typeof findTags): Strip[] =>
    parts.map(({ layer, rest }, i) => {
      const [named, title] = find(rest);
      return { ...runs[i]!, layer, named, title };
    });

  let strips = stripsBy(findTags);
  const namesTags = strips.some(({ named }) => named[0]);
  const countsPositions = namesTags
    ? namesAgreeWithPositions(strips, tags)
    : mayBeMoved && strips.length === 1 && tags.every(({ to }) => to < frames.length);
  const whole = [
    wholeSprite(
      frames.map(([position]) => position),
      tags,
    ),
  ];
  if (countsPositions) return whole;
  if (!namesTags) nameSplitTags(strips, tags);
  let tagged = placeByTag(
    strips.filter(({ named }) => named[0]),
    families,
  );
  if (!tagged) [strips, tagged] = [stripsBy(tagFinder([])), []];

  // What is left is the untagged frames of those sprites, and other sprites.
  const titled = new Map(tagged.map((sprite) => [sprite.title, sprite]));
  const others: Strip[] = [];
  for (const strip of strips.filter(({ named }) => !named[0])) {
    if (titled.has(strip.title)) place(titled.get(strip.title)!, strip, 0);
    else others.push(strip);
  }
  if (others.length === 0) return tagged;
  const areDefault = frames.every(([, name]) => hasDefaultEnding(name));
  if (tagged.length === 0 && !areDefault && tagsSpanStrips(others, tags)) return whole;
  const placed = new Set(
    tagged.flatMap((sprite) => [...sprite.tags].map((tag) => families.get(tag))),
  );
  const left = tags.filter((tag) => !placed.has(families.get(tag)));
  const sprites = placeByNumber(others, -firstNumber(others, left, areDefault));

  const lasts = new Map(sprites.map((sprite) => [sprite, lastOf(sprite)]));
  const shares = shareOut(left, sprites, (share, sprite) => rateTags(share, lasts.get(sprite)!));
  if (!shares) {
    throw new SyntaxError(
      `it has ${sprites.length} sprites or layers, and does not say which tags are whose. Export ` +
        'it with Layers listed (--list-layers) and {title} in Item Tagname (--tagname-format)',
    );
  }
  sprites.forEach((sprite, i) => {
    sprite.tags = new Set(shares[i]);
    findExportedPart(sprite);
  });
  const startOf = (sprite: Sprite): number => [...[...sprite.layers.values()][0]!.values()][0]!;
  return [...tagged, ...sprites].sort((a, b) => startOf(a) - startOf(b));
}
