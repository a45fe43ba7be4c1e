// How a kind of node tells loadAll() of its files. Its load.ts exports `extensions` and `loadFile`,
// which the build gathers into a list of these.
import type { Atlas } from '../../core/textures/atlas.js';
import type { Texture } from '../../core/textures/texture.js';
import type { LoadAtlasOptions } from './load-atlas.js';
import type { Job, LoadOptions } from './load-options.js';
import type { LoadTextureOptions } from './load-texture.js';

/** @internal */
export interface FileLoader {
  /** Without their dots. */
  extensions: readonly string[];
  /**
   * Missing in a build that lacks the kind. `given` is for every file, so it takes what applies.
   * `job` also has this file's own options, and goes to the loader whole.
   */
  loadFile?: (url: string | URL, given: LoadTextureOptions, job: Job) => Promise<unknown>;
}

/** What loadAll() gives for each extension. A kind adds its own, by declaration merging. */
export interface FileTypes {
  json: Atlas;
  plist: Atlas;
}

/** The options that one file can have in `loadAll` or a manifest. */
export interface FileOptions extends Omit<LoadAtlasOptions, keyof LoadOptions> {
  /** Selects the loader, in place of the URL's extension. */
  type?: FileType;
}

/** What each `type` gives. A kind's types are its extensions. */
export interface NamedTypes extends Omit<FileTypes, 'json' | 'plist'> {
  image: Texture;
  atlas: Atlas;
  json: unknown;
  blob: Blob;
}

/** What a file can be declared to be in `loadAll` or a manifest, such as `'atlas'` or `'json'`. */
export type FileType = keyof NamedTypes;
