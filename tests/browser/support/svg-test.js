// Serves an SVG file, and runs a test in a page that shows it.
import { assertLike, pageTest, server } from './harness.js';

let fileCount = 0;

export function put(file, extension = 'svg') {
  const url = `/svg/${fileCount++}.${extension}`;
  server.files.set(url, file);
  return url;
}

/** Runs `action(svg, view, url)` in a page that shows the file. */
export function svgTest(name, file, action, expected) {
  pageTest(name, async (page) => {
    const result = await page.evaluate(`(async (url) => {
      const view = await t.renderer({ width: 100, height: 100 });
      return (${action})(view.scene.addChild(await q.loadSvg(url)), view, url);
    })('${put(file)}')`);
    assertLike(result, expected);
  });
}
