// Runs the fillBuffers() of RenderNodes before each frame enters wasm, where whatever they throw
// has nothing to corrupt.
import type { Node } from '../../core/scene/node.js';
import { wasm, type WasmRenderer } from '../../core/wasm/runtime.js';
import type { RenderNode } from './render-node.js';

/** A node whose assembler has `fillBuffers`. */
export interface Filler {
  ref: WeakRef<RenderNode>;
  /** Reading a WeakRef makes garbage, so only a node in no scene is weak. */
  held: RenderNode | null;
  holder: WasmRenderer | null;
  ended: boolean;
}

const fillers: Filler[] = [];

export function scheduleFills(node: RenderNode): Filler {
  const filler = { ref: new WeakRef(node), held: null, holder: null, ended: false };
  fillers.push(filler);
  return filler;
}

/** Before each frame of this renderer. */
export function runFills(core: WasmRenderer): void {
  let kept = 0;
  for (let i = 0; i < fillers.length; i++) {
    const filler = fillers[i]!;
    const node = filler.held ?? filler.ref.deref();
    if (!node || filler.ended) continue;
    fillers[kept++] = filler;
    if (core.owns(node.$id)) {
      // A renderer also owns what is in a RenderTexture that the program has dropped.
      let root: Node = node;
      while (root.$parent) root = root.$parent;
      filler.held = wasm.isScene(root.$id) ? node : null;
      filler.holder = core;
      node.$fill();
    } else if (filler.holder === core) {
      filler.held = filler.holder = null;
    }
  }
  if (kept < fillers.length) fillers.length = kept;
}
