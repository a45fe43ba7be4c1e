// The types that a manifest and loadAll() give, checked against the built declarations.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../tools/lib/shell.js';

test('names and types come from the manifest, exactly', () => {
  const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  const file = join(root, 'tests', 'browser', 'support', 'asset-types.ts');
  // An empty list of types keeps those of the project's own tools out.
  const { status, stdout } = spawnSync(
    process.execPath,
    [tsc, ...options, '--typeRoots', 'none', file],
    {
      encoding: 'utf8',
    },
  );
  assert.deepEqual({ status, stdout }, { status: 0, stdout: '' });
});
