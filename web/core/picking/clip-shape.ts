import type { Bounds } from '../points.js';
import type { Node } from '../scene/node.js';

/** What accessible nodes and captures need to know of a node that clips its descendants. */
export interface ClipShape extends Node {
  readonly rect: (Bounds & { radius: number }) | null;
  readonly stencil: Node | null;
  readonly inverted: boolean;
}
