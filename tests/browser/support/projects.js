// Projects outside the checkout that install the package, as its users' do.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { serve } from '../../../tools/lib/server.js';
import { root } from '../../../tools/lib/shell.js';
import { withPage } from './harness.js';

export const scratch = mkdtempSync(join(tmpdir(), 'quadrille-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

// npm passes its settings down, and the checkout's must not reach these projects.
export const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_(config_local|package|lifecycle)/.test(key)),
);

/** What the program prints. It throws if the program fails. */
export const exec = (cwd, program, args, more) =>
  execFileSync(program, args, { cwd, env: { ...env, ...more }, encoding: 'utf8', stdio: 'pipe' });

/** The path of a tarball of dist/ as it stands. */
export function pack() {
  // npm 10 runs `prepare` even so, which would rebuild dist/ under the suite that runs beside this.
  const noScripts = ['--ignore-scripts', '--script-shell=true'];
  const printed = exec(root, 'npm', ['pack', ...noScripts, '--pack-destination', scratch]);
  return join(scratch, printed.trim().split('\n').at(-1));
}

export function write(project, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), content);
  }
}

/** The folder of a new project that has installed `source`, with `more` in npm's environment. */
export function install(name, source, more) {
  const project = join(scratch, name);
  write(project, { 'package.json': '{ "type": "module" }' });
  exec(project, 'npm', ['install', '--no-audit', '--no-fund', source], more);
  return project;
}

/** Serves `folder` and `files` under `base`, and runs `body(page)` on the page there. */
export async function visit(folder, files, body, { headers, base = '/' } = {}) {
  const site = await serve({ [base]: folder }, { headers });
  for (const [name, content] of Object.entries(files)) site.files.set(base + name, content);
  try {
    await withPage(site.origin + base, body);
  } finally {
    site.close();
  }
}
