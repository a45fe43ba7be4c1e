// Compiles web/ into dist/. Each build is written in two forms:
//
// - For bundlers, one file for each module, under dist/modules. A bundler keeps only the files that
//   an app imports, since package.json says that only one entry has side effects.
// - For a page with no bundler, a few minified files at the top of dist/.
import { readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { rolldown } from 'rolldown';
import { GENERATED } from './generate.js';
import { bundleReconciler, isReact, sharedReconciler } from './react-bundle.js';
import { root } from './shell.js';

const ENTRIES = {
  quadrille: { index: 'web/index.ts', worker: 'web/worker.ts', spine: 'web/spine.ts' },
  'quadrille-lite': { lite: 'web/lite.ts', 'lite-worker': 'web/worker.ts' },
};

// React itself needs a bundler, so these have only that form.
const REACT_ENTRIES = {
  quadrille: { react: 'web/react.ts', 'react-spine': 'web/react-spine.ts' },
  'quadrille-lite': { 'lite-react': 'web/lite-react.ts' },
};

// An app installs Spine's runtime, under a licence of its own. Only that entry's files may import it.
const SPINE_RUNTIME = '@esotericsoftware/spine-core';
const isOfSpine = (file) => /web[\\/](kinds[\\/]spine[\\/]|spine\.ts$)/.test(file);

const OUTPUT = { dir: join(root, 'dist'), format: 'esm', sourcemap: true };

// Classes keep their names, which error messages and capture() show. Nothing is inlined, since a
// function that is moved into its caller can be a new closure on every call: garbage.
const MINIFIED = {
  ...OUTPUT,
  comments: false,
  minify: { compress: false, mangle: { keepNames: true } },
};

function resolver(build) {
  return {
    name: 'quadrille',
    resolveId(path, importer) {
      if (path.startsWith('#build/')) return join(GENERATED, build, `${basename(path, '.js')}.ts`);
      if (path === 'plist-over-xml') return join(root, 'node_modules/plist/dist/parse-xml.js');
      // Draco's script requires it for use in Node, and users' bundlers would try to resolve it.
      if (path === 'node:fs' && importer.includes('draco3dgltf')) return '\0no-file-system';
      return null;
    },
    load: (id) => (id === '\0no-file-system' ? '' : null),
  };
}

/** The line breaker unpacks its table when it is imported, which would cost every page 15 ms. */
const lateLineBreaker = {
  name: 'late-line-breaker',
  transform(code, id) {
    if (!id.endsWith('linebreaker.js')) return null;
    const early = 'const classTrie = new UnicodeTrie(data);';
    const late =
      'let trie; const classTrie = { get: (c) => (trie ??= new UnicodeTrie(data)).get(c) };';
    if (!code.includes(early)) throw new Error(`${id} no longer has: ${early}`);
    return { code: code.replace(early, late), map: null };
  },
};

/**
 * Leaves an entry's `export *` lines as they are, so that each kind stays behind an index of its own.
 * With code splitting, esbuild drops a kind only if it can drop that index too.
 */
function keepIndexes(entry) {
  return {
    name: 'keep-indexes',
    resolveId(path, importer) {
      if (importer !== join(root, entry)) return null;
      this.emitFile({ type: 'chunk', id: join(root, 'web', path.replace(/js$/, 'ts')) });
      return { id: path, external: true };
    },
  };
}

/** Returns the paths of the files that went into it. */
async function compile(input, plugins, options) {
  const bundler = await rolldown({
    cwd: root,
    input,
    plugins: [...plugins, lateLineBreaker],
    tsconfig: join(root, 'tsconfig.json'),
    // glTF-Transform's reader for Node is never used.
    external: (path, importer) =>
      path === SPINE_RUNTIME ||
      isReact(path) ||
      (path.startsWith('node:') && !importer.includes('draco3dgltf')),
    transform: {
      target: 'es2022',
      // Draco's script tests for these. webpack would say that they exist, and not define them.
      define: { __filename: 'undefined', __dirname: 'undefined' },
    },
    checks: { pluginTimings: false },
  });
  const { output } = await bundler.write(options);
  await bundler.close();
  return output.flatMap((file) => file.moduleIds ?? []);
}

function moduleFileName(build, { facadeModuleId: source }) {
  if (!source?.startsWith(root)) return `modules/${build}/[name].js`;
  const path = relative(root, source).replace(/\.\w+$/, '.js');
  // A module that finds a wasm file by its own address must lie beside that file.
  if (readFileSync(source, 'utf8').includes('import.meta.url')) return `${build}.${basename(path)}`;
  return `modules/${build}/${path.replace(/^web./, '').replaceAll('node_modules', 'vendor')}`;
}

/** Returns the paths of the files that went into dist/. */
export async function bundle() {
  const sources = await bundleReconciler();
  for (const [build, input] of Object.entries(ENTRIES)) {
    const modules = {
      ...OUTPUT,
      preserveModules: true,
      entryFileNames: (chunk) => moduleFileName(build, chunk),
    };
    // All that is needed at the start is one file.
    const groups = [{ name: build, tags: ['$initial'], test: (file) => !isOfSpine(file) }];
    const files = { ...MINIFIED, codeSplitting: { groups } };
    const [entry] = Object.values(input);
    const plugins = [keepIndexes(entry), resolver(build), sharedReconciler];
    sources.push(...(await compile({ ...input, ...REACT_ENTRIES[build] }, plugins, modules)));
    sources.push(...(await compile(input, [resolver(build)], files)));
  }
  // These two share nothing with a renderer, so each is one file that serves both builds.
  for (const input of ['web/inspector.ts', 'web/page.ts']) {
    await compile(input, [], { ...MINIFIED, codeSplitting: false });
  }
  return sources;
}
