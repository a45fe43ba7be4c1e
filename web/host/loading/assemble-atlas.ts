// Joins atlas files that have been read, and their images, into one Atlas.
import { show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { Atlas } from '../../core/textures/atlas.js';
import type { Texture } from '../../core/textures/texture.js';
import type { AtlasFile, AtlasFrame } from '../atlas-files/atlas-file.js';
import { label } from './download.js';
import { createFrame } from './frames.js';

/** One file of an atlas. A multipack has several. */
export interface Pack extends AtlasFile {
  url: string;
  /** Takes the place of the file's own scale. */
  resolution?: number;
}

export function invalidAtlas(url: string, reason: string, cause?: unknown): QuadrilleError {
  const message = `Could not read the atlas ${label(url)}: ${reason}.`;
  return new QuadrilleError('INVALID_ATLAS', message, { cause });
}

function cutFrame(pack: Pack, frame: AtlasFrame, pages: Texture[], owned: Texture[]): Texture {
  const image = pages[frame.page]!;
  const id = createFrame(image, pack.resolution ? { ...frame, scale: pack.resolution } : frame);
  if (id === 0) {
    throw invalidAtlas(
      pack.url,
      `the frame ${show(frame.name)} reaches outside its image, which is ${image.width} × ` +
        `${image.height}. Export the two together, or pass the right { texture }`,
    );
  }
  const texture = image.$part(id);
  texture.$duration = (!frame.crop && frame.duration) || null;
  owned.push(texture);
  return texture;
}

function cutSlices(pack: Pack, pages: Texture[], owned: Texture[]): [string, Texture][] {
  const uses = new Map<string, number>();
  return pack.slices.map((slice) => [
    uniqueName(slice.name, uses),
    cutFrame(pack, slice, pages, owned),
  ]);
}

/** Aseprite lets tags share a name, and slices too. */
function uniqueName(name: string, uses: Map<string, number>): string {
  const use = (uses.get(name) ?? 0) + 1;
  uses.set(name, use);
  return use === 1 ? name : `${name} (${use})`;
}

function nameFrames(packs: Pack[], frames: Texture[][]): Map<string, Texture | null> {
  const named = new Map<string, Texture | null>();
  const all = packs.flatMap((pack, p) =>
    pack.frames.map(({ name, aliases }, i) => ({ name, aliases, texture: frames[p]![i]! })),
  );
  for (const { name, texture } of all) named.set(name, named.has(name) ? null : texture);
  const uses = new Map<string, number>();
  for (const { name, aliases, texture } of all) {
    for (const alias of aliases) if (!named.has(alias)) named.set(alias, texture);
    if (named.get(name)) continue;
    uses.set(name, (uses.get(name) ?? 0) + 1);
    const numbered = `${name} (${uses.get(name)})`;
    if (!named.has(numbered)) named.set(numbered, texture);
  }
  return named;
}

function listAnimations(
  packs: Pack[],
  frames: Texture[][],
  named: Map<string, Texture | null>,
  cut: (pack: number, frame: AtlasFrame) => Texture,
): Pick<Atlas, 'animations' | 'repeats'> {
  const repeats = Object.create(null) as Record<string, number>;
  const animations = Object.create(null) as Record<string, readonly Texture[]>;
  packs.forEach((pack, p) => {
    const uses = new Map<string, number>();
    for (const { name, steps, repeat } of pack.animations) {
      const list = steps.map((step) => {
        if (typeof step === 'object') return cut(p, step);
        const frame = typeof step === 'number' ? frames[p]![step] : named.get(step);
        if (frame) return frame;
        const count = frame === null ? 'several frames' : 'no frame';
        throw invalidAtlas(
          pack.url,
          `the animation ${show(name)} finds ${count} named ${show(step)}`,
        );
      });
      const key = uniqueName(name, uses);
      if (repeat) repeats[key] = repeat;
      // The files of a multipack either repeat an animation or each hold a part of it.
      const earlier = new Set(animations[key]);
      animations[key] = Object.freeze([
        ...(animations[key] ?? []),
        ...list.filter((frame) => !earlier.has(frame)),
      ]);
    }
  });
  return { animations, repeats };
}

/** `images` has one texture for each page of each pack. Those in `loaded` belong to the atlas. */
export function assembleAtlas(
  packs: Pack[],
  images: Texture[],
  loaded: Texture[],
  origin: object,
): Atlas {
  const owned = [...loaded];
  try {
    const remaining = [...images];
    const pages = packs.map((pack) => remaining.splice(0, pack.pages.length));
    const cut = (p: number, frame: AtlasFrame): Texture =>
      cutFrame(packs[p]!, frame, pages[p]!, owned);
    const frames = packs.map((pack, p) => pack.frames.map((frame) => cut(p, frame)));
    const slices = Object.fromEntries(
      packs.flatMap((pack, p) => cutSlices(pack, pages[p]!, owned)),
    );
    Object.setPrototypeOf(slices, null);
    const named = nameFrames(packs, frames);
    const names = new Set(packs.flatMap((pack) => pack.frames.map((frame) => frame.name)));
    const { animations, repeats } = listAnimations(packs, frames, named, cut);
    // A blank frame has no name, and is known by its step in an animation.
    const note = (frame: Texture | null, place: object): void => {
      if (frame) frame.$origin ??= { type: 'frame', atlas: origin, ...place };
    };
    named.forEach((frame, name) => note(frame, { name }));
    for (const [slice, frame] of Object.entries(slices)) note(frame, { slice });
    for (const [animation, list] of Object.entries(animations)) {
      list.forEach((frame, step) => note(frame, { animation, step }));
    }
    return new Atlas(label(packs[0]!.url), [...names], named, animations, repeats, slices, owned);
  } catch (error) {
    for (const texture of owned) texture.destroy();
    throw error;
  }
}
