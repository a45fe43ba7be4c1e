// While a CustomNode draws or an Assembler runs, a frame is under way and holds on to the scene's
// structure.
import { QuadrilleError } from '../errors.js';

export const drawing: { active: boolean; errors: unknown[] } = { active: false, errors: [] };

export function checkNotDrawing(action: string): void {
  if (!drawing.active) return;
  throw new QuadrilleError(
    'INSIDE_DRAW',
    `Cannot ${action} inside a CustomNode's draw() or an Assembler. Do it in onFrame(), or ` +
      'after render() returns.',
  );
}
