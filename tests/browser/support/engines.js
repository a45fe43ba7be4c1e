// Each browser behind one face: `visit(url, body, options)` runs `body(page)` on a fresh page, and
// resolves with the page's uncaught errors and WebGL warnings.
import { runInThisContext } from 'node:vm';

async function chromium() {
  const { launchBrowser } = await import('../../../tools/lib/browser.js');
  const browser = await launchBrowser();
  // A window costs more than most tests do, so pages without options are tabs of one that stays open.
  const tabs = await browser.newContext();
  await tabs.newPage();
  async function visit(url, body, options) {
    const hasOptions = Object.keys(options).length > 0;
    const page = await (hasOptions ? browser.newPage(options) : tabs.newPage());
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    await page.addInitScript(() => {
      addEventListener(
        'error',
        ({ message }) => /ResizeObserver/.test(message) && console.log('INVALID_', message),
      );
    });
    page.on('console', (message) => {
      if (/INVALID_|GL_OUT_OF|Too many active|Content.Security.Policy/i.test(message.text())) {
        complaints.push(message.text());
      }
    });
    try {
      await page.goto(url);
      await body(page);
      return [...complaints];
    } finally {
      await page.close();
    }
  }
  return { browser, visit, scripts: '' };
}

/** Its pages have only `evaluate(action, argument)`, whose argument must survive JSON. */
function remote(browser) {
  async function visit(url, body, options) {
    const page = await browser.newPage(options);
    const evaluate = async (action, argument) => {
      const call = typeof action === 'string' ? action : `(${action})(${JSON.stringify(argument)})`;
      return runInThisContext(await page.run(`remote.outcome(() => ${call})`));
    };
    try {
      await page.goto(url);
      await body({ evaluate });
      return await evaluate(() => globalThis.remote.complaints());
    } finally {
      await page.close();
    }
  }
  const scripts = '<script type="module" src="/support/remote-page.js"></script>';
  return { browser, visit, scripts };
}

export const ENGINES = {
  chromium,
  async firefox() {
    const { launchFirefox } = await import('../../../tools/lib/firefox.js');
    return remote(await launchFirefox());
  },
  async webkit() {
    const { launchWebKit } = await import('../../../tools/lib/webkit.js');
    return remote(await launchWebKit());
  },
};
