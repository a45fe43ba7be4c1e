// Runs the fuzzers of tests/native/fuzz. What it learns is kept under build/fuzz.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, step } from './shell.js';

/** Three readers of files, and the geometry of shapes. */
export const FUZZED = ['particles', 'map', 'scene', 'paths'];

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
export function fuzz(names, limit, env, { fresh = false } = {}) {
  run('cmake', ['--build', '--preset', 'native', '--target', 'fuzz_readers', 'fuzz_paths'], {
    env,
  });
  for (const name of names) {
    step(`Fuzzing ${name} under AddressSanitizer and UBSan`);
    const found = join(work, fresh ? 'fresh' : name);
    if (fresh) rmSync(found, { recursive: true, force: true });
    mkdirSync(found, { recursive: true });
    writeDictionary();
    const seeds = name === 'scene' ? 'tests/scenes' : `tests/native/fuzz/seeds/${name}`;
    const [program, ...inputs] =
      name === 'paths'
        ? ['fuzz_paths', '-max_len=400', '-len_control=0', seeds]
        : ['fuzz_readers', `-dict=${work}/words`, '-max_len=16384', seeds];
    const options = [`-artifact_prefix=${work}/`, '-timeout=20'];
    if (fresh) options.push('-seed=1', '-verbosity=0');
    run(`build/native/tests/native/${program}`, [limit, ...options, found, ...inputs], {
      env: { ...env, QUADRILLE_READER: name },
    });
  }
}
