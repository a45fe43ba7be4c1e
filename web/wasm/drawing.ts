// While a CustomNode draws, wasm is in the middle of a frame and holds on to the scene's structure.
import { QuadrilleError } from '../errors.js';

export const drawing: { active: boolean; errors: unknown[] } = { active: false, errors: [] };

export function checkNotDrawing(action: string): void {
  if (!drawing.active) return;
  throw new QuadrilleError(
    'INSIDE_DRAW',
    `Cannot ${action} inside a CustomNode's draw(). Do it in onFrame(), or after render() returns.`,
  );
}
