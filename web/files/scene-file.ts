// Reads a saved scene, and fetches all that it names.
import { show } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import type { Entry, Values } from '../core/saving/saved-kind.js';
import type { Node } from '../core/scene/node.js';
import { warn } from '../core/warnings.js';
import { checkUtf8 } from '../host/loading/document.js';
import { absolute, addressFrom, FILES_AT_ONCE, parseAddress } from '../host/loading/download.js';
import { namedBy } from '../host/loading/images.js';
import { type Job, madeBy, portion, together } from '../host/loading/load-options.js';
import { openReaders, refuse } from '../host/loading/readers.js';
import { SceneBuilder, type SceneFile } from './build-scene.js';
import { typeOfEntry } from './saved-types.js';

function loadFile(entry: Entry, base: string, job: Job, scene: SceneBuilder): Promise<object> {
  const values: Values = scene.resolve(entry);
  const address = addressFrom(entry.url as string, base);
  if (!address) throw new SyntaxError(`"${String(entry.url)}" is no address`);
  delete values.type;
  delete values.url;
  return typeOfEntry(entry).load!(address, values, job, scene);
}

/** As `together`, with only some of the items under way at a time. */
async function inLanes<T>(
  items: T[],
  load: (item: T, job: Job) => Promise<void>,
  job: Job,
): Promise<void> {
  const count = Math.min(items.length, FILES_AT_ONCE);
  const lane = (first: number) => async (part: Job) => {
    const own = items.filter((_, i) => i % count === first);
    for (const [i, item] of own.entries())
      await load(item, portion(part, i / own.length, (i + 1) / own.length));
  };
  await together(
    Array.from({ length: count }, (_, i) => lane(i)),
    job,
  );
}

function warnOfStrays({ nodes, strays: [first, ...others] = [] }: SceneFile): void {
  if (first === undefined) return;
  const { name } = nodes[first]!;
  const message =
    `The scene's node ${first}${name ? `, ${show(name)},` : ''} is left out: it has no "parent", ` +
    `and nothing refers to it.${others.length > 0 ? ` The same holds for ${others.length} more.` : ''}`;
  warn(new QuadrilleError('INVALID_SCENE', message));
}

/** `url` is null for a scene that was given as data. */
export async function readScene(json: string, url: string | null, job: Job): Promise<Node> {
  // A blob or a data URL has no folder.
  const base = url && parseAddress('.', url) ? url : absolute('.');
  let builder: SceneBuilder | undefined;
  try {
    if (url) checkUtf8(json);
    const read = await openReaders();
    const [file] = read<SceneFile>('scene', json);
    const made = (builder = new SceneBuilder(file));
    const entries = [...file.nodes, ...(file.resources ?? [])];
    // Before anything is fetched for a scene that this build cannot make.
    entries.forEach(typeOfEntry);
    const files = [...(file.resources ?? []), ...file.nodes].filter((entry) => 'url' in entry);
    const load = async (entry: Entry, part: Job): Promise<void> => {
      try {
        made.keep(entry, await loadFile(entry, base, part, made));
      } catch (cause) {
        throw url ? namedBy(url, cause) : cause;
      }
    };
    // An atlas that was given its image must wait for that.
    const waits = (entry: Entry): boolean => entry.type === 'atlas' && 'texture' in entry;
    const first = files.filter((entry) => !waits(entry));
    await inLanes(first, load, portion(job, 0.1, 1));
    for (const entry of files.filter(waits)) await load(entry, portion(job, 1, 1));
    job.signal?.throwIfAborted();
    warnOfStrays(file);
    return madeBy(job, made.build(), made);
  } catch (cause) {
    builder?.destroy();
    throw refuse('scene', url, cause);
  }
}
