// Node's half of the benchmark: a fresh page for each engine and scene.
import { build } from 'esbuild';
import { join } from 'node:path';
import { launchBrowser, measureGarbage } from '../../tools/lib/browser.js';
import { serve } from '../../tools/lib/server.js';
import { root } from '../../tools/lib/shell.js';
import { countyRings } from './counties.js';
import { SCENES } from './scenes.js';

const WARM_UP_FRAMES = 30;
const GARBAGE_FRAMES = 5;
const GARBAGE_SPELLS = 6;

// Its package has two builds, whose speeds differ. Every engine gets the one that a bundler takes.
const SPINE_RUNTIME = '@esotericsoftware/spine-core';

const importsFrom = (folder) => ({
  quadrille: `/${folder}/index.js`,
  'quadrille/spine': `/${folder}/spine.js`,
  [SPINE_RUNTIME]: '/spine-runtime.js',
});
const PAGE = (engine, folder = 'dist') => `<!doctype html>
<script type="importmap">${JSON.stringify({ imports: importsFrom(folder) })}</script>
<script type="module" src="/${engine}.js"></script>`;

const engineScript = (engine) => `import { start } from './engines/${engine}.js';
  import { install } from './page.js';
  install(start);`;

async function bundle(contents, external = []) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(root, 'tests', 'bench') },
    external,
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

async function memoryOf(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
  await devtools.detach();
  return usedSize + backingStorageSize + (await page.evaluate(() => bench.wasmBytes()));
}

/** `baseline` is the folder of another build of Quadrille, which is then the engine "baseline". */
export async function startBench(baseline, usesGpu = false) {
  const server = await serve({
    '/dist/': join(root, 'dist'),
    '/art/': join(root, 'demo', 'art'),
    ...(process.env.QUADRILLE_CORPUS && { '/corpus/': process.env.QUADRILLE_CORPUS }),
    ...(baseline && { '/baseline/': baseline }),
  });
  server.files.set('/counties.json', JSON.stringify(countyRings()));
  server.files.set('/spine-runtime.js', await bundle(`export * from '${SPINE_RUNTIME}';`));
  const browser = await launchBrowser([], usesGpu);

  /** Opens a scene and warms it up. The result measures it on request. */
  async function open(engine, scene, count) {
    const adapter = engine === 'baseline' ? 'quadrille' : engine;
    if (!server.files.has(`/${engine}.js`)) {
      server.files.set(
        `/${engine}.js`,
        await bundle(engineScript(adapter), ['quadrille', SPINE_RUNTIME]),
      );
      server.files.set(`/${engine}.html`, PAGE(engine, engine === 'baseline' ? engine : 'dist'));
    }
    const page = await browser.newPage();
    const call = (name, argument) => page.evaluate(([n, a]) => bench[n](a), [name, argument]);
    await page.goto(`${server.origin}/${engine}.html`);
    await call('start', count);
    await call('build', scene);
    await call('cpuTime', SCENES[scene].warmUp ?? WARM_UP_FRAMES);
    const memory = await memoryOf(page);

    const garbage = async () => {
      const inFrames = ({ functionName }) => functionName === 'garbageFrames';
      const [frames, spells] = SCENES[scene].isSlow ? [1, 1] : [GARBAGE_FRAMES, GARBAGE_SPELLS];
      const action = () => call('garbage', frames);
      // The peers allocate megabytes, which could not be sampled so finely in any useful time.
      const interval = adapter === 'quadrille' && !SCENES[scene].isSlow ? 16 : 4096;
      // The engine's compilers allocate too, now and then, so the least of a few spells counts.
      let least = Infinity;
      for (let spell = 0; spell < spells; spell++) {
        least = Math.min(least, await measureGarbage(page, action, inFrames, interval));
      }
      return least / frames;
    };
    return {
      page,
      memory,
      garbage,
      cpuTimes: (frames) => call('cpuTime', frames),
      wholeTimes: (frames) => call('wholeFrame', frames),
      counts: () => call('counts'),
      picture: async () => Buffer.from(await call('picture'), 'base64'),
    };
  }

  /** What `action` gives in an empty page that can import the package. */
  async function inPage(action) {
    server.files.set('/empty.js', '');
    server.files.set('/empty.html', PAGE('empty'));
    const page = await browser.newPage();
    await page.goto(`${server.origin}/empty.html`);
    return page.evaluate(action);
  }

  const close = async () => {
    await browser.close();
    server.close();
  };
  return { open, inPage, close, server, browser };
}
