// The elements whose nodes take more than a constructor to make.
import { checkList, invalid } from '../core/checks.js';
import type { Node } from '../core/scene/node.js';
import { Model3D as Model3DClass } from '../kinds/mesh/model-3d.js';
import type { SolidProperties } from '../kinds/mesh/solid.js';
import { Svg as SvgClass, type SvgProperties } from '../kinds/svg/svg.js';
import type { TileMapLayerProperties, TileMapProperties } from '../kinds/tilemap/coded-map.js';
import { TileMap as TileMapClass } from '../kinds/tilemap/tile-map.js';
import { defineMadeElement } from './define-element.js';
import type { NodeElement } from './element-types.js';
import { given } from './values.js';

/** The props of `<Svg>`, besides those of every element. */
export interface SvgProps extends SvgProperties {
  /** What `useAsset` or `loadSvg` gave. The element shows a clone of it. */
  source: SvgClass;
}

/** The props of `<Model3D>`, besides those of every element. */
export interface Model3DProps
  extends
    SolidProperties,
    Partial<Pick<Model3DClass, 'speed' | 'loop' | 'animation' | 'time' | 'playing'>> {
  /** What `useAsset` or `loadModel` gave. The element shows a clone of it. */
  source: Model3DClass;
}

/** The props of `<TileMap>`, besides those of every element. */
export interface TileMapProps extends TileMapProperties {
  /** What to give `addLayer`, for each layer from the bottom up. */
  layers?: readonly TileMapLayerProperties[];
}

/** Frees the node if `finish` is refused. */
function finished<T extends Node>(node: T, finish: (node: T) => unknown): T {
  try {
    finish(node);
    return node;
  } catch (error) {
    node.destroy();
    throw error;
  }
}

function makeSvg({ source, ...properties }: SvgProps): SvgClass {
  if (!(source instanceof SvgClass))
    throw invalid('source', "an Svg, as from useAsset('a.svg')", source);
  return source.clone(properties);
}

function makeModel(props: Model3DProps): Model3DClass {
  const { source, speed, loop, animation, time, playing, ...properties } = props;
  if (!(source instanceof Model3DClass))
    throw invalid('source', "a model, as from useAsset('a.glb')", source);
  const playback = given({ speed, loop, animation, time, playing });
  return finished(source.clone(properties), (model) => Object.assign(model, playback));
}

function makeMap({ layers = [], ...properties }: TileMapProps): TileMapClass {
  checkList(layers, 'layers', Infinity);
  return finished(new TileMapClass(properties), (map) => layers.map((each) => map.addLayer(each)));
}

/** A drawing from an SVG file. A new `source` mounts it afresh. */
export const Svg: NodeElement<SvgClass, SvgProps> = /* @__PURE__ */ defineMadeElement(
  'Svg',
  SvgClass,
  makeSvg,
  ['source'],
);
export type Svg = SvgClass;

/** A model from a glTF file. A new `source` mounts it afresh. */
export const Model3D: NodeElement<Model3DClass, Model3DProps> = /* @__PURE__ */ defineMadeElement(
  'Model3D',
  Model3DClass,
  makeModel,
  ['source'],
);
export type Model3D = Model3DClass;

/** A map made in code. Other tiles or sizes mount it afresh. For a loaded map, use `<Existing>`. */
export const TileMap: NodeElement<TileMapClass, TileMapProps> = /* @__PURE__ */ defineMadeElement(
  'TileMap',
  TileMapClass,
  makeMap,
  ['layers', 'tileset', 'tileWidth', 'tileHeight', 'columns', 'rows', 'margin', 'spacing'],
);
export type TileMap = TileMapClass;
