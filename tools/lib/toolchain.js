// Installs compilers and libraries from conda-forge into the user's cache folder, where every
// clone and every install from git shares them.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fail, findProgram, output, root, run, step } from './shell.js';

const EMSCRIPTEN = '4.0.9';
const BUILD_TOOLS = ['cmake', 'ninja', 'glm=1.0.3', 'nlohmann_json=3.12.0'];
const NATIVE_TOOLS = ['clangxx=21', 'clang-tools=21', 'compiler-rt=21', 'catch2=3.16.0', 'libpng'];
const GL_HEADERS = process.platform === 'linux' ? ['libegl-devel', 'libgles-devel'] : [];

const cache =
  process.env.QUADRILLE_TOOLCHAIN ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'quadrille');

/** The folder that holds `packages`. Its name follows their versions, so it is never stale. */
function ensurePrefix(name, packages) {
  const hash = createHash('sha256').update(packages.join()).digest('hex').slice(0, 8);
  const prefix = join(cache, `${name}-${hash}`);
  const finished = join(prefix, '.finished');
  if (existsSync(finished)) return prefix;

  const conda =
    findProgram('micromamba', 'mamba', 'conda') ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!conda) fail('Building Quadrille needs micromamba, mamba or conda on PATH. Install one.');
  step(`Installing ${packages.join(', ')} into ${prefix} (once)`);
  rmSync(prefix, { recursive: true, force: true });
  run(conda, [
    'create',
    '-y',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ]);
  writeFileSync(finished, '');
  return prefix;
}

/** An environment for child programs only: the prefixes hold a Node and a Python of their own. */
function environment(prefixes, variables = {}) {
  const path = [...prefixes.map((prefix) => join(prefix, 'bin')), process.env.PATH];
  return {
    ...process.env,
    ...variables,
    // Emscripten runs tsc to write the bindings' types, and may have none of its own.
    PATH: [...path, join(root, 'node_modules', '.bin')].join(delimiter),
    CMAKE_PREFIX_PATH: prefixes.join(delimiter),
  };
}

/** Whether the output of `emcc --version` names a release that can build this project. */
export function isNewEnough(versionText) {
  const version = /\b\d+\.\d+\.\d+/.exec(versionText)?.[0] ?? '0';
  return version.localeCompare(EMSCRIPTEN, 'en', { numeric: true }) >= 0;
}

export function wasmEnvironment() {
  const tools = ensurePrefix('build', BUILD_TOOLS);
  if (isNewEnough(output('emcc', ['--version']))) return environment([tools]);
  // conda-forge's Emscripten pins Binaryen 117, with which optimised builds fail to link.
  const emscripten = ensurePrefix('emscripten', [`emscripten=${EMSCRIPTEN}`]);
  const binaryen = ensurePrefix('binaryen', ['binaryen=121']);
  return environment([tools, emscripten], { EM_BINARYEN_ROOT: binaryen });
}

export function nativeEnvironment() {
  const tools = ensurePrefix('build', BUILD_TOOLS);
  const native = ensurePrefix('native', [...NATIVE_TOOLS, ...GL_HEADERS]);
  return environment([tools, native], { CXX: join(native, 'bin', 'clang++') });
}

export function ensureNodeModules() {
  const { devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const installed = (name) => existsSync(join(root, 'node_modules', name, 'package.json'));
  if (Object.keys(devDependencies).every(installed)) return;
  step('Installing npm packages');
  run('npm', ['ci', '--ignore-scripts', '--include=dev']);
}

/** Configures a CMake preset, starting afresh if the toolchain is not the one it last saw. */
export function configure(preset, env) {
  const stampFile = join(root, 'build', preset, '.toolchain');
  const stamp = `${root}\n${env.CMAKE_PREFIX_PATH}`;
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  rmSync(join(root, 'build', preset), { recursive: true, force: true });
  const command = [...(preset === 'wasm' ? ['emcmake'] : []), 'cmake', '--preset', preset];
  run(command[0], command.slice(1), { env });
  writeFileSync(stampFile, stamp);
}
