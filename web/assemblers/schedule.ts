// Which RenderNodes have an assembler to run. They run before a frame enters wasm, so whatever they
// throw has nothing to corrupt.
import { drawing } from '../wasm/drawing.js';
import type { CoreRenderer } from '../wasm/module.js';
import type { RenderNode } from './render-node.js';

/** A node whose assembler has `fillBuffers`. */
export interface Filler {
  ref: WeakRef<RenderNode>;
  /** While a renderer has it. Reading a WeakRef makes garbage, so only a node in no scene is weak. */
  held: RenderNode | null;
  holder: CoreRenderer | null;
  ended: boolean;
}

const dirty: (RenderNode | null)[] = [];
let dirtyCount = 0;
const fillers: Filler[] = [];

export function scheduleUpdate(node: RenderNode): void {
  dirty[dirtyCount++] = node;
}

export function scheduleFills(node: RenderNode): Filler {
  const filler = { ref: new WeakRef(node), held: null, holder: null, ended: false };
  fillers.push(filler);
  return filler;
}

/** Nodes that are marked while this runs wait for the next time. */
export function updateAssemblers(): void {
  if (dirtyCount === 0 || drawing.active) return;
  const count = dirtyCount;
  for (let i = 0; i < count; i++) dirty[i]!.$update();
  dirty.copyWithin(0, count, dirtyCount).fill(null, dirtyCount - count, dirtyCount);
  dirtyCount -= count;
}

/** Before each frame of this renderer. */
export function runAssemblers(core: CoreRenderer): void {
  updateAssemblers();
  let kept = 0;
  for (let i = 0; i < fillers.length; i++) {
    const filler = fillers[i]!;
    const node = filler.held ?? filler.ref.deref();
    if (!node || filler.ended) continue;
    fillers[kept++] = filler;
    if (core.owns(node.$id)) {
      filler.held = node;
      filler.holder = core;
      node.$fill();
    } else if (filler.holder === core) {
      filler.held = filler.holder = null;
    }
  }
  if (kept < fillers.length) fillers.length = kept;
}
