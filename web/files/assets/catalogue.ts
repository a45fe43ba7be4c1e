// A manifest's bundles and names, each leading to the file that it stands for.
import { invalid, isPlainObject, listNames, show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import type { LoadOptions } from '../../host/loading/load-options.js';
import { readAssetPack } from './asset-pack.js';
import { type Listed, type ListedBundle, readManifest } from './manifest.js';
import type { Plan, Planner } from './plans.js';
import { SharedFile } from './shared-file.js';

/** @internal */
export interface Bundle {
  name: string;
  files: Map<string, SharedFile>;
  isLoaded: boolean;
}

function listBundles(manifest: unknown, base: string): ListedBundle[] {
  if (!isPlainObject(manifest)) {
    throw invalid(
      'The manifest',
      'an object of bundles (Assets.from() takes an address)',
      manifest,
    );
  }
  const { bundles } = manifest;
  return Array.isArray(bundles) ? readAssetPack(bundles, base) : readManifest(manifest, base);
}

function unknownName(noun: string, name: unknown, known: string[]): QuadrilleError {
  const list = listNames(known.map(show), String(name).replace(/^.*\//, ''));
  return new QuadrilleError('UNKNOWN_ASSET', `The manifest has no ${noun} ${show(name)}. ${list}`);
}

/** @internal */
export class Catalogue {
  readonly bundles = new Map<string, Bundle>();
  /** The bundles that have each name. */
  readonly homes = new Map<string, Bundle[]>();

  constructor(manifest: unknown, base: string, planner: Planner, locate: LoadOptions['locate']) {
    const files = new Map<string, SharedFile>();
    const fileFor = (plan: Plan): SharedFile =>
      files.get(plan.key) ?? files.set(plan.key, new SharedFile(plan, locate)).get(plan.key)!;
    for (const [name, assets] of listBundles(manifest, base)) {
      // AssetPack names a bundle after its folder, so two can share a name. They are one here.
      const bundle = this.bundles.get(name) ?? { name, files: new Map(), isLoaded: false };
      this.bundles.set(name, bundle);
      for (const asset of assets) this.#add(bundle, asset, fileFor(planner.plan(asset)));
    }
  }

  /** `names` is one name or a list of them. */
  findBundles(names: unknown): Bundle[] {
    return [names].flat().map((name) => {
      if (typeof name !== 'string') throw invalid('The bundle', 'a name, or a list of names', name);
      const bundle = this.bundles.get(name);
      if (bundle) return bundle;
      const home = this.homes.get(name)?.[0];
      if (!home) throw unknownName('bundle', name, [...this.bundles.keys()]);
      const message = `${show(name)} is an asset. Give the name of its bundle, ${show(home.name)}.`;
      throw new QuadrilleError('UNKNOWN_ASSET', message);
    });
  }

  findHomes(name: string): Bundle[] {
    const homes = this.homes.get(name);
    if (homes) return homes;
    throw unknownName('asset', name, [...this.homes.keys()]);
  }

  #add(bundle: Bundle, { names }: Listed, file: SharedFile): void {
    for (const name of names) {
      const earlier = bundle.files.get(name);
      if (earlier === file) continue;
      if (earlier) {
        const message = `The bundle ${show(bundle.name)} has two assets named ${show(name)}. Rename one.`;
        throw new QuadrilleError('INVALID_VALUE', message);
      }
      bundle.files.set(name, file);
      if (!this.homes.get(name)?.push(bundle)) this.homes.set(name, [bundle]);
    }
  }
}
