// Spine's own plug-in for PixiJS beside Quadrille, each under the runtime of one version.
import assert from 'node:assert/strict';
import { build } from 'esbuild';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../../tools/lib/shell.js';
import { assertLike, server, withPage } from './harness.js';

const RUNTIME = '@esotericsoftware/spine-core';
const PACKAGES = {
  4.2: { runtime: 'spine-core-4.2', plugIn: 'spine-pixi-4.2' },
  4.3: { runtime: RUNTIME, plugIn: '@esotericsoftware/spine-pixi-v8' },
};
export const VERSIONS = Object.keys(PACKAGES);

/** Serves a module with all that it imports, under the runtime of a version. */
function serveBundle(path, contents, version) {
  let made;
  server.files.set(path, async (response) => {
    made ??= build({
      stdin: { contents, resolveDir: root },
      alias: { [RUNTIME]: join(root, 'node_modules', PACKAGES[version].runtime) },
      bundle: true,
      format: 'esm',
      write: false,
    });
    const headers = { 'Content-Type': 'text/javascript' };
    response.writeHead(200, headers).end((await made).outputFiles[0].text);
  });
}

for (const version of VERSIONS) {
  serveBundle(`/runtime-${version}.js`, `export * from '${RUNTIME}';`, version);
  const plugIn = `export { Application, Assets } from 'pixi.js';
    export { Skin, Spine } from '${PACKAGES[version].plugIn}';`;
  serveBundle(`/plug-in-${version}.js`, plugIn, version);
  const imports = { [RUNTIME]: `/runtime-${version}.js`, 'plug-in': `/plug-in-${version}.js` };
  const page = server.files.get('/test.html');
  const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  server.files.set(
    `/spine-${version}.html`,
    page.replace(/<script type="importmap">.*?<\/script>/, map),
  );
}

/** As pageTest, in a page whose `t` also has what spine-in-page.js exports. */
export function spineTest(name, version, body) {
  test(`${name} (${version})`, { timeout: 120_000 }, () =>
    withPage(`${server.origin}/spine-${version}.html`, async (page) => {
      await page.evaluate(async (given) => {
        Object.assign(t, await import('/support/spine-in-page.js'), { version: given });
      }, version);
      await body(page);
    }),
  );
}

// The mean difference, and the share of pixels that are far off. The plug-in rounds a slot's colours
// down to bytes, where we round to the nearest. And we average the texels of a part that its
// animation squashes, so each figure is also compared without that, and more strictly.
const LIMITS = {
  'as it is drawn': { averages: true, mean: 1.5, far: 0.015 },
  'without averaging': { averages: false, mean: 1, far: 0.0001 },
};

/** `figure` is what compareWithPlugIn takes. */
export function testAgainstPlugIn(name, version, figure) {
  for (const [how, { averages, ...most }] of Object.entries(LIMITS)) {
    spineTest(`${name}, ${how}`, version, async (page) => {
      const given = { ...figure, averages };
      const results = await page.evaluate((each) => t.compareWithPlugIn(each), given);
      for (const { pose, drawn, mean, far } of results) {
        assert.ok(drawn > 2000, `${pose} covers ${drawn} pixels`);
        assert.ok(mean < most.mean && far < most.far, `${pose}: mean ${mean}, ${far} far off`);
      }
    });
  }
}

/** Compares what `action` gives in the page with `expected`, under each of these versions. */
export function figureTest(name, action, expected, versions = VERSIONS) {
  for (const version of versions)
    spineTest(name, version, async (page) => assertLike(await page.evaluate(action), expected));
}
