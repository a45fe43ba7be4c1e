import { invalid } from '../../core/checks.js';
import { Model3D as Model3DClass } from '../../kinds/mesh/model-3d.js';
import type { SolidProperties } from '../../kinds/mesh/solid.js';
import { defineMadeElement } from '../define-element.js';
import type { NodeElement } from '../element-types.js';
import { finished } from '../finished.js';
import { given } from '../values.js';

/** The props of `<Model3D>`, besides those of every element. */
export interface Model3DProps
  extends
    SolidProperties,
    Partial<Pick<Model3DClass, 'speed' | 'loop' | 'animation' | 'time' | 'playing'>> {
  /** What `useAsset` or `loadModel` gave. The element shows a clone of it. */
  source: Model3DClass;
}

function makeModel(props: Model3DProps): Model3DClass {
  const { source, speed, loop, animation, time, playing, ...properties } = props;
  if (!(source instanceof Model3DClass))
    throw invalid('source', "a model, as from useAsset('a.glb')", source);
  const playback = given({ speed, loop, animation, time, playing });
  return finished(source.clone(properties), (model) => Object.assign(model, playback));
}

/** A model from a glTF file. A new `source` mounts it afresh. */
export const Model3D: NodeElement<Model3DClass, Model3DProps> = /* @__PURE__ */ defineMadeElement(
  'Model3D',
  Model3DClass,
  makeModel,
  ['source'],
);
export type Model3D = Model3DClass;
