import type { SkeletonData, TextureAtlas } from '@esotericsoftware/spine-core';
import { checkText, listNames, show } from '../../core/checks.js';
import { type ErrorCode, QuadrilleError } from '../../core/errors.js';
import type { Texture } from '../../core/textures/texture.js';
import type { BakedClip } from './baking.js';
import type { Rig } from './rigs.js';

/** @internal Where it came from, with whole addresses. */
export interface SpineOrigin {
  url: string;
  atlas: string;
  filter?: 'linear' | 'nearest';
  premultiplied?: boolean;
}

const KINDS = {
  animations: ['animation', 'UNKNOWN_ANIMATION'],
  skins: ['skin', 'UNKNOWN_SKIN'],
  slots: ['slot', 'UNKNOWN_SLOT'],
  bones: ['bone', 'UNKNOWN_BONE'],
} satisfies Record<string, [string, ErrorCode]>;

const namesIn = (list: { name: string }[]): string[] => list.map(({ name }) => name);

/** A skeleton and its atlas, as `loadSpine` returns them. Any number of nodes can share one. */
export class SpineData {
  /** @internal */
  readonly $origin: SpineOrigin;
  /** @internal By skin, animation and frame rate. */
  readonly $clips = new Map<string, BakedClip>();
  /** @internal By skin and animation. */
  readonly $rigs = new Map<string, Rig>();
  /** The Spine runtime's SkeletonData. */
  readonly skeletonData: SkeletonData;
  /** The Spine runtime's TextureAtlas. */
  readonly atlas: TextureAtlas;
  /** The pages of the atlas. */
  readonly textures: readonly Texture[];

  /** @internal */
  constructor(
    origin: SpineOrigin,
    skeletonData: SkeletonData,
    atlas: TextureAtlas,
    textures: Texture[],
  ) {
    if (!textures) throw new QuadrilleError('INVALID_VALUE', 'Make a SpineData with loadSpine().');
    this.$origin = origin;
    this.skeletonData = skeletonData;
    this.atlas = atlas;
    this.textures = Object.freeze(textures);
  }

  /** The names of its animations. */
  get animations(): string[] {
    return namesIn(this.skeletonData.animations);
  }

  /** The names of its skins. */
  get skins(): string[] {
    return namesIn(this.skeletonData.skins);
  }

  /** The names of its slots, in the setup pose's draw order. */
  get slots(): string[] {
    return namesIn(this.skeletonData.slots);
  }

  /** The names of its bones, with parents before their children. */
  get bones(): string[] {
    return namesIn(this.skeletonData.bones);
  }

  /** Whether `destroy()` has been called. */
  get destroyed(): boolean {
    return this.textures.some((texture) => texture.destroyed);
  }

  /** Frees its textures now. Nodes that still use it draw nothing. */
  destroy(): void {
    for (const texture of this.textures) texture.destroy();
    this.$clips.clear();
    this.$rigs.clear();
  }

  /** @internal */
  $find<Kind extends keyof typeof KINDS>(kind: Kind, name: string): SkeletonData[Kind][number] {
    const list: SkeletonData[Kind][number][] = this.skeletonData[kind];
    for (let i = 0; i < list.length; i++) if (list[i]!.name === name) return list[i]!;
    const [noun, code] = KINDS[kind];
    checkText(name, `The name of the ${noun}`);
    const message = `The skeleton has no ${noun} ${show(name)}. ${listNames(namesIn(list), name)}`;
    throw new QuadrilleError(code, message);
  }
}
