// The limits of a scene file. Saving holds to them, so that whatever is saved can be loaded.
import { QuadrilleError } from '../core/errors.js';

/** Of JSON with no indentation. */
export const MAX_SCENE_MEGABYTES = 64;
const MAX_BYTES = MAX_SCENE_MEGABYTES * 2 ** 20;
// As in docs/scene.schema.json.
const MAX_NODES = 1_000_000;

function tooLarge(problem: string): QuadrilleError {
  const remedy = 'Save it in parts, and load large geometry from files of its own.';
  return new QuadrilleError('CANNOT_SAVE', `The scene cannot be saved: ${problem}. ${remedy}`);
}

/** Refuses early what could not fit, as each item of a list takes two bytes at least. */
export function checkValueCount(count: number, describeNode: () => string): void {
  if (2 * count <= MAX_BYTES) return;
  throw tooLarge(`with ${describeNode()}, it is over the limit of ${MAX_SCENE_MEGABYTES} MB`);
}

export function checkLimits({ resources, nodes }: { resources: object[]; nodes: object[] }): void {
  if (nodes.length > MAX_NODES)
    throw tooLarge(`it has ${nodes.length} nodes, and the limit is ${MAX_NODES}`);
  // No character takes more than three bytes, so nearly every scene ends here.
  if (3 * (textOf([resources, nodes])?.length ?? Infinity) <= MAX_BYTES) return;
  const encoder = new TextEncoder();
  let [total, largest, culprit] = [0, 0, ''];
  for (const entry of [...resources, ...nodes] as { type: string; name?: string }[]) {
    const text = textOf(entry);
    const bytes = text === null ? Infinity : encoder.encode(text).length;
    if (bytes > largest)
      [largest, culprit] = [bytes, [entry.type, entry.name ?? []].flat().join(' ')];
    if ((total += bytes + 1) <= MAX_BYTES) continue;
    throw tooLarge(
      `it is over the limit of ${MAX_SCENE_MEGABYTES} MB, and its largest part is the ${culprit}`,
    );
  }
}

/** Null if it would be longer than a string can be. */
function textOf(data: object): string | null {
  try {
    return JSON.stringify(data);
  } catch {
    return null;
  }
}
