// Node's half of the React benchmark. Both apps are built for production.
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from '../../tools/lib/shell.js';
import { REACT_APPS } from './react-apps.js';

/** A turn goes through the steps `cycles` times. */
export const REACT_SIZES = [
  { count: 10_000, cycles: 2 },
  { count: 100, cycles: 20 },
];

/** Opens an app and warms it up. The result measures a turn on request. */
export async function openReactApp({ server, browser }, engine, count, cycles) {
  const { outputFiles } = await build({
    stdin: {
      contents: REACT_APPS[engine],
      resolveDir: join(root, 'tests', 'bench'),
      loader: 'jsx',
    },
    define: { 'process.env.NODE_ENV': '"production"' },
    external: ['node:*'],
    jsx: 'automatic',
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
  });
  // Quadrille finds its wasm beside the script.
  server.files.set('/dist/react-app.js', outputFiles[0].text);
  server.files.set(
    '/react.html',
    '<!doctype html><script type="module" src="/dist/react-app.js"></script>',
  );
  const page = await browser.newPage();
  await page.goto(`${server.origin}/react.html`);
  await page.evaluate((size) => bench.start(size), count);
  const measure = () => page.evaluate((times) => bench.measure(times), cycles);
  await measure();
  const picture = async () => Buffer.from(await page.evaluate(() => bench.picture()), 'base64');
  return { page, measure, picture };
}
