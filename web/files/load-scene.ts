// Fetches a saved scene. The code that builds it is fetched alongside.
import { invalid, isPlainObject } from '../core/checks.js';
import { messageOf } from '../core/errors.js';
import type { Node } from '../core/scene/node.js';
import { init } from '../host/init.js';
import { readText } from '../host/loading/document.js';
import { checkAddress, download } from '../host/loading/download.js';
import { type Job, type LoadOptions, portion, runLoader } from '../host/loading/load-options.js';
import { compileReaders, refuse } from '../host/loading/readers.js';
import { MAX_SCENE_MEGABYTES } from './limits.js';
import type { SceneData } from './save-scene.js';

// Room for the indentation that a program may add to the largest scene.
const MAX_MEGABYTES = 4 * MAX_SCENE_MEGABYTES;

async function fetchScene(source: unknown, job: Job): Promise<[json: string, url: string | null]> {
  if (isPlainObject(source)) {
    try {
      return [JSON.stringify(source), null];
    } catch (cause) {
      throw refuse('scene', null, new SyntaxError(`it is not JSON data: ${messageOf(cause)}`));
    }
  }
  if (source === null || source === undefined)
    throw invalid('The scene', 'what saveScene() gave, or its address', source);
  const address = checkAddress(source);
  if (/^\s*\{/.test(address)) {
    throw refuse('scene', null, new SyntaxError('it is text. Pass it through JSON.parse() first'));
  }
  const { blob, url } = await download(address, MAX_MEGABYTES, job);
  return [await readText(blob), url];
}

/** Builds a new tree from what `saveScene` returned, or from that data's URL. Returns the root. */
export function loadScene(source: string | URL | SceneData, options?: LoadOptions): Promise<Node> {
  return runLoader('loadScene()', options, [], async (_, job) => {
    const [{ readScene }, [json, url]] = await Promise.all([
      import('./scene-file.js'),
      fetchScene(source, portion(job, 0, 0.1)),
      init(),
      compileReaders(),
    ]);
    return readScene(json, url, job);
  });
}
