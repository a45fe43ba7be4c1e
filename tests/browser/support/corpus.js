// Real files from other people's tools, in the folder that QUADRILLE_CORPUS names.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const corpus = process.env.QUADRILLE_CORPUS;
export const readJson = (file) => JSON.parse(readFileSync(join(corpus, file), 'utf8'));

export function cases(kind) {
  const found = readJson('manifest.json').filter((each) => each.kind.startsWith(kind));
  assert.ok(found.length > 0, `The corpus has no ${kind} cases.`);
  return found;
}
