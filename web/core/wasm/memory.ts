// Turns wasm's running out of memory into an error. bindings/spare_memory.h has the rules.
import { QuadrilleError } from '../errors.js';
import { callbacks, wasm } from './runtime.js';

export const memory = { isInFrame: false };
let stackTop = 0;

/** A throw through wasm leaves its stack where it was. Only for when no call into it is under way. */
export function resetStack(): void {
  wasm.stackRestore(stackTop);
}

export function guardMemory(): void {
  stackTop = wasm.stackSave();
  callbacks.outOfMemory = () => {
    if (!memory.isInFrame) resetStack();
    throw new QuadrilleError(
      'OUT_OF_MEMORY',
      'WebAssembly has run out of memory. Destroy the nodes that are no longer needed.',
    );
  };
}
