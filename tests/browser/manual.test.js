// The manual's web pages, its claims that can be measured, and the doc comments in the types.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzippedSize, measureDownload } from '../../tools/lib/download-size.js';
import { ENTRIES } from '../../tools/lib/entries.js';
import { buildManual, MANUAL } from '../../tools/lib/manual-site.js';
import { PAGES, readPage, tableOfContents } from '../../tools/lib/manual.js';
import { serve } from '../../tools/lib/server.js';
import { root } from '../../tools/lib/shell.js';
import { withPage } from './support/harness.js';
import { withoutHoverText } from './support/hover-text.js';

await buildManual();
const site = await serve({ '/manual/': MANUAL, '/': join(root, 'demo') });
const HOME = `${site.origin}/manual/`;
after(site.close);

test('the README lists every page', () => {
  const listed = tableOfContents().flatMap(({ pages }) => pages.map(({ path }) => path));
  assert.deepEqual(listed.sort(), [...PAGES].sort());
});

test("the README's download sizes are within 2% of the build's", async () => {
  const total = ({ script, wasm }) => script + wasm;
  const measured = [
    total(await measureDownload('quadrille')),
    total(await measureDownload('quadrille/lite')),
    gzippedSize('readers.wasm'),
  ].map((bytes) => Math.round(bytes / 1000));
  const stated = readPage('README.md')
    .match(/\d+(?=\s+kB)/g)
    .map(Number);
  const isClose = (size, i) => Math.abs(size / measured[i] - 1) <= 0.02;
  assert.deepEqual(
    stated.map((size, i) => (isClose(size, i) ? measured[i] : size)),
    measured,
  );
});

test('the table of errors has every code, and no other', () => {
  const codesIn = (text) => [...new Set(text.match(/(?<=['`])[A-Z][A-Z_\d]+(?=['`])/g))].sort();
  const [type] = /type ErrorCode =[^;]+/.exec(readPage('web/core/errors.ts'));
  const firstColumn = readPage('docs/errors.md')
    .match(/^\|[^|]+/gm)
    .join();
  assert.deepEqual(codesIn(firstColumn), codesIn(type));
});

test('every link and anchor in the web pages leads somewhere', () => {
  const files = readdirSync(MANUAL, { recursive: true }).filter((name) => name.endsWith('.html'));
  const pages = new Map(files.map((name) => [name, readFileSync(join(MANUAL, name), 'utf8')]));
  const isAlive = ({ origin, pathname, hash }) => {
    if (origin !== site.origin || pathname === '/') return true;
    const name = pathname.slice('/manual/'.length);
    if (!hash || !pages.has(name)) return existsSync(join(MANUAL, name)) && !name.endsWith('.md');
    return pages.get(name).includes(`id="${hash.slice(1)}"`);
  };
  const links = [...pages].flatMap(([name, html]) =>
    [...html.matchAll(/<(?:a|img|link|script)\b[^>]* (?:href|src)="([^"]*)"/g)].map(([, link]) => [
      name,
      link,
    ]),
  );
  assert.ok(links.length > 1000);
  assert.deepEqual(
    links.filter(([name, link]) => !isAlive(new URL(link, HOME + name))),
    [],
  );
});

test('the pages have navigation, search and highlighting, all from their own server', () =>
  withPage('about:blank', async (page) => {
    const foreign = [];
    await page.route(
      ({ origin }) => origin !== site.origin,
      (route) => (foreign.push(route.request().url()), route.abort()),
    );
    await page.goto(HOME);
    const menu = page.locator('.site-menu');
    await menu.getByText('Drawing', { exact: true }).click();
    await menu.getByRole('link', { name: 'Tile maps' }).click();
    await page.getByRole('heading', { name: 'A map made in code' }).waitFor();
    const colors = await page
      .locator('pre span')
      .evaluateAll((spans) => spans.map((span) => getComputedStyle(span).color));
    assert.ok(new Set(colors).size > 3);
    assert.equal(
      await page
        .getByRole('link', { name: 'Demo' })
        .first()
        .evaluate((link) => link.href),
      `${site.origin}/`,
    );

    await page.getByRole('button', { name: 'Search' }).click();
    const results = page.locator('#tsd-search-results');
    await page.locator('#tsd-search-input').fill('letterbox');
    await results.getByText('Screen sizes and pixel art').waitFor();
    await page.locator('#tsd-search-input').fill('fillAmount');
    await results.locator('a[href*="classes/quadrille.Sprite.html"]').click();
    await page.getByText('Filled mode: how much shows').first().waitFor();
    assert.deepEqual(foreign, []);
  }));

test('wide tables and code do not widen a page on a phone', () =>
  withPage(
    HOME,
    async (page) => {
      const widths = {};
      for (const name of [
        'index',
        'documents/The_basics',
        'documents/Performance',
        'classes/quadrille.Sprite',
      ]) {
        await page.goto(`${HOME}${name}.html`);
        widths[name] = await page.evaluate(() => document.documentElement.scrollWidth);
      }
      assert.deepEqual(
        Object.entries(widths).filter(([, width]) => width > 390),
        [],
      );
    },
    { viewport: { width: 390, height: 800 } },
  ));

test('every public member has hover text', () => {
  assert.deepEqual(withoutHoverText(ENTRIES.map(({ types }) => types)), []);
});

test('a member without hover text is found, however it is reached', (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'quadrille-hover-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'index.d.ts');
  writeFileSync(
    file,
    `declare class Base { inherited: number; private hidden; }
    /** A. */
    export declare class A extends Base {
      /** B. */
      b(options: { nested: 1 }): void;
    }
    /** C. */
    export type C = Record<'mapped', number>;
    export declare function bare(): void;
    export {};`,
  );
  const expected = ['A.b.options.nested', 'Base.inherited', 'C.mapped', 'bare'];
  assert.deepEqual(withoutHoverText([file]), expected);
});
