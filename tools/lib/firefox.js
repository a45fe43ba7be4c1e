// The system's Firefox, over WebDriver BiDi. Playwright drives only its own build of it.
import puppeteer from 'puppeteer-core';
import { openDisplay } from './display.js';
import { findFirefox } from './system.js';

/** Its pages have `goto(url)`, `close()`, and `run(expression)`, which resolves with a string. */
export async function launchFirefox() {
  const display = await openDisplay();
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    headless: false,
    env: display.env,
    networkEnabled: false,
    timeout: 120_000,
  });
  const [tab] = await browser.pages();
  return {
    async newPage({ deviceScaleFactor = 1 } = {}) {
      await tab.setViewport({ width: 1280, height: 720, deviceScaleFactor });
      return {
        goto: (url) => tab.goto(url),
        run: (expression) => tab.evaluate(expression),
        close: () => tab.goto('about:blank'),
      };
    },
    async close() {
      await browser.close();
      display.close();
    },
  };
}
