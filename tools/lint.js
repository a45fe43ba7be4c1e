// `npm run lint` checks everything. `npm run lint -- --fix` formats, and leaves out clang-tidy.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { layerViolations } from './lib/layers.js';
import { fail, output, root, run, step } from './lib/shell.js';
import {
  configure,
  ensureNodeModules,
  nativeEnvironment,
  wasmEnvironment,
} from './lib/toolchain.js';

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

function npx(program, ...args) {
  step(program);
  run('npx', ['--no', '--', program, ...args]);
}

function tidy(files, args, env) {
  const jobs = String(availableParallelism());
  const input = files.join('\n');
  run('xargs', ['-P', jobs, '-I{}', 'clang-tidy', '--quiet', '{}', ...args], {
    env,
    input,
    stdio: ['pipe', 2, 2],
  });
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
    '-isystem',
    'build/native/include',
  ];
}

ensureNodeModules();
const env = nativeEnvironment();

step('Include rules');
const violations = cpp
  .filter((file) => !file.startsWith('tests/'))
  .flatMap((file) => layerViolations(file, readFileSync(join(root, file), 'utf8')));
if (violations.length > 0) fail(violations.join('\n'));

step('clang-format');
run('clang-format', [...(fix ? ['-i'] : ['--dry-run', '--Werror']), ...cpp], { env });
npx('prettier', fix ? '--write' : '--check', '--log-level=warn', '.');
npx('eslint', '--max-warnings=0', ...(fix ? ['--fix'] : []), '.');
npx('tsc', '--noEmit', '--emitDeclarationOnly', 'false');

if (!fix) {
  step('clang-tidy');
  configure('native', env);
  const sources = cpp.filter((file) => file.endsWith('.cpp'));
  const within = (folder) => sources.filter((file) => file.startsWith(`${folder}/`));
  const flags = ['--', '-std=c++20', '-DQUADRILLE_SCENES=""', '-Isrc', '-Itests/native'];
  flags.push('-isystem', 'build/native/include', '-isystem', 'build/native/generated');
  tidy(gatherByFolder(within('src')), flags, env);
  // The rule against recursion is for wasm's small stack. The naive renderer is meant to be plain.
  tidy(gatherByFolder(within('tests')), ['--checks=-misc-no-recursion', ...flags], env);
  tidy(gatherByFolder(within('bindings')), bindingFlags(), env);
}
step('No complaints.');
