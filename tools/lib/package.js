// Builds dist/: the wasm, the bundled JavaScript, its types and the licences of what it bundles.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compactLineBreaks } from './line-break-table.js';
import { orderFunctions } from './order-functions.js';
import { root, run, step } from './shell.js';
import { splitPlist } from './split-plist.js';
import { configure, ensureNodeModules, wasmEnvironment } from './toolchain.js';
import { trimGlue } from './trim-glue.js';

const dist = join(root, 'dist');
const wasmBuild = join(root, 'build', 'wasm', 'bindings');

const COMPILED_IN = `quadrille.wasm and readers.wasm contain these libraries, each under the MIT licence:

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

// Internal names still begin with $ once they have been shortened.
const SHORT_INTERNALS = {
  regex: /^\$[a-z]{2}/i,
  nth_identifier: { get: (n) => `$${n.toString(36)}` },
};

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

/** esbuild leaves a class without a name of its own, or with an underscore before it. */
function nameClasses(code) {
  let named = code.replace(/\b([A-Z]\w+) = class (?=extends|\{)/g, '$1 = class $1 ');
  for (const [, name] of code.matchAll(/\b([A-Z]\w+) = class _\1\b/g)) {
    named = named.replace(new RegExp(`\\b_${name}\\b`, 'g'), name);
  }
  return named;
}

const LATER =
  /(files.index|read-[a-z-]*(model|font)|-decoder|inspector|worker|mirrors|overlay|plist|xml|png|tiff|zstd)\.ts$/;

/**
 * esbuild makes a file for each set of entries that share code, and every such file costs a list of
 * names. With each part that is fetched later importing everything, all that comes first is one file.
 */
const oneSharedFile = {
  name: 'one-shared-file',
  setup(bundler) {
    const path = join(root, 'web', 'index.ts');
    bundler.onResolve({ filter: /^everything$/ }, () => ({ path, sideEffects: true }));
    bundler.onLoad({ filter: LATER }, (file) => ({
      contents: `import 'everything';${readFileSync(file.path, 'utf8')}`,
      loader: 'ts',
    }));
  },
};

/** Draco's script requires node:fs, for use only in Node. Users' bundlers would try to resolve it. */
const withoutFileSystem = {
  name: 'without-file-system',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:fs$/ }, ({ importer, path }) =>
      importer.includes('draco3dgltf') ? { path, namespace: 'empty' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

const COMMON = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  minifySyntax: true,
  write: false,
  logLevel: 'warning',
};

async function bundle() {
  const { build } = await import('esbuild');
  const { metafile, outputFiles } = await build({
    ...COMMON,
    entryPoints: ['web/index.ts', 'web/inspector.ts', 'web/worker.ts'],
    alias: { 'quadrille-glue': join(wasmBuild, 'quadrille.js') },
    // glTF-Transform's reader for Node is never used.
    external: ['node:*'],
    // Draco's script tests for these. webpack would say that they exist, and then not define them.
    define: { __filename: 'undefined', __dirname: 'undefined' },
    plugins: [compactLineBreaks, splitPlist, trimGlue, withoutFileSystem, oneSharedFile],
    // The imports that oneSharedFile adds do their work although they are then dropped.
    logOverride: { 'ignored-bare-import': 'silent' },
    splitting: true,
    metafile: true,
  });
  // Apart, so that a page whose renderer is in a worker does not fetch that too.
  const page = await build({ ...COMMON, entryPoints: ['web/page.ts'] });
  outputFiles.push(...page.outputFiles);
  // Classes keep their names, and methods do anyway, so stack traces and the console stay readable.
  const { minify } = await import('terser');
  const nameCache = {};
  mkdirSync(dist);
  for (const { path, text } of outputFiles) {
    const { code } = await minify(nameClasses(text), {
      module: true,
      keep_classnames: true,
      nameCache: Object.assign(nameCache, { vars: undefined }),
      // In the XML decoder, such names are data.
      mangle: { properties: !basename(path).startsWith('xml-') && SHORT_INTERNALS },
      // A function that is moved into its one caller is a new closure on every call: garbage.
      compress: { passes: 2, reduce_funcs: false, inline: false },
    });
    writeFileSync(path, code);
  }
  writeNotices(Object.keys(metafile.inputs));
}

export async function buildPackage() {
  ensureNodeModules();
  const env = wasmEnvironment();
  step("Compiling the WebAssembly module (the first time, also Emscripten's system libraries)");
  configure('wasm', env);
  run('cmake', ['--build', '--preset', 'wasm'], { env });

  step('Bundling the package');
  rmSync(dist, { recursive: true, force: true });
  await bundle();
  orderFunctions(join(wasmBuild, 'quadrille.wasm'), join(dist, 'quadrille.wasm'), env);
  copyFileSync(join(wasmBuild, 'readers.wasm'), join(dist, 'readers.wasm'));
  copyFileSync(
    join(root, 'node_modules', 'draco3dgltf', 'draco_decoder_gltf.wasm'),
    join(dist, 'draco.wasm'),
  );
  run(process.execPath, ['node_modules/typescript/bin/tsc']);
}
