// Running programs and reporting progress, for every script in tools/.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Progress goes to standard error, so that `npm pack --json` stays readable by programs. */
export function step(message) {
  console.error(`\n▸ ${message}`);
}

export function fail(message) {
  console.error(`\n✗ ${message}`);
  process.exit(1);
}

/** The full path of the first of `names` that is on PATH, or undefined. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Runs a program in the project's root and ends this script if it fails. */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (result.status !== 0) {
    fail(`${program} ${args.slice(0, 4).join(' ')} failed. ${result.error?.message ?? ''}`);
  }
}

/** What a program prints, or an empty string if it cannot be run. */
export function output(program, args, env = process.env) {
  return spawnSync(program, args, { cwd: root, env, encoding: 'utf8' }).stdout ?? '';
}
