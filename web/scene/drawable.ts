import { checkChoice } from '../checks.js';
import { column, flag, layout } from '../wasm/runtime.js';
import { readByte, writeByte } from './columns.js';
import { Node, NODE_PROPERTIES, type NodeProperties } from './node.js';

export type BlendMode = 'normal' | 'add' | 'multiply' | 'screen' | 'erase';

export interface DrawableProperties extends NodeProperties {
  blendMode?: BlendMode;
}

/** @internal */
export const DRAWABLE_PROPERTIES = ['blendMode', ...NODE_PROPERTIES] as const;

/** What the nodes that draw something have in common. */
export abstract class Drawable extends Node {
  /** How it meets what is already drawn. Children have their own. */
  get blendMode(): BlendMode {
    return layout.blendModes[readByte(this, column.blend)] as BlendMode;
  }
  set blendMode(value: BlendMode) {
    const mode = checkChoice(value, 'blendMode', layout.blendModes);
    writeByte(this, column.blend, flag.structure, mode);
  }
}
