// `npm run lint` checks everything. `npm run lint -- --fix` formats, and leaves out clang-tidy.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { runJobs } from './lib/jobs.js';
import { layerViolations } from './lib/layers.js';
import { buildWasm } from './lib/package.js';
import { fail, output, root, step } from './lib/shell.js';
import { configure, nativeEnvironment, wasmEnvironment } from './lib/toolchain.js';

const fix = process.argv.includes('--fix');
const cpp = output('git', [
  'ls-files',
  '--cached',
  '--others',
  '--exclude-standard',
  '*.h',
  '*.cpp',
])
  .split('\n')
  .filter((file) => file !== '' && existsSync(join(root, file)));
if (cpp.length === 0) fail('Found no C++ files. Linting needs a git checkout.');

const npx = (name, ...args) => ({ name, command: ['npx', '--no', '--', name, ...args] });

function tidy(files, args, env) {
  return files.map((file) => ({
    name: `clang-tidy ${basename(file, '.cpp')}`,
    command: ['clang-tidy', '--quiet', file, ...args],
    env,
  }));
}

/**
 * One file for each folder, which includes its sources. Most of clang-tidy's time goes on the
 * library headers, which it then reads once for a folder and not once for each source.
 */
function gatherByFolder(sources) {
  mkdirSync(join(root, 'build', 'tidy'), { recursive: true });
  return [...new Set(sources.map(dirname))].map((folder) => {
    const file = join('build', 'tidy', `${folder.replaceAll('/', '_')}.cpp`);
    const includes = sources
      .filter((source) => dirname(source) === folder)
      .map(
        (source) => `#include "${join(root, source)}"  // NOLINT(bugprone-suspicious-include)\n`,
      );
    writeFileSync(join(root, file), includes.join(''));
    return file;
  });
}

/** The bindings compile only for wasm, so clang-tidy is given Emscripten's view of them. */
function bindingFlags() {
  const cflags = output('em++', ['--cflags', '-msimd128'], wasmEnvironment()).trim().split(/\s+/);
  const target = cflags.filter((flag, i) => flag !== '-mllvm' && cflags[i - 1] !== '-mllvm');
  return [
    '--',
    '--no-default-config',
    ...target,
    '-std=c++20',
    '-Isrc',
    '-Ibindings',
    '-Itests/example-kind/src',
    '-isystem',
    'build/native/include',
  ];
}

function tidyJobs(env) {
  configure('native', env);
  const sources = cpp.filter((file) => file.endsWith('.cpp'));
  const within = (folder) => gatherByFolder(sources.filter((file) => file.startsWith(folder)));
  const flags = ['--', '-std=c++20', '-DQUADRILLE_SCENES=""', '-Isrc', '-Itests/native'];
  flags.push('-Itests/example-kind/src');
  flags.push('-isystem', 'build/native/include', '-isystem', 'build/native/generated');
  return [
    // The rule against recursion is for wasm's small stack. The naive renderer stays plain.
    ...tidy(within('tests/native/'), ['--checks=-misc-no-recursion', ...flags], env),
    ...tidy([...within('bindings/'), ...within('tests/example-kind/')], bindingFlags(), env),
    ...tidy(within('src/'), flags, env),
  ];
}

// ESLint and tsc need the types that are generated from the bindings.
await buildWasm();
const env = nativeEnvironment();

step('Include and import rules');
const { importViolations, readWebSources } = await import('./lib/import-rules.js');
const violations = cpp
  .filter((file) => !file.startsWith('tests/'))
  .flatMap((file) => layerViolations(file, readFileSync(join(root, file), 'utf8')));
violations.push(...importViolations(readWebSources()));
if (violations.length > 0) fail(violations.join('\n'));

const formatting = fix ? ['-i'] : ['--dry-run', '--Werror'];
const jobs = [
  { name: 'clang-format', command: ['clang-format', ...formatting, ...cpp], env },
  npx('prettier', fix ? '--write' : '--check', '--log-level=warn', '.'),
  npx('eslint', '--max-warnings=0', ...(fix ? ['--fix'] : []), '.'),
  npx('tsc', '--noEmit', '--emitDeclarationOnly', 'false'),
];
// Prettier and ESLint would rewrite the same files at once.
if (fix) await runJobs(jobs, 1);
else await runJobs([...jobs, ...tidyJobs(env)], availableParallelism());
step('No complaints.');
