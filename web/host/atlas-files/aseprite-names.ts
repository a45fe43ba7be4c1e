// What the names of Aseprite's frames say. By default they are
// "{title} ({layer}) #{tag} {frame}.{extension}", less the parts that an export does not split by,
// and the artist may arrange the same parts in any other way.

export interface Tag {
  name: string;
  /** Numbers on its own sprite's timeline, both included. */
  from: number;
  to: number;
}

export type NamedFrame = [position: number, name: string];

/** Frames that follow each other in the file, and whose names differ only by a rising number. */
export interface Run {
  /** The name without that number. */
  stem: string;
  positions: number[];
  numbers: number[];
}

const EXTENSION = /\.(aseprite|ase|png|gif|jpe?g|bmp|webp)$/i;
// Each gives what is before the number, the number, and what is after it.
const LAST_NUMBER = /^(.*\D|)(\d{1,9})(\D*)$/s;
const FIRST_NUMBER = /^(\D*)(\d{1,9})(.*)$/s;
const DEFAULT_NAME = /^(.*) (\d+)\.ase(?:prite)?$/s;
const NO_NUMBER = /^(.*)$/s;
// The name of a lone frame has no number, but its layer's may.
const ENDS_IN_LAYER = /\([^()]*\)$/;

export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether it ends as a default name does, with or without a number. */
export const hasDefaultEnding = (name: string): boolean =>
  /(\D| (0|[1-9]\d*))\.(aseprite|ase|gif)$/.test(name);

function runsBy(pattern: RegExp, frames: NamedFrame[], loneTags: Set<string>): Run[] {
  const runs: Run[] = [];
  for (const [position, fullName] of frames) {
    const name = fullName.replace(EXTENSION, '');
    const isLone =
      (pattern === LAST_NUMBER && ENDS_IN_LAYER.test(name)) || loneTags.has(name.split(' #')[1]!);
    const [, before = name, digits, after = ''] = (!isLone && pattern.exec(name)) || [];
    const stem = `${before} ${after}`.trim();
    const run = runs.at(-1);
    const previous = run?.stem === stem ? run.numbers.at(-1)! : Infinity;
    if (digits ? Number(digits) > previous : previous < Infinity) {
      run!.positions.push(position);
      run!.numbers.push(digits ? Number(digits) : previous + 1);
    } else {
      runs.push({ stem, positions: [position], numbers: [Number(digits ?? 0)] });
    }
  }
  return runs;
}

/** Tools that sort JSON's keys put "hero 10" before "hero 2". Default names can be put back. */
export function inExportOrder(frames: NamedFrame[]): NamedFrame[] {
  const stems = new Map<string, Map<number, NamedFrame>>();
  for (const frame of frames) {
    const [, stem, number] = DEFAULT_NAME.exec(frame[1]) ?? [];
    if (stem === undefined || stems.get(stem)?.has(Number(number))) return frames;
    stems.set(stem, (stems.get(stem) ?? new Map<number, NamedFrame>()).set(Number(number), frame));
  }
  return [...stems.values()].flatMap((own) =>
    [...own].sort(([a], [b]) => a - b).map(([, frame]) => frame),
  );
}

export function findRuns(frames: NamedFrame[], tags: Tag[]): Run[] {
  const loneTags = new Set(tags.filter(({ from, to }) => from === to).map(({ name }) => name));
  const byLast = runsBy(LAST_NUMBER, frames, loneTags);
  // The default names end in the number, whatever digits the title has.
  if (frames.every(([, name]) => DEFAULT_NAME.test(name))) return byLast;
  return [FIRST_NUMBER, NO_NUMBER]
    .map((pattern) => runsBy(pattern, frames, loneTags))
    .reduce((best, runs) => (runs.length < best.length ? runs : best), byLast);
}

/** The layer that a stem names, or '', and what is left of the stem. */
interface Cut {
  layer: string;
  rest: string;
}

/** `known` is the file's list of layers, which the artist may have left out. */
export function findLayers(runs: Run[], known: string[], mayBeOneSprite: boolean): Cut[] {
  const longestFirst = [...known].sort((a, b) => b.length - a.length);
  const cut = (stem: string, layer: string | undefined, written: string): Cut =>
    layer ? { layer, rest: stem.replace(written, ' ') } : { layer: '', rest: stem };
  const bracketed = runs.map(({ stem }) => {
    const layer =
      known.length > 0
        ? longestFirst.find((name) => stem.includes(`(${name})`))
        : / \((.+)\)( #|$)/.exec(stem)?.[1];
    return cut(stem, layer, `(${layer})`);
  });
  if (bracketed.some(({ layer }) => layer)) return bracketed;

  const bare = runs.map(({ stem }) => {
    const layer = longestFirst.find((name) => stem.includes(name));
    return cut(stem, layer, layer!);
  });
  // Artists also name a sprite's only layer after the sprite, or after a tag.
  const areLayers =
    new Set(bare.map(({ layer }) => layer)).size > 1 &&
    bare.every(({ layer, rest }) => layer && (mayBeOneSprite || wordsOf(rest).length > 0));
  return areLayers ? bare : bracketed;
}

/**
 * Makes a function that finds the tags that a stem names, which are several if they share a name,
 * and the title that is left. Words are compared, as a tag's name may hold the title too.
 */
export function tagFinder<T extends Tag>(tags: T[]): (stem: string) => [tags: T[], title: string] {
  const tagWords = tags.map(({ name }) => wordsOf(name));
  return (stem) => {
    const words = wordsOf(stem);
    const [title = '', marked = ''] = stem.split(/ #(.*)/s);
    const required = wordsOf(marked);
    let [found, best] = [[] as T[], 0];
    tags.forEach((tag, i) => {
      const own = tagWords[i]!;
      if (!own.every((word) => words.includes(word))) return;
      if (!required.every((word) => own.includes(word))) return;
      const isExact = marked ? tag.name.endsWith(marked) : own[0] && stem.includes(tag.name);
      const score = own.join('').length + (isExact ? 0.5 : 0);
      if (score > best) [found, best] = [[], score];
      if (score === best && score > 0) found.push(tag);
    });
    if (found.length === 0) return [[], words.join(' ')];
    const inTag = wordsOf(found[0]!.name);
    return [found, (marked ? wordsOf(title) : words.filter((w) => !inTag.includes(w))).join(' ')];
  };
}
