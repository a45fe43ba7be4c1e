// `node tools/lib/test-step.js NAME ...` does one step of `npm test`. Each step blocks while its
// programs run, so tools/test.js gives each a process of its own.
import { fuzz, FUZZED } from './fuzzing.js';
import { buildPackage } from './package.js';
import { fail, run, step } from './shell.js';
import {
  ensureOtherBrowsers,
  ensureSystem,
  hasGlDriver,
  installHeadlessShell,
  isOtherBrowser,
} from './system.js';
import { configure, ensureNodeModules, nativeEnvironment, wasmEnvironment } from './toolchain.js';

function runNative(suite, env) {
  step(`Running the native ${suite} tests under AddressSanitizer and UBSan`);
  run('ctest', ['--preset', 'native', '--no-tests=error', '-R', `^${suite}$`], { env });
}

const STEPS = {
  'system-packages'(...needs) {
    ensureSystem(...needs.filter((need) => !isOtherBrowser(need)));
    if (needs.includes('browser')) installHeadlessShell();
    ensureOtherBrowsers(...needs.filter(isOtherBrowser));
  },
  'npm-packages': ensureNodeModules,
  // One step for both, as they share a prefix that only one process may make.
  toolchain(...targets) {
    if (targets.includes('native')) nativeEnvironment();
    if (targets.includes('wasm')) wasmEnvironment();
  },
  build: buildPackage,
  'native-unit'() {
    const env = nativeEnvironment();
    step('Building the native tests');
    configure('native', env);
    run('cmake', ['--build', '--preset', 'native'], { env });
    runNative('unit', env);
    fuzz(FUZZED, '-runs=2000', env, { fresh: true });
  },
  'native-gl'() {
    if (hasGlDriver()) runNative('gl', nativeEnvironment());
    else if (process.env.CI) fail('CI must run the native tests that draw, and has no EGL.');
    else step('There is no EGL here, so the native tests that draw are left out.');
  },
};

const [name, ...args] = process.argv.slice(2);
await STEPS[name](...args);
