// The orders of bindings/mesh_bindings.cpp.
import { checkAlive } from '../../core/scene/columns.js';
import type { Node } from '../../core/scene/node.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { wasm } from '../../core/wasm/runtime.js';

export const enum Order {
  DepthAddress,
  CreateGeometry,
  DestroyGeometry,
  SetMesh,
  SetCastsShadow,
  LightAddress,
  LoadRig,
  ShareRig,
  Play,
  Report,
  Measure,
}

/** For one that changes a node. */
export function order(what: Order, node: Node, first = 0, second = 0): number {
  checkAlive(node);
  checkNotDrawing('change a mesh or a light');
  return wasm.orderMeshes(what, node.$id, first, second);
}
