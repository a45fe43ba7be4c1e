// Runs programs side by side, each once those that it needs have passed. What a job prints is held
// back until it ends, so that it reads as one piece.
import { spawn } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fail, root, step } from './shell.js';

const secondsSince = (time) => Math.round((performance.now() - time) / 1000);

/** A file, unlike a pipe, keeps both streams in order, and no stray child can hold it up. */
function start({ command: [program, ...args], env }, log) {
  const file = openSync(log, 'w');
  const child = spawn(program, args, { cwd: root, env, stdio: ['ignore', file, file] });
  closeSync(file);
  const ended = new Promise((resolve) => {
    child.once('error', (error) => resolve(error.message));
    child.once('exit', (code, signal) => resolve(code === 0 ? '' : (signal ?? `status ${code}`)));
  });
  return { child, log, ended, began: performance.now() };
}

/**
 * A job is `{ name, command }`, and may have `env`, `needs`, `background` and `wanted`. Of those
 * that are ready, the first in the list takes the next free lane. A `background` job mostly waits
 * for the network, and takes none. `wanted()` is asked at the last moment.
 *
 * A failure holds back only the jobs that need that one, and fails the script after the rest.
 */
export async function runJobs(jobs, lanes) {
  const logs = mkdtempSync(join(tmpdir(), 'quadrille-jobs-'));
  process.once('exit', () => rmSync(logs, { recursive: true, force: true }));
  const waiting = new Set(jobs);
  const running = new Map();
  const passed = new Set();
  const failed = [];

  // The jobs then end as failures, so a run that is stopped for taking too long shows where it was.
  let interrupted = false;
  const interrupt = () => {
    interrupted = true;
    for (const { child } of running.values()) child.kill();
  };
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);

  const canStart = ({ needs = [], background }) => {
    const busy = [...running.keys()].filter((job) => !job.background).length;
    return !interrupted && needs.every((name) => passed.has(name)) && (background || busy < lanes);
  };
  for (;;) {
    for (let job; (job = [...waiting].find(canStart)); waiting.delete(job)) {
      if (job.wanted?.() === false) continue;
      step(`${job.name} starts`);
      running.set(job, start(job, join(logs, String(jobs.indexOf(job)))));
    }
    if (running.size === 0) break;
    const ends = [...running].map(async ([job, { ended }]) => [job, await ended]);
    const [job, problem] = await Promise.race(ends);
    const { log, began } = running.get(job);
    step(`${job.name} ${problem ? `failed (${problem})` : 'passed'} in ${secondsSince(began)} s`);
    process.stderr.write(readFileSync(log));
    running.delete(job);
    if (problem) failed.push(job.name);
    else passed.add(job.name);
  }
  process.off('SIGINT', interrupt).off('SIGTERM', interrupt);

  // Exiting would drop what a slow reader of a pipe has not yet taken.
  await new Promise((resolve) => process.stderr.write('', resolve));
  if (failed.length + waiting.size === 0) return;
  const notRun = [...waiting].map(({ name }) => name).join(', ');
  fail(`Failed: ${failed.join(', ')}.${notRun && ` Not run: ${notRun}.`}`);
}
