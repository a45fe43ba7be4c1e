// Runs tests/native/fuzz/fuzz_readers.cpp. What it learns is kept under build/fuzz.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, step } from './shell.js';

export const READERS = ['particles', 'map', 'scene'];

const work = join(root, 'build', 'fuzz');
const filesIn = (...path) =>
  readdirSync(join(root, ...path)).map((name) => join(root, ...path, name));

/** Every word in quotes in the readers and the schema, which the fuzzer would be slow to guess. */
function writeDictionary() {
  const sources = [...filesIn('src', 'formats'), join(root, 'docs', 'scene.schema.json')];
  const words = sources.flatMap((file) => readFileSync(file, 'utf8').match(/"[\w$-]+"/g) ?? []);
  const entries = [
    ...new Set(words),
    '1e308',
    '-1',
    '4294967295',
    '0.5',
    'null',
    'true',
    '[]',
    '{}',
  ];
  writeFileSync(join(work, 'words'), entries.map((word) => JSON.stringify(word)).join('\n'));
}

/** `limit` is libFuzzer's option for when to stop. A `fresh` run is the same every time. */
export function fuzz(readers, limit, env, { fresh = false } = {}) {
  run('cmake', ['--build', '--preset', 'native', '--target', 'fuzz_readers'], { env });
  for (const reader of readers) {
    step(`Fuzzing the ${reader} reader under AddressSanitizer and UBSan`);
    const found = join(work, fresh ? 'fresh' : reader);
    if (fresh) rmSync(found, { recursive: true, force: true });
    mkdirSync(found, { recursive: true });
    writeDictionary();
    const seeds = reader === 'scene' ? 'tests/scenes' : `tests/native/fuzz/seeds/${reader}`;
    const options = [
      `-dict=${work}/words`,
      `-artifact_prefix=${work}/`,
      '-max_len=16384',
      '-timeout=20',
    ];
    if (fresh) options.push('-seed=1', '-verbosity=0');
    run('build/native/tests/native/fuzz_readers', [limit, ...options, found, seeds], {
      env: { ...env, QUADRILLE_READER: reader },
    });
  }
}
