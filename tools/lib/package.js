// Builds dist/: the wasm, the bundled JavaScript, its types and the licences of what it bundles.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILDS, generate, WASM_BUILD } from './generate.js';
import { root, run, step } from './shell.js';
import { configure, ensureNodeModules, wasmEnvironment } from './toolchain.js';

const dist = join(root, 'dist');

const COMPILED_IN = `quadrille.wasm, quadrille-lite.wasm and readers.wasm contain these libraries, each under the MIT licence:

GLM, copyright (c) 2005 G-Truc Creation
JSON for Modern C++, copyright (c) 2013-2025 Niels Lohmann
Emscripten's runtime, copyright (c) 2010-2014 Emscripten authors
musl, copyright (c) 2005-2020 Rich Felker, et al.

They also contain parts of LLVM's libc++, under Apache-2.0 with LLVM exceptions.
The text of the MIT licence is in LICENSE, beside this folder.`;

// Draco's package has no licence file of its own.
const DRACO = `draco3dgltf, which is draco.wasm and the script that starts it

Copyright The Draco Authors

${readFileSync(new URL('./apache-2.0.txt', import.meta.url), 'utf8').trim()}`;

function writeNotices(bundledFiles) {
  const names = bundledFiles.map((file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1]);
  const notices = [...new Set(names)].filter(Boolean).map((name) => {
    if (name === 'draco3dgltf') return DRACO;
    const folder = join(root, 'node_modules', name);
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `${name}\n\n${readFileSync(join(folder, licence), 'utf8').trim()}`;
  });
  writeFileSync(join(dist, 'NOTICES.txt'), `${[COMPILED_IN, ...notices].join('\n\n----\n\n')}\n`);
}

/** Compiles the wasm and writes web/generated, without which web/ does not compile. */
export async function buildWasm() {
  ensureNodeModules();
  const env = wasmEnvironment();
  step("Compiling the WebAssembly modules (the first time, also Emscripten's system libraries)");
  configure('wasm', env);
  run('cmake', ['--build', '--preset', 'wasm'], { env });
  await generate();
}

export async function buildPackage() {
  await buildWasm();

  step('Bundling the package');
  rmSync(dist, { recursive: true, force: true });
  // It needs the npm packages, which a fresh clone has only now.
  const { bundle } = await import('./bundle.js');
  writeNotices(await bundle());
  for (const name of [...BUILDS, 'readers']) {
    copyFileSync(join(WASM_BUILD, `${name}.wasm`), join(dist, `${name}.wasm`));
  }
  copyFileSync(
    join(root, 'node_modules', 'draco3dgltf', 'draco_decoder_gltf.wasm'),
    join(dist, 'draco.wasm'),
  );
  run(process.execPath, ['node_modules/typescript/bin/tsc']);
  const { copyOptionComments } = await import('./option-comments.js');
  copyOptionComments(join(dist, 'types'));
}
