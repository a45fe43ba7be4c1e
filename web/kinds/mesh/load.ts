// The code that reads the file is fetched when the loader is first called.
import type { FileLoader } from '../../host/loading/file-loader.js';
import { type LoadOptions, runLoader } from '../../host/loading/load-options.js';
import type { Model3D } from './model-3d.js';

/**
 * Loads a glTF 2.0 model, as .gltf or .glb, with its buffers and images.
 *
 * @example
 * const fox = renderer.scene.addChild(await loadModel('fox.glb'));
 */
export function loadModel(url: string | URL, options?: LoadOptions): Promise<Model3D> {
  return runLoader('loadModel()', options, [], async (_, job) =>
    (await import('./gltf/read-model.js')).readModel(url, job),
  );
}

declare module '../../host/loading/file-loader.js' {
  interface FileTypes {
    gltf: Model3D;
    glb: Model3D;
  }
}

/** @internal */
export const extensions = ['gltf', 'glb'];

/** @internal */
export const loadFile: FileLoader['loadFile'] = (url, _, job) => loadModel(url, job);
