// What loadAll() takes, and the type that each such thing becomes.
import type { Texture } from '../core/textures/texture.js';
import type { FileOptions, FileTypes, NamedTypes } from '../host/loading/file-loader.js';
import type { LoadOptions } from '../host/loading/load-options.js';

/**
 * An item for `loadAll`: a URL, an object with options, or a function that passes its options on to
 * a loader.
 */
export type Loadable =
  | string
  | URL
  | ({
      /** The file's URL. */
      src: string | URL;
    } & FileOptions)
  | ((options: LoadOptions) => Promise<unknown>);

/** The extension that stands for each media type of a data URL. */
export interface Inlined {
  'application/json': 'json';
  'image/svg+xml': 'svg';
  'model/gltf+json': 'gltf';
  'model/gltf-binary': 'glb';
}

type Before<Text, Mark extends string> = Text extends `${infer Start}${Mark}${string}`
  ? Start
  : Text;

/** What decides a file's type: its path in lower case, or an extension for a data URL. */
export type PathOf<Address> = Address extends `data:${infer Rest}`
  ? `.${Inlined[Before<Before<Rest, ','>, ';'> & keyof Inlined]}`
  : Address extends string
    ? Lowercase<Before<Before<Address, '?'>, '#'>>
    : never;

/** Those of the extensions that the address ends in. */
export type ExtensionIn<Address, Extension> = Extension extends string
  ? [PathOf<Address>] extends [never]
    ? never
    : PathOf<Address> extends `${string}.${Extension}`
      ? Extension
      : never
  : never;

/** What `Types` has for the address's extension. */
export type ByExtension<Address, Types, Otherwise> = [ExtensionIn<Address, keyof Types>] extends [
  never,
]
  ? Otherwise
  : Types[ExtensionIn<Address, keyof Types> & keyof Types];

/** What a Loadable becomes. A `URL`, or a `string` whose text is not known, is taken for an image. */
export type Loaded<T> = T extends (...given: never[]) => Promise<infer Result>
  ? Result
  : T extends { type: infer Type extends keyof NamedTypes }
    ? NamedTypes[Type]
    : T extends { src: infer Address }
      ? Loaded<Address>
      : ByExtension<T, FileTypes, Texture>;
