// Decides how each asset of a manifest is loaded. Assets that would load alike get the same key.
import { isPlainObject } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Job } from '../../host/loading/load-options.js';
import type { LoadTextureOptions } from '../../host/loading/load-texture.js';
import { loaderOf } from '../file-types.js';
import type { AssetLoader } from './asset-types.js';
import { describeAsset, type Listed, type ListedFile } from './manifest.js';
import { type Preferences, rankSources, type Source } from './sources.js';
import { Turns } from './turns.js';

/** @internal */
export interface Plan {
  key: string;
  /** The one that was picked. A function has none. */
  source?: Source;
  load: (job: Job) => Promise<unknown>;
}

/** @internal */
export interface Settings extends Preferences {
  /** For every file that they apply to. */
  shared: LoadTextureOptions;
  loaders: Map<string, AssetLoader>;
  urlOf: (name: string) => string;
}

/** Only decoding one shows whether a browser reads AVIF. Every browser reads the other formats. */
async function loadBest(
  ranked: Source[],
  load: (source: Source) => Promise<unknown>,
): Promise<unknown> {
  try {
    return await load(ranked[0]!);
  } catch (error) {
    const isUnread = error instanceof QuadrilleError && error.code === 'INVALID_IMAGE';
    const next = ranked.find(({ format }) => format !== 'avif');
    if (!isUnread || !next || next === ranked[0]) throw error;
    return load(next);
  }
}

/** @internal */
export class Planner {
  readonly #identities = new Map<unknown, number>();
  readonly #turns = new Turns();

  constructor(private readonly settings: Settings) {}

  plan({ names, entry }: Listed): Plan {
    if (typeof entry === 'function') return { key: this.#keyOf(entry), load: entry };
    const { shared, urlOf } = this.settings;
    const { own, hints, typeOf } = entry;
    const ranked = rankSources(entry.sources, this.settings);
    const source = ranked[0]!;
    const resolution = hints?.resolution ?? source.resolution;
    const custom = this.#customLoader(names, entry, source);
    const given = { ...shared, ...hints, resolution };
    const how = custom ?? typeOf(source.extension);
    // An atlas has a scale of its own, and for anything else no resolution is the same as 1.
    const scale = how === 'atlas' ? resolution : (resolution ?? 1);
    const key = this.#keyOf([source.url, how, { ...given, resolution: scale, ...own }]);

    const loadSource = ({ url, extension }: Source, job: Job): Promise<unknown> => {
      if (custom) return custom(url, { ...own, ...job }, { resolution: resolution ?? 1, urlOf });
      const type = typeOf(extension);
      const load = typeof type === 'string' ? loaderOf(type, describeAsset(names[0]!)) : type;
      // A program's loader takes no turn, since it may wait for other assets that need one.
      return this.#turns.take(() => load(url, given, { ...own, ...job }));
    };
    return { key, source, load: (job) => loadBest(ranked, (each) => loadSource(each, job)) };
  }

  #customLoader(names: string[], entry: ListedFile, source: Source): AssetLoader | undefined {
    const { loaders } = this.settings;
    const keys = entry.isTyped ? names : [...names, `.${source.extension}`];
    return entry.load ?? keys.map((key) => loaders.get(key)).find(Boolean);
  }

  /** Plain data counts by its contents, in any order, and anything else by its identity. */
  #keyOf(parts: unknown): string {
    const identities = this.#identities;
    return JSON.stringify(parts, (_, value: unknown) => {
      if (isPlainObject(value)) {
        const names = Object.keys(value).sort();
        return Object.fromEntries(names.map((name) => [name, value[name]]));
      }
      if (Array.isArray(value) || Object(value) !== value) return value;
      if (!identities.has(value)) identities.set(value, identities.size);
      return `#${identities.get(value)}`;
    });
  }
}
