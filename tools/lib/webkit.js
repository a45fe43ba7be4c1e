// WebKitGTK's MiniBrowser, over plain WebDriver. Playwright drives only its own build of WebKit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { openDisplay } from './display.js';
import { serve } from './server.js';
import { findWebKitDriver } from './system.js';

const NAVIGATION_MILLISECONDS = 30_000;

/** The driver cannot choose a port and say which. */
async function freePort() {
  const { origin, close } = await serve({});
  close();
  return new URL(origin).port;
}

async function send(method, url, body, signal) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body), signal });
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
  const run = (expression, signal) =>
    send('POST', `${session}/execute/sync`, { script: `return ${expression}`, args: [] }, signal);
  const goto = async (url) => {
    const signal = AbortSignal.timeout(NAVIGATION_MILLISECONDS);
    await send('POST', `${session}/url`, { url }, signal);
    // The driver can answer before the page's modules have run.
    while ((await run('document.readyState', signal)) !== 'complete') await setTimeout(10);
  };
  const kill = () => driver.kill();
  return { goto, run, kill, end: () => send('DELETE', session).finally(kill) };
}

/** The one page of a browser. */
async function openPage(env) {
  let session = await startSession(env);
  const goto = (url) =>
    session.goto(url).catch(async (error) => {
      if (error.name !== 'TimeoutError') throw error;
      // Rarely, the driver loses a command as the page changes process, and then answers no other.
      session.kill();
      session = await startSession(env);
      await session.goto(url);
    });
  return {
    goto,
    run: (expression) => session.run(expression),
    close: () => goto('about:blank'),
    end: () => session.end(),
  };
}

/** Its pages have `goto(url)`, `close()`, and `run(expression)`, which resolves with a string. */
export async function launchWebKit() {
  const display = await openDisplay();
  // The pixel ratio is fixed when the browser starts, so each ratio has a browser of its own.
  const pages = new Map();
  return {
    async newPage({ deviceScaleFactor: scale = 1 } = {}) {
      if (!pages.has(scale))
        pages.set(scale, await openPage({ ...display.env, GDK_SCALE: String(scale) }));
      return pages.get(scale);
    },
    async close() {
      await Promise.allSettled([...pages.values()].map((page) => page.end()));
      display.close();
    },
  };
}
