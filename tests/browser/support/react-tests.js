// Tests in a page that has `r`, from react-in-page.js. A warning from React fails them.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from '../../../tools/lib/shell.js';
import { assertLike, pageTest, server } from './harness.js';

/** Returns its address, which is beside the wasm. `alias` swaps packages for others. */
export async function serveReact(name, alias) {
  const path = join(root, 'dist', 'modules', 'quadrille', 'index.js');
  const setup = ({ onResolve }) => onResolve({ filter: /^\/dist\/index\.js$/ }, () => ({ path }));
  const { outputFiles } = await build({
    entryPoints: [join(root, 'tests', 'browser', 'support', 'react-in-page.js')],
    absWorkingDir: root,
    plugins: [{ name: 'one-package', setup }],
    alias,
    external: ['node:*'],
    bundle: true,
    // package.json would have in-page.js dropped, as a file without side effects.
    ignoreAnnotations: true,
    format: 'esm',
    write: false,
  });
  server.files.set(`/dist/${name}.js`, outputFiles[0].text);
  return `/dist/${name}.js`;
}

const NEWEST = await serveReact('newest-react');

export function reactPageTest(name, body, { bundle = NEWEST, ...options } = {}) {
  const run = async (page) => {
    await page.evaluate((path) => import(path).then(() => {}), bundle);
    await body(page);
    assert.deepEqual(await page.evaluate(() => r.warnings), []);
  };
  pageTest(name, run, options);
}

/** Runs `action` in the page, and compares its result with `expected`. */
export function reactTest(name, action, expected, options) {
  reactPageTest(name, async (page) => assertLike(await page.evaluate(action), expected), options);
}
