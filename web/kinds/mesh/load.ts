// The code that reads the file is fetched alongside it, when the loader is first called.
import { init } from '../../host/init.js';
import { checkAddress, download } from '../../host/loading/download.js';
import type { FileLoader } from '../../host/loading/file-loader.js';
import { type LoadOptions, portion, runLoader } from '../../host/loading/load-options.js';
import type { Model3D } from './model-3d.js';

const MAX_MEGABYTES = 256;

/**
 * Loads a glTF 2.0 model, as .gltf or .glb, with its buffers and images.
 *
 * @example
 * const fox = renderer.scene.addChild(await loadModel('fox.glb'));
 */
export function loadModel(url: string | URL, options?: LoadOptions): Promise<Model3D> {
  return runLoader('loadModel()', options, [], async (_, job) => {
    const address = checkAddress(url);
    const [{ readModel }, file] = await Promise.all([
      import('./gltf/read-model.js'),
      download(address, MAX_MEGABYTES, portion(job, 0, 0.9)),
      init(),
    ]);
    return readModel(address, file, job);
  });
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
