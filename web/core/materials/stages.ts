// The names of stages, and the numbers that wasm knows them by.
import { invalid, show } from '../checks.js';
import { QuadrilleError } from '../errors.js';

export const DEFAULT_STAGES: readonly string[] = Object.freeze([
  'shadowcast',
  'opaque',
  'transparent',
]);
const stages = [...DEFAULT_STAGES];

export function stageNumber(name: unknown): number {
  if (typeof name !== 'string' || name === '') throw invalid('A stage', 'a name', name);
  return stages.indexOf(name) + 1 || stages.push(name);
}

// Stages that a camera has named, or that have been reported; and those that nodes have since used.
const known = new Set(DEFAULT_STAGES);
const unchecked: string[] = [];

export function cameraStage(name: unknown): number {
  const number = stageNumber(name);
  known.add(name as string);
  return number;
}

export function noteStages(names: readonly string[]): void {
  for (const name of names) if (!known.has(name) && !unchecked.includes(name)) unchecked.push(name);
}

/** Before a frame. A stage that no camera has ever had is likely to be misspelt. */
export function checkStages(errors: unknown[]): void {
  while (unchecked.length > 0) {
    const name = unchecked.pop()!;
    if (known.has(name)) continue;
    known.add(name);
    const message = `No camera draws the stage ${show(name)}. Add it to camera.stages, or use 'transparent'.`;
    errors.push(new QuadrilleError('INVALID_EFFECT', message));
  }
}
