import type { Node } from '../core/scene/node.js';
import { type LoadOptions, runLoader } from '../host/loading/load-options.js';
import type { SceneData } from './save-scene.js';

/** Loads what `saveScene` gave, from an address or as it is, and returns its root. */
export function loadScene(source: string | URL | SceneData, options?: LoadOptions): Promise<Node> {
  return runLoader('loadScene()', options, [], async (_, job) =>
    (await import('./scene-file.js')).readScene(source, job),
  );
}
