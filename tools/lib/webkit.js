// WebKitGTK's MiniBrowser, over plain WebDriver. Playwright drives only its own build of WebKit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { openDisplay } from './display.js';
import { serve } from './server.js';
import { findWebKitDriver } from './system.js';

/** The driver cannot choose a port and say which. */
async function freePort() {
  const { origin, close } = await serve({});
  close();
  return new URL(origin).port;
}

async function send(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit: ${value.error}. ${value.message}`);
  return value;
}

async function startSession(env) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const driver = spawn(findWebKitDriver(), [`--port=${port}`], { env, stdio: 'ignore' });
  process.once('exit', () => driver.kill());
  await once(driver, 'spawn');
  while (!(await send('GET', `${origin}/status`).catch(() => false))) {
    if (driver.exitCode !== null || driver.signalCode) throw new Error('WebKit did not start.');
    await setTimeout(50);
  }
  const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
  const { sessionId } = await send('POST', `${origin}/session`, { capabilities });
  const session = `${origin}/session/${sessionId}`;
  const run = (expression) =>
    send('POST', `${session}/execute/sync`, { script: `return ${expression}`, args: [] });
  const goto = async (url) => {
    await send('POST', `${session}/url`, { url });
    // The driver can answer before the page's modules have run.
    while ((await run('document.readyState')) !== 'complete') await setTimeout(10);
  };
  return {
    page: { goto, run, close: () => goto('about:blank') },
    end: () => send('DELETE', session).finally(() => driver.kill()),
  };
}

/** Its pages have `goto(url)`, `close()`, and `run(expression)`, which resolves with a string. */
export async function launchWebKit() {
  const display = await openDisplay();
  // The pixel ratio is fixed when the browser starts, so each ratio has a browser of its own.
  const sessions = new Map();
  return {
    async newPage({ deviceScaleFactor: scale = 1 } = {}) {
      if (!sessions.has(scale)) {
        sessions.set(scale, await startSession({ ...display.env, GDK_SCALE: String(scale) }));
      }
      return sessions.get(scale).page;
    },
    async close() {
      await Promise.allSettled([...sessions.values()].map((session) => session.end()));
      display.close();
    },
  };
}
