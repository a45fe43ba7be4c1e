import type { SavedKind } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { RenderTexture } from './render-texture.js';

export const saved: SavedKind = {
  nodes: {
    RenderTexture: {
      Class: RenderTexture,
      defaults: {
        ...NODE_DEFAULTS,
        ...{ width: 0, height: 0, resolution: 1, filter: undefined, autoUpdate: true, clear: true },
      },
      read: (node: RenderTexture) => ({ filter: node.$filter }),
      findUnsaved: ({ autoUpdate, clear }: RenderTexture) =>
        !(autoUpdate && clear) &&
        'what has been painted is only on the GPU, as autoUpdate or clear is false',
      // It takes none, and a filter in an edited file could name the texture that is being made.
      otherKeys: ['filters'],
    },
  },
  resources: {
    target: {
      create: ({ node }, scene) => (scene.nodeAt(node as number) as RenderTexture).texture,
    },
  },
};
