// `npm test` runs everything. `npm test -- native` or `npm test -- sprites loaders` runs part.
import { readdirSync } from 'node:fs';
import { fuzz, READERS } from './lib/fuzzing.js';
import { buildPackage } from './lib/package.js';
import { fail, root, run, step } from './lib/shell.js';
import { ensureSystem } from './lib/system.js';
import { configure, nativeEnvironment } from './lib/toolchain.js';

const SUFFIX = '.test.js';
const browserSuites = readdirSync(`${root}/tests/browser`)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const needsCorpus = (suite) => suite.startsWith('corpus');

function testNative() {
  const canDraw = process.platform === 'linux' && ensureSystem('driver').length === 0;
  if (!canDraw && process.env.CI) fail('CI must run the native tests that draw, and has no EGL.');
  if (!canDraw) step('There is no EGL here, so the native tests that draw are left out.');

  const env = nativeEnvironment();
  step('Building the native tests');
  configure('native', env);
  for (const suite of canDraw ? ['unit', 'gl'] : ['unit']) {
    run('cmake', ['--build', '--preset', 'native', '--target', `${suite}_tests`], { env });
    step(`Running the native ${suite} tests under AddressSanitizer and UBSan`);
    run('ctest', ['--preset', 'native', '--no-tests=error', '-R', `^${suite}$`], { env });
  }
  fuzz(READERS, '-runs=2000', env, { fresh: true });
}

async function testInBrowser(suites) {
  ensureSystem('browser', 'fonts');
  await buildPackage();
  if (suites.some(needsCorpus) && !process.env.QUADRILLE_CORPUS) {
    step("QUADRILLE_CORPUS is not set, so the tests of other people's asset files are left out.");
    suites = suites.filter((suite) => !needsCorpus(suite));
  }
  step('Running the browser tests');
  for (const suite of suites) {
    run(process.execPath, ['--test-reporter=spec', `tests/browser/${suite}${SUFFIX}`]);
  }
}

const all = ['native', ...browserSuites];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((suite) => !all.includes(suite));
if (unknown) fail(`There is no suite "${unknown}". Choose from ${all.join(', ')}.`);

if (chosen.includes('native')) testNative();
const inBrowser = chosen.filter((suite) => suite !== 'native');
if (inBrowser.length > 0) await testInBrowser(inBrowser);
step('All passed.');
