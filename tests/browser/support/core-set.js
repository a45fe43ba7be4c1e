// The suites that Firefox and WebKit run as well as Chromium, and what each leaves out, and why.
import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';

const SUITES = [
  'sprites',
  'loaders',
  'text',
  'rich-text',
  'shapes',
  'shape-styles',
  'series',
  'clips',
  'render-textures',
  'filters',
  'compositing',
  'reduced',
  'materials',
  'particles',
  'tile-maps',
  'meshes',
  'event-offsets',
  'models',
  'model-extensions',
  'renderer',
  'picked-pixels',
  'pixel-art',
  'react',
  'many-canvases',
  'pick-all',
  'snapshots',
  'dom-nodes',
  'view-controls',
];

// By the start of a test's name.
const LEFT_OUT = {
  both: {
    'a texel on a device pixel is exact': 'it rounds premultiplied colours differently, by 1',
    'a bad atlas is refused': 'it decodes a PNG that is cut short',
    'its texture keeps it alive': 'it has no gc()',
    'a program is deleted once': 'it has no gc()',
    'the built-in filters agree': "its Canvas 2D filters are absent, or not Chromium's",
    'mistakes are named, and destroying a map': 'it words its own errors differently',
    'the resolution follows a change': "the test needs Chromium's DevTools protocol",
    'random tangles': 'it is slow, and its geometry is the same in every browser',
    'a zoom out over thousands': 'it is slow, and the budget is the same in every browser',
    'links are reached by keyboard': "the test needs Playwright's locators",
    'under endless new text': 'it is slow, and the atlas is the same in every browser',
  },
  firefox: {
    'shapes match Canvas 2D, turned': 'its Canvas 2D smooths curves differently',
  },
  webkit: {
    'every blend mode matches': 'its Canvas 2D is up to 7 levels away in hue, dodge and burn',
    'an isolated group fades': 'its Canvas 2D is a few levels away in hue',
    'a mask fades by its alpha': 'its Canvas 2D has no filter to blur the reference with',
    'aliases find their frame': 'it premultiplies every image as it decodes it',
    'a model is upright': 'it premultiplies every image as it decodes it',
    'a broken model is refused': 'its JSON errors name no line',
    'text in many scripts': 'its Canvas 2D ignores the direction that the reference needs',
    'spacing, joins': 'its Canvas 2D has no spacing to compare with',
    'shapes match Canvas 2D': 'its Canvas 2D cuts off miters that are within the limit',
    'renderers share textures': 'it has no WebGL on an OffscreenCanvas',
    'destroy frees the scene': 'it counts lost contexts against its limit of 16',
  },
};

/** Runs them in one browser, which is slow to start. `engine` is 'firefox' or 'webkit'. */
export async function testCoreSet(engine) {
  process.env.QUADRILLE_ENGINE = engine;
  const { gatherTests, server, withPage } = await import('./harness.js');
  const reasons = Object.entries({ ...LEFT_OUT.both, ...LEFT_OUT[engine] });
  const common = new Map(server.files);
  const serveOnly = (files) => {
    server.files.clear();
    files.forEach((content, path) => server.files.set(path, content));
  };

  // Suites use the same paths for different files, so each is given its own back when it runs.
  const suites = [];
  for (const name of SUITES) {
    serveOnly(common);
    const tests = await gatherTests(() => import(`../${name}.test.js`));
    suites.push({ name, tests, files: new Map(server.files) });
  }
  for (const { name, tests, files } of suites) {
    describe(`${name} in ${engine}`, () => {
      before(() => serveOnly(files));
      for (const [title, options, body] of tests) {
        const skip = reasons.find(([start]) => title.startsWith(start))?.[1];
        test(title, { ...options, skip }, body);
      }
    });
  }

  test('an uncaught error and a WebGL error each fail a test', async () => {
    const misbehave = async () => {
      const renderer = await t.renderer();
      renderer.canvas.getContext('webgl2').enable(1);
      renderer.destroy();
      reportError(new Error('on purpose'));
    };
    await assert.rejects(
      withPage(`${server.origin}/test.html`, (page) => page.evaluate(misbehave)),
      /on purpose.*WebGL error 0x500/s,
    );
  });

  test('each suite has tests, and each test that is left out still exists', () => {
    const titles = suites.flatMap(({ tests }) => tests.map(([title]) => title));
    const stale = reasons.filter(([start]) => !titles.some((title) => title.startsWith(start)));
    assert.deepEqual([...suites.filter(({ tests }) => tests.length === 0), ...stale], []);
  });
}
