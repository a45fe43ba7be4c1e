import type { LoadingScene, SavedKind, Values } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import type { Job } from '../../host/loading/load-options.js';
import { SAVED_SPRITE } from '../sprite/saving.js';
import { Billboard } from './billboard.js';
import { Geometry, type GeometryOptions } from './geometry.js';
import { Light, LIGHT_DEFAULTS } from './light.js';
import { loadModel } from './load.js';
import { Mesh } from './mesh.js';
import { Model3D } from './model-3d.js';

const loadedModels = new WeakMap<LoadingScene, Map<string, Promise<Model3D>>>();

/** A scene reads each file once, and its other uses are clones. */
function loadOnce(url: string, _: Values, job: Job, scene: LoadingScene): Promise<Model3D> {
  const models = loadedModels.get(scene) ?? new Map<string, Promise<Model3D>>();
  loadedModels.set(scene, models);
  return (
    models.get(url)?.then((model) => model.clone()) ??
    models.set(url, loadModel(url, job)).get(url)!
  );
}

function createGeometry({ shape, sizes = [], ...arrays }: Values): Geometry {
  if (shape === undefined) return new Geometry(arrays as unknown as GeometryOptions);
  return Geometry[shape as 'box'](...(sizes as [number]));
}

export const saved: SavedKind = {
  nodes: {
    Billboard: { ...SAVED_SPRITE, Class: Billboard },
    Mesh: {
      Class: Mesh,
      defaults: {
        ...NODE_DEFAULTS,
        geometry: null,
        material: null,
        texture: null,
        castShadow: true,
      },
      resourceKeys: ['geometry', 'texture'],
    },
    Model3D: {
      Class: Model3D,
      defaults: {
        ...NODE_DEFAULTS,
        url: '',
        castShadow: true,
        speed: 1,
        animation: null,
        time: 0,
        loop: true,
        playing: false,
      },
      read: ({ $asset }: Model3D) => ({ url: $asset.url }),
      load: loadOnce,
    },
    // In a file, `type` is the class, so a light's own type is `lightType`.
    Light: {
      Class: Light,
      defaults: { ...NODE_DEFAULTS, ...LIGHT_DEFAULTS, type: undefined, lightType: 'directional' },
      read: ({ type }: Light) => ({ type: undefined, lightType: type }),
      create: ({ lightType, ...values }) =>
        new Light({ ...values, type: lightType as Light['type'] }),
    },
  },
  resources: {
    Geometry: {
      Class: Geometry,
      describe: ({ $origin }: Geometry) => ({ ...$origin }),
      create: createGeometry,
    },
  },
};
