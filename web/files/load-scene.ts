import type { Node } from '../core/scene/node.js';
import { type LoadOptions, runLoader } from '../host/loading/load-options.js';
import type { SceneData } from './save-scene.js';

/** Builds a new tree from what `saveScene` returned, or from that data's URL. Returns the root. */
export function loadScene(source: string | URL | SceneData, options?: LoadOptions): Promise<Node> {
  return runLoader('loadScene()', options, [], async (_, job) =>
    (await import('./scene-file.js')).readScene(source, job),
  );
}
