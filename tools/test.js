// `npm test` runs everything. `npm test -- native` or `npm test -- sprites loaders` runs part.
import { readdirSync } from 'node:fs';
import { runJobs } from './lib/jobs.js';
import { fail, root, step } from './lib/shell.js';
import { findHeadlessShell, hasOtherBrowser, isOtherBrowser } from './lib/system.js';

const LANES = 2;
// Longest first, so that the run ends on short suites with both lanes busy. The rest follow.
const SLOW = [
  'webkit',
  'package',
  'example-kind',
  'firefox',
  'memory',
  'bundlers',
  'manual-examples',
  'demo',
  'picking',
  'svg',
  'corpus-svg',
  'soak',
  'game',
  'demo-gestures',
  'corpus',
  'depth-edits',
  'saves',
  'canvas-css',
  'touch',
];

// The other suites run in Chromium's headless shell, if there is one. It is slower to show a canvas
// that keeps changing, and it locks the mouse and places some letters unlike the browser.
const IN_WHOLE_BROWSER = [
  'demo',
  'demo-gallery',
  'demo-gestures',
  'gpu-reset',
  'life',
  'manual',
  'many-canvases',
  'text',
  'touch',
];

const SUFFIX = '.test.js';
const browserSuites = readdirSync(`${root}/tests/browser`)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const needsCorpus = (suite) => suite.startsWith('corpus');

const stepJob = (name, args, more) => ({
  name,
  command: [process.execPath, 'tools/lib/test-step.js', name, ...args],
  ...more,
});

const suiteJob = (name) => ({
  name,
  command: [process.execPath, '--test-reporter=spec', `tests/browser/${name}${SUFFIX}`],
  needs: ['build', 'system-packages'],
  // Read as the job starts, when the shell has been installed.
  get env() {
    const shell = IN_WHOLE_BROWSER.includes(name) ? undefined : findHeadlessShell();
    return { ...(shell && { QUADRILLE_BROWSER: shell }), ...process.env };
  },
  wanted: () => !isOtherBrowser(name) || hasOtherBrowser(name),
});

function plan(native, suites) {
  const inBrowser = suites.length > 0;
  const system = [
    ...(native && process.platform === 'linux' ? ['driver'] : []),
    ...(inBrowser ? ['browser', 'fonts', 'arial', ...suites.filter(isOtherBrowser)] : []),
  ];
  const targets = [...(native ? ['native'] : []), ...(inBrowser ? ['wasm'] : [])];
  const ordered = new Set([...SLOW.filter((suite) => suites.includes(suite)), ...suites]);
  return [
    stepJob('system-packages', system, { background: true }),
    stepJob('toolchain', targets),
    inBrowser && stepJob('npm-packages', []),
    inBrowser && stepJob('build', [], { needs: ['toolchain', 'npm-packages'] }),
    native && stepJob('native-unit', [], { needs: ['toolchain'] }),
    native && stepJob('native-gl', [], { needs: ['native-unit', 'system-packages'] }),
    ...[...ordered].map(suiteJob),
  ].filter(Boolean);
}

const all = ['native', ...browserSuites];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((suite) => !all.includes(suite));
if (unknown) fail(`There is no suite "${unknown}". Choose from ${all.join(', ')}.`);

let suites = chosen.filter((suite) => suite !== 'native');
if (suites.some(needsCorpus) && !process.env.QUADRILLE_CORPUS) {
  step("QUADRILLE_CORPUS is not set, so the tests of other people's asset files are left out.");
  suites = suites.filter((suite) => !needsCorpus(suite));
}
await runJobs(plan(chosen.includes('native'), suites), LANES);
step('All passed.');
