import { Node } from './node.js';
import type { NodeProperties } from './node-properties.js';

/** The options of a node that draws something. */
export type DrawableProperties = NodeProperties;

/** A node that draws something. Its `blendMode` is for that, and its children have their own. */
export abstract class Drawable extends Node {
  /** @internal */
  override get $draws(): boolean {
    return true;
  }
}
