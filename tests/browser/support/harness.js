// A browser and a server for one test file, and a fresh page for each test.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { serve, SPINE_IMPORT, SPINE_RUNTIME } from '../../../tools/lib/server.js';
import { root } from '../../../tools/lib/shell.js';
import { ENGINES } from './engines.js';

export const RED = '255,0,0,255';
export const LIME = '0,255,0,255';
export const BLUE = '0,0,255,255';
export const CLEAR = '0,0,0,0';

export const engineName = process.env.QUADRILLE_ENGINE ?? 'chromium';
assert.ok(engineName in ENGINES, `QUADRILLE_ENGINE must be one of ${Object.keys(ENGINES)}.`);
const engine = await ENGINES[engineName]();

export const { browser } = engine;
export const server = await serve({
  '/dist/': join(root, 'dist'),
  // A second copy of the package, for tests that count its work.
  '/counted/': join(root, 'dist'),
  '/support/': join(root, 'tests', 'browser', 'support'),
  '/three/': join(root, 'node_modules', 'three'),
  '/scenes/': join(root, 'tests', 'scenes'),
  '/corpus/': process.env.QUADRILLE_CORPUS ?? root,
  ...SPINE_RUNTIME,
  '/': join(root, 'demo'),
});
const imports = { three: '/three/build/three.module.js', ...SPINE_IMPORT };
server.files.set(
  '/test.html',
  `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
  <script type="importmap">${JSON.stringify({ imports })}</script>
  ${engine.scripts}<script type="module" src="/support/in-page.js"></script>`,
);

after(async () => {
  await browser.close();
  server.close();
});

/** Runs `body(page)`, and fails if the page has an uncaught error or a WebGL warning. */
export async function withPage(url, body, options = {}) {
  assert.deepEqual(await engine.visit(url, body, options), []);
}

let declare = test;

export function pageTest(name, body, options) {
  declare(name, { timeout: 120_000 }, () => withPage(`${server.origin}/test.html`, body, options));
}

/** The page tests that `load` declares, each as arguments for `test`, without running them. */
export async function gatherTests(load) {
  const tests = [];
  declare = (...args) => tests.push(args);
  await load();
  declare = test;
  return tests;
}

/** A test that runs `action` in the page, and compares its result with `expected`. */
export function resultTest(name, action, expected, options) {
  pageTest(name, async (page) => assertLike(await page.evaluate(action), expected), options);
}

/** Deep equality, in which a regular expression stands for any text that it matches. */
export function assertLike(actual, expected) {
  const resolve = (got, wanted) => {
    if (wanted instanceof RegExp) return wanted.test(got) ? got : wanted;
    if (Array.isArray(wanted)) return wanted.map((item, i) => resolve(got?.[i], item));
    if (wanted?.constructor !== Object) return wanted;
    return Object.fromEntries(Object.entries(wanted).map(([k, v]) => [k, resolve(got?.[k], v)]));
  };
  assert.deepEqual(actual, resolve(actual, expected));
}

/** Makes a test function whose pages first run `setUp`. By default a body must list no failures. */
export function testsAfter(setUp) {
  return (name, body, expected = []) =>
    pageTest(name, async (page) => {
      await page.evaluate(setUp);
      assertLike(await page.evaluate(body), expected);
    });
}
