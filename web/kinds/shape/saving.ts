import type { SavedKind } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS, readTextured, SAVED_TEXTURED } from '../../core/saving/saved-nodes.js';
import type { Texture } from '../../core/textures/texture.js';
import { DrawNode } from './draw-node.js';
import { LayerColor } from './layer-color.js';
import { Points, USUAL_POINT_SIZE } from './points.js';
import { Polyline } from './polyline.js';
import { paintRecipes, readRecipes, type Recipe } from './recipes.js';
import { readBack } from './series-arrays.js';

const SERIES_DEFAULTS = {
  ...NODE_DEFAULTS,
  positions: null,
  space: 'local',
  smooth: true,
  hitWidth: 0,
};

export const saved: SavedKind = {
  nodes: {
    DrawNode: {
      Class: DrawNode,
      defaults: {
        ...NODE_DEFAULTS,
        smooth: true,
        material: null,
        attributes: null,
        operations: null,
        textures: null,
      },
      read: (node: DrawNode) => ({ ...readTextured(node), ...readRecipes(node) }),
      resourceKeys: ['material', 'textures'],
      otherKeys: ['attributes', 'operations', 'textures'],
      restore(node: DrawNode, entry, scene) {
        const { operations = [], textures = [] } = scene.resolve(entry);
        SAVED_TEXTURED.restore(node, entry);
        paintRecipes(node, operations as Recipe[], textures as Texture[]);
      },
    },
    Polyline: {
      Class: Polyline,
      defaults: {
        ...SERIES_DEFAULTS,
        mode: 'strip',
        color: 0xffffff,
        width: 1,
        colors: undefined,
        widths: undefined,
      },
      read(node: Polyline) {
        const { positions, colors, sizes } = readBack(node.$id, node.count, node.$arrays);
        return { positions, colors, widths: sizes };
      },
    },
    Points: {
      Class: Points,
      defaults: { ...SERIES_DEFAULTS, shape: 'circle', colors: 0xffffff, sizes: USUAL_POINT_SIZE },
      read(node: Points) {
        const {
          positions,
          colors = node.colors,
          sizes = node.sizes,
        } = readBack(node.$id, node.count, node.$arrays);
        return { positions, colors, sizes };
      },
      resourceKeys: ['shape'],
    },
    LayerColor: {
      Class: LayerColor,
      defaults: {
        ...NODE_DEFAULTS,
        color: 0xffffff,
        gradient: null,
        width: null,
        height: null,
      },
      read: (node: LayerColor) => ({ gradient: node.$drawnGradient }),
    },
  },
};
