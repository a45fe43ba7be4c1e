// What a bundled app of one sprite downloads before its first frame.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { rolldown } from 'rolldown';
import { root } from './shell.js';

const WASM_FILES = { quadrille: 'quadrille.wasm', 'quadrille/lite': 'quadrille-lite.wasm' };

/** An app that draws `sprite.png` with this entry of the package. */
export const oneSpriteApp = (entry) => `
  import { createRenderer, loadTexture, Sprite } from '${entry}';
  const [renderer, texture] = await Promise.all([createRenderer(), loadTexture('sprite.png')]);
  renderer.scene.addChild(new Sprite({ texture }));`;

/**
 * Bundles an app with Vite's bundler, in a `project` that can resolve the package. Returns the
 * `scripts` that a page loads at the start, and the paths of the `modules` that have code in them.
 */
export async function bundleApp(contents, project = root) {
  const input = join(project, 'app.js');
  const app = {
    name: 'app',
    resolveId: (id) => (id === input ? id : null),
    load: (id) => (id === input ? contents : null),
  };
  const bundler = await rolldown({ cwd: project, input, plugins: [app], tsconfig: false });
  const { output } = await bundler.generate({ format: 'esm', minify: true, comments: false });
  const chunks = new Set([output[0]]);
  for (const { imports } of chunks) {
    for (const name of imports) chunks.add(output.find(({ fileName }) => fileName === name));
  }
  const modules = [...chunks].flatMap((chunk) => Object.entries(chunk.modules));
  return {
    scripts: [...chunks].map(({ code }) => code),
    modules: modules.filter(([, { renderedLength }]) => renderedLength > 0).map(([path]) => path),
  };
}

export const gzippedSize = (distFile) =>
  gzipSync(readFileSync(join(root, 'dist', distFile))).length;

/** The gzipped bytes of `script` and `wasm` in an app of one sprite, from dist/ as it stands. */
export async function measureDownload(entry) {
  const { scripts } = await bundleApp(oneSpriteApp(entry));
  const script = scripts.reduce((sum, code) => sum + gzipSync(code).length, 0);
  return { script, wasm: gzippedSize(WASM_FILES[entry]) };
}

/** Prints a table of those sizes for each build. */
export async function reportDownloadSizes() {
  const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;
  console.log('\n| One sprite, bundled and gzipped | JavaScript | Wasm | Total |');
  console.log('| --- | --- | --- | --- |');
  for (const entry of Object.keys(WASM_FILES)) {
    const { script, wasm } = await measureDownload(entry);
    console.log(`| \`${entry}\` | ${[script, wasm, script + wasm].map(kilobytes).join(' | ')} |`);
  }
}
