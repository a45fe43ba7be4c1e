// The corpus's SVG files, against the browser's own pictures of them.
import assert from 'node:assert/strict';
import { readJson } from './support/corpus.js';
import { pageTest } from './support/harness.js';
import { assertMatches } from './support/svg-files.js';

const files = readJson('more.json').filter(({ kind }) => kind === 'svg');
assert.ok(files.length > 0, 'The corpus has no SVG files.');
for (const { entry } of files)
  pageTest(entry, (page) => assertMatches(page, `/corpus/${entry}`, 128));
