// The two forms of manifest, and the names and types that each gives.
import type { Atlas } from '../../core/textures/atlas.js';
import type { Texture } from '../../core/textures/texture.js';
import type {
  FileOptions,
  FileType,
  FileTypes,
  NamedTypes,
} from '../../host/loading/file-loader.js';
import type { LoadOptions } from '../../host/loading/load-options.js';
import type { ByExtension, ExtensionIn, Loaded } from '../loadable.js';
import type { ImageFormat } from './sources.js';

/**
 * One file that an asset can be loaded from. Use the object if the file's name does not show its
 * resolution or format.
 */
export type AssetSource =
  | string
  | URL
  | {
      /** The file's URL. */
      src: string | URL;
      /** The file's pixels per scene unit. By default, the `@2x` in its name, or 1. */
      resolution?: number;
      /** Such as `'webp'`. By default, from the file's extension. */
      format?: string;
      /** The file's weight in the progress, as AssetPack writes it. */
      progressSize?: number;
    };

/** A loader of your own. It should pass `options` on to any loader that it calls. */
export type AssetLoader<T = unknown> = (
  url: string,
  options: LoadOptions,
  about: {
    /** The resolution of the source that was chosen: 2 for `hero@2x.png`. */
    resolution: number;
    /** Returns the URL that was chosen for another asset. */
    urlOf: (name: string) => string;
  },
) => Promise<T>;

type Sources = AssetSource | readonly AssetSource[];

/**
 * One asset in a manifest: a URL, an array of sources to choose from, an object with options, or a
 * function that calls a loader.
 */
export type AssetEntry =
  | string
  | URL
  | readonly AssetSource[]
  | ({
      /** A URL, or an array of sources to choose from. Braces expand, as in `'sky{,@2x}.png'`. */
      src: Sources;
      /** A loader to use in place of the one that the extension selects. */
      load?: AssetLoader;
    } & FileOptions)
  | ((options: LoadOptions) => Promise<unknown>);

/** An object of bundles by name, each of which is an object of assets by name. */
export type AssetManifest = Record<string, Record<string, AssetEntry>>;

/** The manifest that PixiJS's AssetPack writes. */
export interface AssetPackManifest {
  /** The groups of assets that are loaded and unloaded together. */
  bundles: readonly {
    /** The name to pass to `load` and `unload`. */
    name: string;
    /** The bundle's assets, as an array or by name. */
    assets:
      | readonly {
          /** The names that `get` accepts for this asset. */
          alias?: string | readonly string[];
          /** A URL, or an array of sources to choose from. */
          src: Sources;
          /** PixiJS's options, such as `scaleMode` and `resolution`. */
          data?: object;
        }[]
      | Record<
          string,
          | Sources
          | {
              /** A URL, or an array of sources to choose from. */
              src: Sources;
              /** PixiJS's options, such as `scaleMode` and `resolution`. */
              data?: object;
            }
        >;
  }[];
}

/** By an asset's name, or by an extension with its dot. */
export type AssetLoaders = Record<string, AssetLoader>;

export type NoLoaders = Record<never, never>;

type Each<T> = T extends readonly (infer Item)[] ? Item : T;

type AddressIn<T> = T extends { src: infer Inner }
  ? AddressIn<Inner>
  : T extends readonly (infer Item)[]
    ? AddressIn<Item>
    : T;

type ByDottedKey<Loaders> = {
  [Key in keyof Loaders as Key extends `.${infer Extension}` ? Extension : never]: Loaded<
    Loaders[Key]
  >;
};

type ByName<Names, Loaders, Otherwise> = [Extract<keyof Loaders, Names>] extends [never]
  ? Otherwise
  : Loaded<Loaders[Extract<keyof Loaders, Names>]>;

type FromAddress<Address, Loaders> = Address extends unknown
  ? ByExtension<Address, ByDottedKey<Loaders>, Loaded<Address>>
  : never;

type OwnValue<Name, Entry, Loaders> = Entry extends (...given: never[]) => unknown
  ? Loaded<Entry>
  : Entry extends { load: infer Load }
    ? Loaded<Load>
    : ByName<
        Name,
        Loaders,
        Entry extends { type: FileType } ? Loaded<Entry> : FromAddress<AddressIn<Entry>, Loaders>
      >;

/** Other JSON is known only by its contents. */
type PackedTypes = Omit<FileTypes, 'json'> &
  Record<ImageFormat, Texture> & { json: unknown; xml: NamedTypes['fnt' & keyof NamedTypes] };

type PackedFile<Address, Entry> = string extends Address
  ? unknown
  : Entry extends { data: { tags: { tps: true } } }
    ? Atlas
    : [ExtensionIn<Address, `${ImageFormat}.json`>] extends [never]
      ? Address extends `${string}.{${string}${ImageFormat}${string}}`
        ? Texture
        : ByExtension<Address, PackedTypes, Blob>
      : Atlas;

/** The pages of a font and the compressed forms of a picture are listed too, and never picked. */
type Picked<Address> = [Extract<Address, `${string}.fnt`>] extends [never]
  ? Exclude<Address, `${string}.${'ktx' | 'ktx2' | 'dds' | 'basis'}`>
  : Extract<Address, `${string}.fnt`>;

type PackedValue<Names, Entry, Loaders, Address = Picked<AddressIn<Entry>>> = string extends Names
  ? unknown
  : ByName<
      Names,
      Loaders,
      Address extends unknown
        ? ByExtension<Address, ByDottedKey<Loaders>, PackedFile<Address, Entry>>
        : never
    >;

type AliasOf<Entry> = string &
  (Entry extends { alias: infer Alias } ? Each<Alias> : AddressIn<Entry>);

type PackedBundle<List, Loaders> = List extends readonly (infer Entry)[]
  ? { [One in Entry as AliasOf<One>]: PackedValue<AliasOf<One>, One, Loaders> }
  : { -readonly [Name in keyof List]: PackedValue<Name, List[Name], Loaders> };

/** For each bundle, an object of what its assets become. */
export type Contents<Manifest, Loaders> = Manifest extends AssetPackManifest
  ? string extends Manifest['bundles'][number]['name']
    ? Record<string, Record<string, unknown>>
    : {
        [Bundle in Manifest['bundles'][number] as Bundle['name']]: PackedBundle<
          Bundle['assets'],
          Loaders
        >;
      }
  : {
      -readonly [Bundle in keyof Manifest]: {
        -readonly [Name in keyof Manifest[Bundle]]: OwnValue<Name, Manifest[Bundle][Name], Loaders>;
      };
    };

/** The names in any of these bundles. */
export type NameIn<Bundles> = Bundles extends unknown ? keyof Bundles & string : never;

/** What the name is in those of the bundles that have it. */
export type ValueIn<Bundles, Name> = Bundles extends unknown
  ? Bundles[Name & keyof Bundles]
  : never;
