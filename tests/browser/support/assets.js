// The files, and the manifest that `make()` uses, for tests of Assets.
import { put } from './files.js';
import { jsonAtlas, png, SHEET } from './fixtures.js';
import { assertLike, pageTest } from './harness.js';
import { connectServed, putWatched } from './served.js';

const red = (size) => png(size, size, () => [255, 0, 0, 255]);

putWatched({
  'a.png': red(4),
  'b.png': red(5),
  'c.png': red(6),
  'sheet.png': SHEET,
  'atlas.json': jsonAtlas(),
  'rules.json': '{ "lives": 3, "destroyed": true }',
  'jump.mp3': 'sound',
});
put({
  'icon.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"><circle r="3"/></svg>',
});

function setUp() {
  globalThis.make = (options) =>
    new q.Assets(
      {
        menu: { a: 'a.png', ui: 'atlas.json' },
        level: { a: 'a.png', again: new URL('/art/a.png', location), b: 'b.png' },
        boss: { b: './b.png', c: 'c.png' },
      },
      { base: '/art', ...options },
    );
}

export function assetsTest(name, action, expected) {
  pageTest(name, async (page) => {
    await page.evaluate(connectServed);
    await page.evaluate(setUp);
    assertLike(await page.evaluate(action), expected);
  });
}
