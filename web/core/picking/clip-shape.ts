import type { Bounds } from '../points.js';
import type { Node } from '../scene/node.js';

/** What picking and accessibility need to know of a node that clips its descendants. */
export interface ClipShape extends Node {
  readonly rect: (Bounds & { radius: number }) | null;
  readonly stencil: Node | null;
  readonly alphaThreshold: number;
  readonly inverted: boolean;
}
