// What the demo's tests share: a phone, and ways to see what a visitor sees.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { server, withPage } from './harness.js';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Whether all of an element is on the screen, and nothing clips it. */
export function isInSight(locator) {
  return locator.evaluate(
    (element) =>
      new Promise((resolve) => {
        const report = ([{ intersectionRatio }]) => resolve(intersectionRatio > 0.99);
        new IntersectionObserver(report).observe(element);
      }),
  );
}

/** A handle to what a page's script exports as `started`. */
export const startedBy = (page, name) =>
  page.evaluateHandle(async (name) => (await import(`/${name}-page.js`)).started, name);

/**
 * Opens an example, and waits for its first frame. The body gets the page, a wait for an element's
 * text, and a count of the stage's bright pixels.
 */
export function visitTest(name, example, body, options) {
  const visit = async (page) => {
    const shows = (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
    const bright = async () => {
      const clip = await page.locator('#stage').boundingBox();
      const { data } = PNG.sync.read(await page.screenshot({ clip }));
      return data.filter((value, i) => i % 4 === 0 && value > 160).length;
    };
    await shows('draw-calls', /^[1-9]/);
    await body(page, shows, bright);
    assert.equal(await page.locator('#problem').textContent(), '');
  };
  test(name, () => withPage(`${server.origin}/?example=${example}`, visit, options));
}
