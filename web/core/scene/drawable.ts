import { BLEND_MODE_NAMES } from '../../generated/constants.js';
import { checkChoice } from '../checks.js';
import type { BlendMode } from '../materials/blend-mode.js';
import { column, flag } from '../wasm/runtime.js';
import { readByte, writeByte } from './columns.js';
import { Node } from './node.js';
import { NODE_PROPERTIES, type NodeProperties } from './node-properties.js';

export interface DrawableProperties extends NodeProperties {
  blendMode?: BlendMode;
}

/** @internal */
export const DRAWABLE_PROPERTIES = ['blendMode', ...NODE_PROPERTIES] as const;

/** What the nodes that draw something have in common. */
export abstract class Drawable extends Node {
  /** How it meets what is already drawn. Children have their own. */
  get blendMode(): BlendMode {
    return BLEND_MODE_NAMES[readByte(this, column.blend)]!;
  }
  set blendMode(value: BlendMode) {
    const mode = checkChoice(value, 'blendMode', BLEND_MODE_NAMES);
    writeByte(this, column.blend, flag.structure, mode);
  }
}
