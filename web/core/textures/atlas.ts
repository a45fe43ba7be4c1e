import { invalid, show } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import type { Texture } from './texture.js';

/**
 * Named frames that share one or more images. `loadAtlas` creates one.
 *
 * @example
 * const atlas = await loadAtlas('heroes.json');
 * const knight = new Sprite({ texture: atlas.get('knight.png') });
 */
export class Atlas {
  /** The name of every frame, in file order. Aliases work in `get` and are not listed. */
  readonly names: readonly string[];
  /** The frames of each animation or Aseprite tag, in playing order. */
  readonly animations: Readonly<Record<string, readonly Texture[]>>;
  /** For each Aseprite tag that has a Repeat count, that count. */
  readonly repeats: Readonly<Record<string, number>>;
  /** Aseprite's slices, each as a texture with its borders and pivot. */
  readonly slices: Readonly<Record<string, Texture>>;

  readonly #label: string;
  readonly #frames: ReadonlyMap<string, Texture | null>;
  readonly #owned: readonly Texture[];
  #isDestroyed = false;

  /** @internal In `frames`, null marks a name that different frames share. */
  constructor(
    label: string,
    names: readonly string[],
    frames: ReadonlyMap<string, Texture | null>,
    animations: Record<string, readonly Texture[]>,
    repeats: Record<string, number>,
    slices: Record<string, Texture>,
    owned: readonly Texture[],
  ) {
    this.names = Object.freeze(names);
    this.animations = Object.freeze(animations);
    this.repeats = Object.freeze(repeats);
    this.slices = Object.freeze(slices);
    this.#label = label;
    this.#frames = frames;
    this.#owned = owned;
  }

  /** Whether `destroy()` has been called. */
  get destroyed(): boolean {
    return this.#isDestroyed;
  }

  /** Whether there is a frame with this name or alias. */
  has(name: string): boolean {
    return this.#frames.has(name);
  }

  /**
   * The frame with this name or alias, which is the same Texture each time. Throws `UNKNOWN_FRAME`.
   */
  get(name: string): Texture {
    if (typeof name !== 'string') throw invalid("A frame's name", 'a string', name);
    const frame = this.#frames.get(name);
    if (frame) return frame;
    const problem =
      frame === null
        ? `several frames named ${show(name)}. The first is ${show(`${name} (1)`)}, and so on.`
        : `no frame ${show(name)}. ${this.#suggest(name)}`;
    throw new QuadrilleError('UNKNOWN_FRAME', `The atlas ${this.#label} has ${problem}`);
  }

  /** Destroys its frames and the images that it loaded. */
  destroy(): void {
    for (const texture of this.#owned) texture.destroy();
    this.#isDestroyed = true;
  }

  #suggest(name: string): string {
    if (name in this.slices) return 'It has a slice of that name, in its `slices`.';
    const stem = name.toLowerCase().replace(/^.*\/|\.\w+$/g, '');
    const similar = this.names.filter((other) => other.toLowerCase().includes(stem));
    const list = (similar.length > 0 ? similar : this.names).slice(0, 5).map(show).join(', ');
    return `${similar.length > 0 ? 'Similar names' : 'Its names begin'}: ${list || 'none'}.`;
  }
}
