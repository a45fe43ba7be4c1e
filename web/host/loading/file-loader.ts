// How a kind of node tells loadAll() of its files. Its load.ts exports `extensions` and `loadFile`,
// which the build gathers into a list of these.
import type { Atlas } from '../../core/textures/atlas.js';
import type { TextureOptions } from '../../core/textures/images.js';
import type { Job } from './load-options.js';

/** @internal */
export interface FileLoader {
  /** Without their dots. */
  extensions: readonly string[];
  /** Missing in a build that lacks the kind. */
  loadFile?: (url: string | URL, given: TextureOptions, job: Job) => Promise<unknown>;
}

/** What loadAll() gives for each extension. A kind adds its own, by declaration merging. */
export interface FileTypes {
  json: Atlas;
  plist: Atlas;
}
