// `npm run fuzz` gives each fuzzer ten minutes. `npm run fuzz -- 60 map` gives one a minute.
import { fuzz, FUZZED } from './lib/fuzzing.js';
import { fail } from './lib/shell.js';
import { configure, nativeEnvironment } from './lib/toolchain.js';

const [seconds = '600', ...chosen] = process.argv.slice(2);
if (!(seconds > 0) || !chosen.every((name) => FUZZED.includes(name))) {
  fail(`Give the seconds, and then any of ${FUZZED.join(', ')}.`);
}
const env = nativeEnvironment();
configure('native', env);
fuzz(chosen.length > 0 ? chosen : FUZZED, `-max_total_time=${seconds}`, env);
