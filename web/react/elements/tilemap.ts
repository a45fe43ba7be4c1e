import { checkList } from '../../core/checks.js';
import type { TileMapLayerProperties, TileMapProperties } from '../../kinds/tilemap/coded-map.js';
import { TileMap as TileMapClass } from '../../kinds/tilemap/tile-map.js';
import { defineMadeElement } from '../define-element.js';
import type { NodeElement } from '../element-types.js';
import { finished } from '../finished.js';

/** The props of `<TileMap>`, besides those of every element. */
export interface TileMapProps extends TileMapProperties {
  /** What to give `addLayer`, for each layer from the bottom up. */
  layers?: readonly TileMapLayerProperties[];
}

function makeMap({ layers = [], ...properties }: TileMapProps): TileMapClass {
  checkList(layers, 'layers', Infinity);
  return finished(new TileMapClass(properties), (map) => layers.map((each) => map.addLayer(each)));
}

/** A map made in code. Other tiles or sizes mount it afresh. For a loaded map, use `<Existing>`. */
export const TileMap: NodeElement<TileMapClass, TileMapProps> = /* @__PURE__ */ defineMadeElement(
  'TileMap',
  TileMapClass,
  makeMap,
  ['layers', 'tileset', 'tileWidth', 'tileHeight', 'columns', 'rows', 'margin', 'spacing'],
);
export type TileMap = TileMapClass;
