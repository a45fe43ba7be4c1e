// The runner behind `npm test` and `npm run lint`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

const RUNNER = new URL('../../tools/lib/jobs.js', import.meta.url);
const shell = (name, script, more) => ({ name, command: ['sh', '-c', script], ...more });

/** The jobs share a folder, `$DIR`. `events` is each start and end, in order. */
function run(jobs, lanes) {
  const DIR = mkdtempSync(join(tmpdir(), 'quadrille-'));
  const script = `import { runJobs } from '${RUNNER}';
    await runJobs(${JSON.stringify(jobs)}, ${lanes});`;
  const options = { env: { ...process.env, DIR }, encoding: 'utf8', timeout: 60_000 };
  const args = ['--input-type=module', '-e', script];
  const { status, stderr } = spawnSync(process.execPath, args, options);
  rmSync(DIR, { recursive: true });
  return { status, stderr, events: stderr.match(/(?<=▸ )\w+ \w+/g) };
}

const waitFor = (file) => `until [ -e "$DIR/${file}" ]; do sleep 0.02; done`;

test('two jobs run at once, a third waits, and the output of each stays whole', () => {
  const talk = (name, other) =>
    shell(name, `echo ${name}1; touch "$DIR/${name}"; ${waitFor(other)}; echo ${name}2 >&2`);
  const { status, stderr, events } = run([talk('a', 'b'), talk('b', 'a'), shell('c', ':')], 2);
  assert.equal(status, 0);
  assert.match(stderr, /a1\na2\n/);
  assert.match(stderr, /b1\nb2\n/);
  assert.match(events.join(), /^a starts,b starts,[ab] passed,c starts/);
});

test('a job waits for those that it needs, and a background job takes no lane', () => {
  const jobs = [
    shell('last', ':', { needs: ['fetch'] }),
    shell('fetch', waitFor('built'), { background: true }),
    shell('build', 'touch "$DIR/built"'),
  ];
  const { status, events } = run(jobs, 1);
  assert.equal(status, 0);
  assert.deepEqual(events.slice(0, 2), ['fetch starts', 'build starts']);
  assert.deepEqual(events.slice(4), ['last starts', 'last passed']);
});

test('any failure fails the run, and holds back only the jobs that need that one', () => {
  const jobs = [
    shell('wrong', 'seq 100000; exit 3'),
    shell('killed', 'kill -9 $$'),
    { name: 'absent', command: ['/no/such/program'] },
    shell('dependent', ':', { needs: ['wrong'] }),
    shell('fine', ':'),
  ];
  const { status, stderr, events } = run(jobs, 1);
  assert.equal(status, 1);
  assert.equal(events.at(-1), 'fine passed');
  assert.ok(stderr.includes('\n100000\n'));
  assert.ok(stderr.endsWith('Failed: wrong, killed, absent. Not run: dependent.\n'));
});

test('a run that is stopped fails, and shows what its jobs had printed', () => {
  const jobs = [shell('stuck', 'echo so far; kill $PPID; exec sleep 50'), shell('next', ':')];
  const { status, stderr } = run(jobs, 1);
  assert.equal(status, 1);
  assert.match(stderr, /so far\n.*Failed: stuck\. Not run: next\./s);
});
