// Tests in a page that has `r`, from react-in-page.js. A warning from React fails them.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from '../../../tools/lib/shell.js';
import { assertLike, pageTest, server } from './harness.js';

// The bundle finds the wasm beside itself.
const BUNDLE = '/dist/react-in-page.js';

const { outputFiles } = await build({
  entryPoints: [join(root, 'tests', 'browser', 'support', 'react-in-page.js')],
  plugins: [
    {
      name: 'one-package',
      setup: ({ onResolve }) =>
        onResolve({ filter: /^\/dist\/index\.js$/ }, () => ({
          path: join(root, 'dist', 'modules', 'quadrille', 'index.js'),
        })),
    },
  ],
  external: ['node:*'],
  bundle: true,
  // package.json would have in-page.js dropped, as a file without side effects.
  ignoreAnnotations: true,
  format: 'esm',
  write: false,
});
server.files.set(BUNDLE, outputFiles[0].text);

export function reactPageTest(name, body, options) {
  const run = async (page) => {
    await page.evaluate((path) => import(path).then(() => {}), BUNDLE);
    await body(page);
    assert.deepEqual(await page.evaluate(() => r.warnings), []);
  };
  pageTest(name, run, options);
}

/** Runs `action` in the page, and compares its result with `expected`. */
export function reactTest(name, action, expected) {
  reactPageTest(name, async (page) => assertLike(await page.evaluate(action), expected));
}
